"""Finds the statements that `{+}` makes into one line, and those that it cannot."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from model.script.syntax.nodes import BranchLine, LineSyntax, SpeechLine, VariantsLine

if TYPE_CHECKING:
    from model.script.syntax.blocks import StatementSyntax

_UNFINISHED = "Below {+}, put the rest of the line, or an if that holds only parts of it."
_UNEVEN = "End every branch of this if with {+}, or else finish the line in every branch and in an else."
_OTHER_SPEAKER = "This joins the line above, so give it the same speaker, or only a colon."
_MIXED = "The {+} above already joins this line. Use {+} or {...}, but not both."
_IN_VARIANTS = "A line under sequence, cycle or shuffle cannot join another."

JoinError = tuple["StatementSyntax", str]


def joins_next(line: LineSyntax) -> bool:
    return isinstance(line, SpeechLine) and line.joins


def join_errors(block: Sequence[StatementSyntax]) -> Iterator[JoinError]:
    first: StatementSyntax | None = None
    for statement in block:
        if first is None and joins_next(statement.line):
            first = statement
        elif first is not None:
            errors: list[JoinError] = []
            first = first if _stays_open(statement, first, errors) else None
            yield from errors
        elif isinstance(statement.line, VariantsLine):
            yield from ((each, _IN_VARIANTS) for each in statement.body if joins_next(each.line))
        else:
            for clause in statement.clauses:
                yield from join_errors(clause.body)
    if first is not None:
        yield first, _UNFINISHED


def _stays_open(statement: StatementSyntax, first: StatementSyntax, errors: list[JoinError]) -> bool:
    """Whether the line that `first` began is still unfinished after this statement."""
    line = statement.line
    if isinstance(line, SpeechLine) and isinstance(first.line, SpeechLine):
        if line.speaker_source.text not in ("", first.line.speaker_source.text):
            errors.append((statement, _OTHER_SPEAKER))
        if line.continues or line.runs_on:
            errors.append((statement, _MIXED))
        return line.joins
    if not isinstance(line, BranchLine):
        errors.append((statement, _UNFINISHED))
        return False
    last = statement.clauses[-1].line
    endings = set() if isinstance(last, BranchLine) and last.condition is None else {True}
    for clause in statement.clauses:
        is_open = True
        for inner in clause.body:
            if not is_open:
                errors.append((inner, "The joined line is already finished. Move this below the if."))
                break
            is_open = _stays_open(inner, first, errors)
        endings.add(is_open)
    if len(endings) > 1:
        errors.append((statement, _UNEVEN))
    return endings == {True}
