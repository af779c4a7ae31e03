"""Matches the lines of an edited script with those of its base, and finds the conditions around each."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from model.chart import Script, ScriptLine
from model.script.syntax.blocks import StatementSyntax, parse_script
from model.script.syntax.nodes import (
    BranchLine,
    ChoiceLine,
    HeadingLine,
    JumpLine,
    LineSyntax,
    ReturnLine,
    SpeechLine,
    TriviaLine,
)
from model.script.syntax.statements import parse_line

LineKey = Hashable
"""A line's index in the base. A new line has a tuple, which is equal on two sides that add the same line."""
Conditions = tuple[tuple[LineKey, str, bool], ...]
"""Outermost first: each header, its text with the numbers masked, and whether its branch is the one taken.

In a scene, a line's section and a jump above it count too.
"""
_JUMPED = (None, "below a jump", False)
_JOINED = (None, "joined to the line above", True)
_EMPTY_MENU = (None, "no choice on offer", True)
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
    owners = _owners(script)
    keys, seen, previous = list[LineKey](), Counter[Hashable](), -1
    for index, line in enumerate(script):
        if index in origins:
            previous = origins[index]
            keys.append(previous)
            continue
        # Two sides' `else:` or blank line are only the same one if they are at the same place.
        place = previous if is_comment(line.text) or parse_line(line.text).opens_block else None
        key = identity(line), place, owners[index]
        seen[key] += 1
        keys.append((*key, seen[key]))
    return with_conditions(list(zip(keys, script, strict=True)))


def _owners(script: Script) -> list[str]:
    """For each line with no id, the id of the choice or heading that it belongs to.

    The same action in two branches is not the same line. A comment belongs with what it stands above.
    """
    syntax = parse_script(line.text for line in script)
    owners, section = [""] * len(script), ""
    for statement, headers in syntax.walk():
        if isinstance(statement.line, HeadingLine):
            section = script[statement.number].id
        choices = (each for each in reversed((*headers, statement)) if isinstance(each.line, ChoiceLine))
        owners[statement.number] = next((script[each.number].id for each in choices), section)
    for number in reversed(range(len(script) - 1)):
        if isinstance(syntax.lines[number], TriviaLine):
            owners[number] = owners[number + 1]
    return ["" if line.id else owner for line, owner in zip(script, owners, strict=True)]


def _condition_text(header: LineSyntax) -> str:
    """A choice's words and reason do not decide when its branch runs."""
    if isinstance(header, ChoiceLine):
        return _NUMBER.sub("#", header.guard.source.text.strip()) if header.guard else ""
    return _NUMBER.sub("#", header.text.strip())


def _always_leaves(statement: StatementSyntax) -> bool:
    """Whether a scene never goes on to the line below this statement."""
    if isinstance(statement.line, JumpLine | ReturnLine):
        return True
    takes_one = any(
        not (each.line.once or each.line.guard)
        if isinstance(each.line, ChoiceLine)
        else isinstance(each.line, BranchLine) and each.line.condition is None
        for each in statement.clauses
    )
    return takes_one and all(any(map(_always_leaves, each.body)) for each in statement.clauses)


def with_conditions(lines: list[tuple[LineKey, ScriptLine]]) -> TrackedScript:
    """An `elif` or `else`, and its block, also depend on the branches before it. A choice does not."""
    found: dict[int, Conditions] = {}

    def visit(block: Iterable[StatementSyntax], outer: Conditions) -> None:
        section, jumped, joining = outer, False, False
        for statement in block:
            conditions = (*section, _JUMPED) if jumped else section
            conditions = (*conditions, _JOINED) if joining else conditions
            joining = isinstance(statement.line, SpeechLine) and statement.line.joins
            if isinstance(statement.line, HeadingLine):
                # What counts for a heading is which section's text runs on into it, if any.
                found[statement.number] = (_JUMPED,) if jumped or statement.line.parameters else section
                section, jumped = (*outer, (lines[statement.number][0], "section", True)), False
                continue
            for clause in statement.clauses:
                is_choice = isinstance(clause.line, ChoiceLine)
                if isinstance(statement.line, ChoiceLine) and not is_choice:
                    conditions = (*conditions, _EMPTY_MENU)
                found[clause.number] = conditions
                if clause.line.opens_block:
                    key, text = lines[clause.number][0], _condition_text(clause.line)
                    visit(clause.body, (*conditions, (key, text, True)))
                    conditions = conditions if is_choice else (*conditions, (key, text, False))
            jumped = jumped or _always_leaves(statement)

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
    before, after = ([*zip(map(identity, x), _owners(x), strict=True)] for x in (base, script))
    matcher = SequenceMatcher(None, before, after, autojunk=False)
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


def _replaced(matcher: SequenceMatcher[tuple[tuple[str, str], str]]) -> Iterator[tuple[range, range]]:
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag == "replace":
            yield range(start, end), range(new_start, new_end)


def _subject(line: ScriptLine) -> str:
    """An edited action still starts with the same variable, command or keyword."""
    match = None if line.id else re.match(r"\s*(#|\w+)", line.text)
    return match[1] if match else ""
