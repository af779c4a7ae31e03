"""Names that XML and ECMAScript accept, each used for one thing."""

import re

from model.chart import Chart
from model.script.awaiting import is_result_field

# Letters that every edition of XML allows in a name.
_INVALID = re.compile(r"[^A-Za-z0-9_À-ÖØ-öø-ÿΑ-Ρα-ωА-яぁ-んァ-ヶ一-龥가-힣]+")
_RESERVED = """
    await break case catch class const continue debugger default delete do else enum export extends false
    finally for function if implements import in instanceof interface let new null package private protected
    public return static super switch this throw true try typeof var void while with yield arguments eval
    undefined NaN Infinity In Math Date String Number Boolean Object Array JSON console
    _event _sessionid _name _ioprocessors _x
"""


class _NameAllocator:
    def __init__(self, taken: str = "") -> None:
        self._taken = dict.fromkeys(taken.split(), 1)

    def allocate(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            self._taken[wanted] += 1
            name = f"{wanted}_{self._taken[wanted]}"
        self._taken[name] = 1
        return name


def _sanitised(name: str) -> str:
    plain = _INVALID.sub("_", name[:200])
    return f"_{plain}" if not plain or plain[0].isdigit() else plain


class ScxmlNames:
    def __init__(self, chart: Chart) -> None:
        # States, data and sends share XML's one space of ids.
        self._ids = _NameAllocator(_RESERVED)
        self.states = {
            key: self._ids.allocate(_sanitised(chart.states[key].name))
            for key in chart.tree.descendants(None)
        }
        named = {**chart.variables, **chart.queries}
        self.data = {key: self._ids.allocate(_sanitised(each.name)) for key, each in named.items()}
        self._first_parts = _NameAllocator()
        self._parts: dict[tuple[_NameAllocator, str], tuple[str, _NameAllocator]] = {}
        """For a part of an event's name: its valid form, and the allocator of the parts that follow it."""

    def unique(self, wanted: str) -> str:
        return self._ids.allocate(_sanitised(wanted))

    def event(self, name: str) -> str:
        """Converts a name part by part, so that `attack` still matches `attack.melee`."""
        if name.startswith("done.state.") and (state := self.states.get(name.removeprefix("done.state."))):
            return f"done.state.{state}"
        parts, allocator = [], self._first_parts
        for part in name.removesuffix(".*").split(".") if name != "*" else ():
            if (allocator, part) not in self._parts:
                plain = "-".join(_INVALID.sub("_", each) for each in part.split("-")) or "_"
                self._parts[allocator, part] = allocator.allocate(plain), _NameAllocator()
            word, allocator = self._parts[allocator, part]
            parts.append(word)
        return ".".join(parts) or "*"

    def choice_event(self, choice: str) -> str:
        return self.event(f"choice.{choice.replace('.', '_')}")

    def field(self, name: str) -> str:
        return "result" if is_result_field(name) else _sanitised(name)
