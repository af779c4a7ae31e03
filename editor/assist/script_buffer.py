"""The lines of a script that is being typed. Each carries its id through edits to the text.

An edit looks only at the lines that it touches, unless it brings back lines that were cut or copied.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from model.chart import Script, ScriptLine
from model.chart.ids import new_id
from model.edits.scripts import CutLines, remember_line
from model.script.line_ids import match_lines
from model.script.syntax.statements import needs_id

_BLANK = ScriptLine.model_construct(text="")


class BufferEdit(NamedTuple):
    """`removed` lines from line `first` become `texts`."""

    first: int
    removed: int
    texts: Sequence[str]
    keeps_head: bool = False
    """Whether some words at the start of the first line were not touched."""
    keeps_tail: bool = False
    """The same for the end of the last line."""
    is_keystroke: bool = False
    """One character was typed or deleted, within a line."""
    pasted: Sequence[ScriptLine] = ()
    """The lines that the inserted text was copied from."""


class ScriptBuffer:
    """A line keeps its id even while it needs none, as when its colon is being retyped."""

    def __init__(self, script: Script, cut: CutLines, ids_elsewhere: Callable[[], set[str]]) -> None:
        """`ids_elsewhere` gives the ids that the chart's other scripts use."""
        self.lines = list(script) or [_BLANK]
        self._cut, self._ids_elsewhere = cut, ids_elsewhere
        self._dormant: set[str] = set()
        """The ids of lines that need none just now."""
        self._vacated: set[str] = set()
        """The ids of lines whose whole text was removed at once. Pasting that text takes the id back."""
        self._copies: dict[str, str] = {}
        """From a line's id to that of its pasted copy, which inherits the id if the line is then deleted."""

    def script(self) -> Script:
        """What the chart stores: no blank lines at the end, and no ids on lines that need none."""
        end = len(self.lines)
        while end and not self.lines[end - 1].text.strip():
            end -= 1
        return tuple(_BLANK.but(text=x.text) if x.id in self._dormant else x for x in self.lines[:end])

    def number_of(self, line_id: str) -> int | None:
        found = (number for number, line in enumerate(self.lines) if line.id == line_id)
        return next(found, None) if line_id else None

    def id_at(self, number: int) -> str:
        key = self.lines[number].id
        return "" if key in self._dormant else key

    def release(self, ids: set[str]) -> None:
        """Gives up ids that another script has taken since their lines here went blank."""
        if taken := ids & self._dormant:
            self.lines = [_BLANK.but(text=x.text) if x.id in taken else x for x in self.lines]
            self._dormant -= taken

    @property
    def has_dormant_ids(self) -> bool:
        return bool(self._dormant)

    def replace(self, first: int, removed: int, lines: Sequence[ScriptLine]) -> None:
        """For lines whose ids are known. Those that need one and have none are given one."""
        self._dormant.difference_update(line.id for line in self.lines[first : first + removed])
        lines = [x.but(id=new_id()) if not x.id and needs_id(x.text) else x for x in lines]
        self._dormant.update(line.id for line in lines if line.id and not needs_id(line.text))
        self.lines[first : first + removed] = lines

    def edit(self, edit: BufferEdit) -> None:
        old = self.lines[edit.first : edit.first + edit.removed]
        if edit.is_keystroke and len(old) == len(edit.texts) == 1:
            self.replace(edit.first, 1, [old[0].but(text=edit.texts[0])])
            return
        matcher = _Matcher(old, edit)
        matcher.match_ends(exact=True)
        copies = self._bring_back(matcher, edit.pasted, edit)
        matcher.match_same_text()
        waiting = (self._cut.get(text) for text in matcher.unmatched_texts())
        self._bring_back(matcher, [line for line in waiting if line], edit)
        matcher.match_ends(exact=False)
        matcher.match_similar()
        new = matcher.result()
        self.replace(edit.first, edit.removed, new)
        self._copies.update({key: self.lines[edit.first + index].id for index, key in copies.items()})
        self._remember(old, new)

    def _bring_back(
        self, matcher: "_Matcher", lines: Sequence[ScriptLine], edit: BufferEdit
    ) -> dict[int, str]:
        """Gives lines their former ids where those are free. Returns the others: new index to original id."""
        wanted = matcher.pair_by_text(line for line in lines if line.id)
        if not wanted:
            return {}
        inside = range(edit.first, edit.first + edit.removed)
        holders = {line.id: number for number, line in enumerate(self.lines) if number not in inside}
        elsewhere, copies = self._ids_elsewhere(), {}
        for index, line in wanted.items():
            holder = holders.get(line.id)
            if holder is not None and self._has_lost_its_text(self.lines[holder], line):
                self.replace(holder, 1, [_BLANK.but(text=self.lines[holder].text)])
                self._vacated.discard(line.id)
                holder = None
            if holder is None and line.id not in elsewhere and line.id not in matcher.used:
                matcher.assign(index, line)
            else:
                copies[index] = line.id
        return copies

    def _has_lost_its_text(self, holder: ScriptLine, original: ScriptLine) -> bool:
        is_given_up = holder.id in self._vacated or holder.id in self._dormant
        return is_given_up and holder.text.strip() != original.text.strip()

    def _remember(self, old: list[ScriptLine], new: list[ScriptLine]) -> None:
        now = {line.id: line.text.strip() for line in new}
        for line in old:
            if not line.id or now.get(line.id) == line.text.strip() or not needs_id(line.text):
                continue
            remember_line(line, self._cut)
            if now.get(line.id) == "":
                self._vacated.add(line.id)
            if not now.get(line.id) and line.id in self._copies:
                self._pass_to_copy(line)

    def _pass_to_copy(self, line: ScriptLine) -> None:
        number = self.number_of(self._copies.pop(line.id))
        if number is not None and self.lines[number].text.strip() == line.text.strip():
            self.release({line.id})
            self.lines[number] = line.but(text=self.lines[number].text)


