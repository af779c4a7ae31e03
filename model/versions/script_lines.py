"""Matches the lines of an edited script with those of its base, and finds the conditions around each."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from model.chart import Script, ScriptLine
from model.script.syntax.blocks import StatementSyntax, parse_script
from model.script.syntax.lines import parse_line
from model.script.syntax.nodes import TriviaLine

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


def is_comment(text: str) -> bool:
    return isinstance(parse_line(text), TriviaLine)


def track(base: Script, script: Script) -> TrackedScript:
    origins = _origins(base, script)
    keys, seen, previous = list[LineKey](), Counter[Hashable](), -1
    for index, line in enumerate(script):
        if index in origins:
            previous = origins[index]
            keys.append(previous)
            continue
        # Two sides' `else:` or blank line are only the same one if they are at the same place.
        place = previous if is_comment(line.text) or parse_line(line.text).opens_block else None
        seen[identity(line), place] += 1
        keys.append((identity(line), place, seen[identity(line), place]))
    return with_conditions(list(zip(keys, script, strict=True)))


def with_conditions(lines: list[tuple[LineKey, ScriptLine]]) -> TrackedScript:
    """An `elif` or `else`, and its block, also depend on the branches before it."""
    found: dict[int, Conditions] = {}

    def visit(block: Iterable[StatementSyntax], outer: Conditions) -> None:
        for statement in block:
            conditions = outer
            for clause in statement.clauses:
                found[clause.number] = conditions
                if clause.line.opens_block:
                    key, text = lines[clause.number][0], _NUMBER.sub("#", clause.line.text.strip())
                    visit(clause.body, (*conditions, (key, text, True)))
                    conditions = (*conditions, (key, text, False))

    visit(parse_script(line.text for _, line in lines).body, ())
    tracked: TrackedScript = {}
    for number, (key, line) in enumerate(lines):
        words = line.text.lstrip()
        tracked[key] = TrackedLine(
            line.id, line.text.removesuffix(words), words, line.note, found.get(number, ())
        )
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
    pair(
        range(len(base)),
        range(len(script)),
        lambda line: not parse_line(line.text).opens_block and _subject(line),
    )
    return origins


def _replaced(matcher: SequenceMatcher[tuple[str, str]]) -> Iterator[tuple[range, range]]:
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag == "replace":
            yield range(start, end), range(new_start, new_end)


def _subject(line: ScriptLine) -> str:
    """An edited action still starts with the same variable, command or keyword."""
    match = None if line.id else re.match(r"\s*(#|\w+)", line.text)
    return match[1] if match else ""
