"""Checked expressions and statements: what the compiler, the exporters and the analyses work on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from model.chart import ValueType

Type = ValueType | Literal["unknown"]
"""`unknown` marks a part that already has an error, so that one mistake is reported once."""


@dataclass(frozen=True, slots=True)
class Expr:
    """One node of an expression.

    | op                                    | args            | value                             |
    |---------------------------------------|-----------------|-----------------------------------|
    | const                                 |                 | the constant                      |
    | var                                   |                 | the variable's id                 |
    | field                                 |                 | the event field's name            |
    | query                                 | its arguments   | the query's id                    |
    | active, visits, elapsed               |                 | the state's id                    |
    | compare                               | two or more     | the operators between them        |
    | + - * / // % ** concat                | two             |                                   |
    | and, or, min, max                     | two or more     |                                   |
    | neg, not, abs, floor, round, text     | one             |                                   |
    | float (an int used as a float)        | one             |                                   |
    | if                                    | test, yes, no   |                                   |
    | chance, random                        | p; low and high |                                   |
    """

    op: str
    type: Type
    args: tuple[Expr, ...] = ()
    value: Any = None
    text: str = ""
    """The source, as typed."""

    def walk(self) -> Iterator[Expr]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def uses(self, *ops: str) -> bool:
        return any(node.op in ops for node in self.walk())


@dataclass(frozen=True, slots=True)
class Markup:
    tag: str
    """`italic`, `/italic`, `bold`, `/bold` or `pause`."""


Template = tuple[str | Expr | Markup, ...]
"""The words of a line or choice: literal text, values and markup."""


@dataclass(frozen=True, slots=True)
class Say:
    id: str
    speaker: str
    """The name as typed; empty for narration."""
    words: Template


@dataclass(frozen=True, slots=True)
class Vary:
    """Says one of its lines each time it runs."""

    order: str
    """`sequence`, `cycle` or `shuffle`."""
    lines: tuple[Say, ...]


@dataclass(frozen=True, slots=True)
class Assign:
    variable: str
    value: Expr


@dataclass(frozen=True, slots=True)
class Call:
    command: str
    args: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Raise:
    event: str
    fields: tuple[tuple[str, Expr], ...] = ()
    delay: Expr | None = None
    broadcast: bool = False


@dataclass(frozen=True, slots=True)
class Log:
    values: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class If:
    branches: tuple[tuple[Expr, Block], ...]
    otherwise: Block = ()


Statement = Say | Vary | Assign | Call | Raise | Log | If
Block = tuple[Statement, ...]


def statements_in(block: Iterable[Statement]) -> Iterator[Statement]:
    """Every statement, nested ones included."""
    for statement in block:
        yield statement
        if isinstance(statement, Vary):
            yield from statement.lines
        elif isinstance(statement, If):
            for _, body in statement.branches:
                yield from statements_in(body)
            yield from statements_in(statement.otherwise)


def values_in(words: Template) -> list[Expr]:
    return [part for part in words if isinstance(part, Expr)]


def expressions_in(block: Iterable[Statement]) -> Iterator[Expr]:
    """The root of every expression in a block."""
    for statement in statements_in(block):
        match statement:
            case Say(words=words):
                yield from values_in(words)
            case Assign(value=value):
                yield value
            case Call(args=values) | Log(values=values):
                yield from values
            case Raise(fields=fields, delay=delay):
                yield from (value for _, value in fields)
                yield from [delay] if delay else []
            case If(branches=branches):
                yield from (test for test, _ in branches)