class _Matcher:
    """Decides which old line each new line of one edit is."""

    def __init__(self, old: list[ScriptLine], edit: BufferEdit) -> None:
        self._old, self._edit = old, edit
        self._texts = [text.strip() for text in edit.texts]
        self._origins: dict[int, ScriptLine] = {}
        self.used: set[str] = set()

    def assign(self, index: int, line: ScriptLine) -> None:
        if line.id and index not in self._origins and line.id not in self.used:
            self._origins[index] = line
            self.used.add(line.id)

    def _free(self) -> list[ScriptLine]:
        return [line for line in self._old if line.id and line.id not in self.used]

    def _unmatched(self) -> list[int]:
        return [index for index, text in enumerate(self._texts) if text and index not in self._origins]

    def unmatched_texts(self) -> list[str]:
        return [self._texts[index] for index in self._unmatched()]

    def pair_by_text(self, lines: Iterable[ScriptLine]) -> dict[int, ScriptLine]:
        """Lines with the same text pair up in order."""
        by_text: dict[str, deque[ScriptLine]] = {}
        for line in lines:
            by_text.setdefault(line.text.strip(), deque()).append(line)
        queues = ((index, by_text.get(self._texts[index])) for index in self._unmatched())
        return {index: queue.popleft() for index, queue in queues if queue}

    def match_ends(self, exact: bool) -> None:
        """A line that was edited at one end is still the same line."""
        ends = [(0, self._old[0])] if self._edit.keeps_head else []
        if self._edit.keeps_tail or (not exact and len(self._old) == len(self._texts) == 1):
            ends.append((len(self._texts) - 1, self._old[-1]))
        for index, line in ends:
            if not exact or self._texts[index] == line.text.strip():
                self.assign(index, line)

    def match_same_text(self) -> None:
        for index, line in self.pair_by_text(self._free()).items():
            self.assign(index, line)

    def match_similar(self) -> None:
        free, pasted = self._free(), {line.text.strip() for line in self._edit.pasted}
        new = [index for index in self._unmatched() if needs_id(self._texts[index])]
        pairs = match_lines(
            [line.text.strip() for line in free], [self._texts[index] for index in new], pasted
        )
        for index, was in pairs.items():
            self.assign(new[index], free[was])

    def result(self) -> list[ScriptLine]:
        plain = {line.text: line for line in self._old if not line.id}
        texts = enumerate(self._edit.texts)
        return [(self._origins.get(index) or plain.get(text, _BLANK)).but(text=text) for index, text in texts]
