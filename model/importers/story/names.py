"""Turns a story's names into ones that scripts can spell."""

import re
import unicodedata

from model.chart.ids import derived_id
from model.script.naming import name_error, numbered
from model.script.syntax.vocabulary import FUNCTIONS, TIME_STEP
from model.script.syntax.words import parse_words

START_VARIABLE = "start_at"
"""Says at which section a scene is to start, when that is not its top."""


class NameTable:
    """One for all of a story's variables, queries and commands, so that no two things get one name."""

    def __init__(self) -> None:
        self._given: dict[tuple[str, str], str] = {}
        self._taken = {START_VARIABLE, TIME_STEP}

    def name(self, original: str, kind: str = "variable") -> str:
        """The original, if it can be. The same original and `kind` always give the same name."""
        if (kind, original) not in self._given:
            name = identifier(original)
            is_markup = next(parse_words(f"{{{name}}}")).kind != "value"
            if (
                name_error(name, called=kind != "variable")
                or is_markup
                or (kind != "variable" and name in FUNCTIONS)
            ):
                name += "_"
            self._given[kind, original] = name = numbered(name, self._taken)
            self._taken.add(name)
        return self._given[kind, original]

    def unused(self, wanted: str) -> str:
        """A name that nothing has yet."""
        name = numbered(identifier(wanted), self._taken)
        self._taken.add(name)
        return name

    def notices(self) -> list[str]:
        changed = [
            f"{old} is {new}" for (kind, old), new in self._given.items() if old != new and kind != "own"
        ]
        return [f"Some names had to change: {', '.join(changed[:30])}."] if changed else []


def identifier(original: str) -> str:
    plain = unicodedata.normalize("NFKC", original[:200])
    name = "".join(each if f"a{each}".isidentifier() else "_" for each in plain).lstrip("_")
    if not name.strip("_"):
        return f"name_{derived_id(original)[:4]}"
    return name if name.isidentifier() else f"n{name}"


def title(original: str) -> str:
    """As the name of a state or a section."""
    name = " ".join(re.sub(r'[/\\()#=:："]', " ", original[:200]).split()) or "Untitled"
    return f"{name}_" if name == "end" else name
