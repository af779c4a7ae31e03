"""The tree of a Yarn script."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from model.importers.story.passages import Origin


@dataclass(frozen=True, slots=True)
class Expression:
    kind: Literal["number", "string", "bool", "variable", "function", "member", "operator"]
    text: str
    """As written; but a string has no quotes, a variable no `$`, and an operator a script's spelling."""
    operands: tuple["Expression", ...] = ()

    def walk(self) -> Iterator["Expression"]:
        pending = [self]
        while pending:
            yield (each := pending.pop())
            pending += reversed(each.operands)


Text = tuple[str | Expression, ...]


@dataclass(frozen=True, slots=True)
class Condition:
    test: Expression | None = None
    is_once: bool = False

    @property
    def complexity(self) -> int:
        """Yarn's measure of how specific it is."""
        parts = self.test.walk() if self.test else ()
        joins = sum(each.kind == "operator" and each.text in ("and", "or", "xor") for each in parts)
        return self.is_once + (joins + 1 if self.test else 0)


@dataclass(slots=True)
class Statement:
    origin: Origin
    kind: str
    """`line`, `option`, `item` (of a line group), `command`, `comment`, `blank`, `error`, or a keyword.

    `options`, `items` and `branches` hold a run of options, of items, or the clauses of an `if` or a `once`.
    """
    name: str = ""
    """Of a variable, node, enum or case; or an error's reason."""
    text: Text = ()
    value: Expression | None = None
    condition: Condition = Condition()
    operator: str = ""
    """Of a `set`; or the type that a `declare` names."""
    tags: tuple[str, ...] = ()
    comment: str = ""
    body: list["Statement"] = field(default_factory=list)


@dataclass(slots=True)
class Node:
    origin: Origin
    headers: dict[str, str] = field(default_factory=dict)
    conditions: list[Condition] = field(default_factory=list)
    """Its `when` headers, which make it one of a group."""
    comments: list[str] = field(default_factory=list)
    body: list[Statement] = field(default_factory=list)
    name: str = ""
    """Its title, made unique."""

    @property
    def title(self) -> str:
        return self.headers.get("title", "")


def statements_in(block: Sequence[Statement]) -> Iterator[Statement]:
    pending = list(reversed(block))
    while pending:
        yield (each := pending.pop())
        pending += reversed(each.body)


def expressions_in(statement: Statement) -> list[Expression]:
    """Not those of its body."""
    found = (*statement.text, statement.value, statement.condition.test)
    return [each for each in found if isinstance(each, Expression)]
