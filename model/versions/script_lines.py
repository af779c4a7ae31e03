"""Matches the lines of an edited script with those of its base, and finds the conditions around each."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from model.chart import Script, ScriptLine
from model.script.syntax.lines import KEYWORD, VARIANTS

LineKey = Hashable
"""A line's index in the base. A new line has a tuple, which is equal on two sides that add the same line."""
Conditions = tuple[tuple[LineKey, str, bool], ...]
"""Outermost first: each header, its text with the numbers masked, and whether its branch is the one taken."""
_NUMBER = re.compile(r"(?<![\w.])\d[\d.]*")


class TrackedLine(NamedTuple):
    id: str
    indent: str
    words: str
    note: str
    conditions: Conditions

    @property
    def line(self) -> ScriptLine:
        return ScriptLine(id=self.id, text=self.indent + self.words, note=self.note)


TrackedScript = dict[LineKey, TrackedLine]


def identity(line: ScriptLine) -> tuple[str, str]:
    """What stays the same when a line is moved: a spoken line's id, or an action's words."""
    return line.id, "" if line.id else line.text.strip()


def is_remark(text: str) -> bool:
    return text.strip()[:1] in ("", "#")


def header_word(text: str) -> str:
    """`if`, `elif`, `else` or a kind of variants, if this line opens a block."""
    match = VARIANTS.match(text) or KEYWORD.match(text)
    return match[1] if match and match[1] not in ("raise", "broadcast", "log") else ""


def track(base: Script, script: Script) -> TrackedScript:
    origins = _origins(base, script)
    keys, seen, previous = list[LineKey](), Counter[Hashable](), -1
    for index, line in enumerate(script):
        if index in origins:
            previous = origins[index]
            keys.append(previous)
            continue
        # Two sides' `else:` or blank line are only the same one if they are at the same place.
        place = previous if is_remark(line.text) or header_word(line.text) else None
        seen[identity(line), place] += 1
        keys.append((identity(line), place, seen[identity(line), place]))
    return with_conditions(list(zip(keys, script, strict=True)))


def with_conditions(lines: list[tuple[LineKey, ScriptLine]]) -> TrackedScript:
    """An `elif` or `else`, and its block, also depend on the branches before it."""
    tracked: TrackedScript = {}
    blocks: list[tuple[int, Conditions]] = []
    for key, line in lines:
        words = line.text.lstrip()
        indent, conditions = line.text.removesuffix(words), Conditions()
        if not is_remark(words):
            margin, word, closed = len(indent.expandtabs(4)), header_word(words), None
            while blocks and blocks[-1][0] >= margin:
                closed = blocks.pop()
            conditions = blocks[-1][1] if blocks else ()
            if word in ("elif", "else") and closed and closed[0] == margin:
                *outer, (header, text, _) = closed[1]
                conditions = (*outer, (header, text, False))
            if word:
                blocks.append((margin, (*conditions, (key, _NUMBER.sub("#", words.strip()), True))))
        tracked[key] = TrackedLine(line.id, indent, words, line.note, conditions)
    return tracked


def _origins(base: Script, script: Script) -> dict[int, int]:
    """Index in the script to index in the base: lines that stayed, moved, were edited, or both."""
    matcher = SequenceMatcher(None, [*map(identity, base)], [*map(identity, script)], autojunk=False)
    origins = {new + n: old + n for old, new, size in matcher.get_matching_blocks() for n in range(size)}
    free = set(range(len(base))) - set(origins.values())

    def pair(olds: range, news: range, feature: Callable[[ScriptLine], Hashable]) -> None:
        waiting: dict[Hashable, list[int]] = {}
        for old in filter(free.__contains__, reversed(olds)):
            waiting.setdefault(feature(base[old]), []).append(old)
        for new in news:
            if new not in origins and (found := feature(script[new])) and waiting.get(found):
                origins[new] = waiting[found].pop()
                free.remove(origins[new])

    pair(range(len(base)), range(len(script)), lambda line: line.text.strip() and identity(line))
    for olds, news in _replaced(matcher):
        pair(olds, news, _subject)
    pair(range(len(base)), range(len(script)), lambda line: not header_word(line.text) and _subject(line))
    return origins


def _replaced(matcher: SequenceMatcher[tuple[str, str]]) -> Iterator[tuple[range, range]]:
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag == "replace":
            yield range(start, end), range(new_start, new_end)


def _subject(line: ScriptLine) -> str:
    """An edited action still starts with the same variable, command or keyword."""
    match = None if line.id else re.match(r"\s*(#|\w+)", line.text)
    return match[1] if match else ""
