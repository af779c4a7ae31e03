"""Builds a script's tree from its parsed lines, by their indentation, in one pass with a stack."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import compress, count
from operator import is_not
from typing import NamedTuple

from model import limits
from model.script.syntax.joins import join_errors, joins_next
from model.script.syntax.nodes import (
    BranchLine,
    ChoiceLine,
    HeadingLine,
    InvalidLine,
    LineSyntax,
    SpeechLine,
    TimeoutLine,
    TriviaLine,
    VariantsLine,
)
from model.script.syntax.source import ParseError, SourceText
from model.script.syntax.statements import parse_line


@dataclass(slots=True)
class StatementSyntax:
    number: int
    """The index of its line in the script."""
    line: LineSyntax
    body: "list[StatementSyntax] | tuple[()]" = ()
    alternatives: "list[StatementSyntax] | tuple[()]" = ()
    """The `elif` and `else` branches that follow an `if`; or the other branches of a menu."""

    @property
    def clauses(self) -> "list[StatementSyntax]":
        return [self, *self.alternatives]


@dataclass(slots=True)
class ScriptSyntax:
    lines: list[LineSyntax]
    body: list[StatementSyntax] = field(default_factory=list)
    """Holds every line but blank ones and comments."""
    placement_errors: list[tuple[int, ParseError]] = field(default_factory=list)
    """Lines that cannot stand where they do, by line number."""
    body_errors: list[tuple[int, ParseError]] = field(default_factory=list)
    """Headers whose body is missing or wrong, by line number."""
    has_joins: bool = False

    def walk(self) -> Iterator[tuple[StatementSyntax, tuple[StatementSyntax, ...]]]:
        """Each statement and branch from top to bottom, with the headers around it, outermost first."""
        return _walk(self.body, ())


def _walk(
    block: Iterable[StatementSyntax], headers: tuple[StatementSyntax, ...]
) -> Iterator[tuple[StatementSyntax, tuple[StatementSyntax, ...]]]:
    for statement in block:
        for clause in statement.clauses:
            yield clause, headers
            yield from _walk(clause.body, (*headers, clause))


class _OpenBlock(NamedTuple):
    header_indent: int
    statements: list[StatementSyntax]


def parse_script(texts: Iterable[str]) -> ScriptSyntax:
    """Never raises. Lines that are nested past the limit join the deepest block that is allowed."""
    script = ScriptSyntax(list(map(parse_line, texts)))
    script.has_joins = any(joins_next(line) for line in script.lines if "+" in line.text)
    stack, headers = [_OpenBlock(-1, script.body)], list[StatementSyntax]()
    header_indent, block = stack[-1]
    flattened = None
    for number, line in enumerate(script.lines):
        if isinstance(line, TriviaLine):
            continue
        while line.indent <= header_indent:
            stack.pop()
            header_indent, block = stack[-1]
        statement = StatementSyntax(number, line)
        if not (line.opens_block and _add_alternative(block, statement)):
            if block and line.indent != block[0].line.indent and block is not flattened:
                script.placement_errors.append(_error(statement, "Line this up with the lines around it."))
            if isinstance(line, BranchLine) and line.keyword.text != "if":
                script.placement_errors.append(
                    _error(statement, f"This {line.keyword.text} has no if above it.")
                )
            if isinstance(line, TimeoutLine):
                message = (
                    "A menu may have one after, below a choice and above any else. To pause, write wait."
                )
                script.placement_errors.append(_error(statement, message))
            if isinstance(line, HeadingLine) and len(stack) > 1:
                message = "A section cannot start inside a block. Move its heading to the left edge."
                script.placement_errors.append(_error(statement, message))
            block.append(statement)
        if not line.opens_block or block is flattened:
            continue
        if len(stack) > limits.BLOCK_DEPTH:
            flattened = block
            message = f"This is nested past the limit of {limits.BLOCK_DEPTH}."
            script.body_errors.append(_error(statement, message))
        else:
            header_indent = line.indent
            statement.body = block = []
            stack.append(_OpenBlock(header_indent, block))
            headers.append(statement)
    script.body_errors += (_error(each, message) for each in headers if (message := _body_error(each)))
    if script.has_joins:
        script.placement_errors += (_error(each, message) for each, message in join_errors(script.body))
    return script


def has_same_blocks(script: ScriptSyntax, lines: list[LineSyntax]) -> bool:
    """Whether these lines are sure to give the nesting and the block errors that `script` has.

    It holds for most keystrokes, and is much quicker than `parse_script`.
    """
    if len(lines) != len(script.lines):
        return False
    with_errors = {number for number, _ in (*script.placement_errors, *script.body_errors)}
    for number in compress(count(), map(is_not, script.lines, lines)):
        old, new = script.lines[number], lines[number]
        if number in with_errors or new.opens_block or (type(old), old.indent) != (type(new), new.indent):
            return False
        if joins_next(old) != joins_next(new) or (script.has_joins and _join_facts(old) != _join_facts(new)):
            return False
    return True


def _join_facts(line: LineSyntax) -> tuple[str, bool] | None:
    if not isinstance(line, SpeechLine):
        return None
    return line.speaker_source.text, line.continues or line.runs_on


def _add_alternative(block: list[StatementSyntax], statement: StatementSyntax) -> bool:
    """Attaches a clause to the `if` or the menu that ends the block, if there is one in line with it."""
    if not block:
        return False
    first, line = block[-1], statement.line
    last = (first.alternatives[-1] if first.alternatives else first).line
    if isinstance(first.line, ChoiceLine) and not isinstance(last, BranchLine):
        is_timed = isinstance(line, TimeoutLine) and any(
            isinstance(x.line, TimeoutLine) for x in first.clauses
        )
        follows = (isinstance(line, ChoiceLine | TimeoutLine) and not is_timed) or (
            isinstance(line, BranchLine) and line.keyword.text == "else"
        )
    else:
        is_open = isinstance(last, BranchLine) and last.condition is not None
        follows = is_open and isinstance(line, BranchLine) and line.keyword.text != "if"
    if not follows or last.indent != line.indent:
        return False
    alternatives = first.alternatives or []
    alternatives.append(statement)
    first.alternatives = alternatives
    return True


def _body_error(header: StatementSyntax) -> str:
    if not header.body and not isinstance(header.line, ChoiceLine | TimeoutLine):
        return "Put the actions for this on indented lines below it."
    if isinstance(header.line, VariantsLine) and not all(
        isinstance(each.line, SpeechLine | InvalidLine) for each in header.body
    ):
        return f"Only spoken lines can go under {header.line.order}."
    return ""


def _error(statement: StatementSyntax, message: str) -> tuple[int, ParseError]:
    return statement.number, SourceText(statement.line.text).error(message)
