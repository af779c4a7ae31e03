"""The syntax tree of an ink story. Nodes are compared by identity, so each can key its own counter."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from model.importers.story.passages import Origin

DottedName = tuple[str, ...]


@dataclass(eq=False, slots=True)
class Constant:
    value: bool | int | float


@dataclass(eq=False, slots=True)
class Quotation:
    """A string, which may hold logic in braces."""

    content: Content


@dataclass(eq=False, slots=True)
class Reference:
    """A variable, a constant, a list's item or a read count."""

    path: DottedName


@dataclass(eq=False, slots=True)
class DivertTarget:
    """`-> knot` as a value."""

    path: DottedName


@dataclass(eq=False, slots=True)
class ListLiteral:
    items: list[DottedName]


@dataclass(eq=False, slots=True)
class Operation:
    operator: str
    """As a symbol, except for `and`, `or` and `not`."""
    operands: list[Expression]


@dataclass(eq=False, slots=True)
class FunctionCall:
    name: str
    arguments: list[Expression]


Expression = Constant | Quotation | Reference | DivertTarget | ListLiteral | Operation | FunctionCall


@dataclass(eq=False, slots=True)
class _Located:
    origin: Origin


@dataclass(eq=False, slots=True)
class Prose(_Located):
    text: str


@dataclass(eq=False, slots=True)
class Mark(_Located):
    kind: Literal["glue", "newline"]


@dataclass(eq=False, slots=True)
class Tag(_Located):
    content: Content


@dataclass(eq=False, slots=True)
class Comment(_Located):
    text: str


@dataclass(eq=False, slots=True)
class Unsupported(_Located):
    reason: str


@dataclass(eq=False, slots=True)
class Evaluation(_Located):
    """`{gold}`, or `~ pay()`."""

    value: Expression
    is_shown: bool


@dataclass(eq=False, slots=True)
class Assignment(_Located):
    name: str
    value: Expression
    is_temporary: bool = False


@dataclass(eq=False, slots=True)
class FunctionReturn(_Located):
    value: Expression | None


class Clause(NamedTuple):
    test: Expression | None
    """None for `else`."""
    content: Content
    origin: Origin


@dataclass(eq=False, slots=True)
class Conditional(_Located):
    clauses: list[Clause]
    subject: Expression | None = None
    """What a switch compares each test with."""


@dataclass(eq=False, slots=True)
class Alternatives(_Located):
    """`{a|b}`, and its kinds."""

    ending: Literal["stopping", "once", "cycle"]
    is_shuffled: bool
    elements: list[Content]


@dataclass(eq=False, slots=True)
class Divert(_Located):
    path: DottedName
    arguments: list[Expression]
    kind: Literal["jump", "tunnel", "onward"] = "jump"
    """`onward` is `->-> target`, or `->->` if there is no path."""


@dataclass(eq=False, slots=True)
class Gather(_Located):
    depth: int
    label: str


@dataclass(eq=False, slots=True)
class InkChoice(_Located):
    """`* (label) {condition} start[offered]taken`."""

    depth: int
    label: str
    is_sticky: bool
    conditions: list[Expression]
    start: Content
    offered: Content
    taken: Content
    is_fallback: bool


Node = (
    Prose
    | Mark
    | Tag
    | Comment
    | Unsupported
    | Evaluation
    | Assignment
    | FunctionReturn
    | Conditional
    | Alternatives
    | Divert
    | Gather
    | InkChoice
)
Content = list[Node]


class FlowParameter(NamedTuple):
    name: str
    is_reference: bool = False


@dataclass(eq=False, slots=True)
class Flow(_Located):
    """A knot, a stitch, a function, or the top of the story, which has no name."""

    name: str = ""
    parameters: list[FlowParameter] = field(default_factory=list)
    is_function: bool = False
    content: Content = field(default_factory=list)
    stitches: list[Flow] = field(default_factory=list)
    note: str = ""


@dataclass(eq=False, slots=True)
class Global(_Located):
    """`VAR` or `CONST`."""

    name: str
    value: Expression
    is_constant: bool
    note: str = ""


class ListItem(NamedTuple):
    name: str
    value: int
    is_on: bool


@dataclass(eq=False, slots=True)
class ListDefinition(_Located):
    name: str
    items: list[ListItem]
    note: str = ""


@dataclass(eq=False, slots=True)
class External(_Located):
    name: str
    parameters: list[str]
    note: str = ""


Definition = Global | ListDefinition | External


def is_variable(definition: Definition) -> bool:
    """A list is also a variable of its own name."""
    return (
        not definition.is_constant
        if isinstance(definition, Global)
        else isinstance(definition, ListDefinition)
    )


@dataclass(slots=True)
class InkStory:
    top: Flow
    knots: list[Flow] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)


def walk(nodes: Iterable[Node | Expression | None]) -> Iterator[Node | Expression]:
    """Each node and all that it holds, from top to bottom."""
    for node in filter(None, nodes):
        yield node
        match node:
            case Quotation() | Tag():
                yield from walk(node.content)
            case Operation():
                yield from walk(node.operands)
            case FunctionCall() | Divert():
                yield from walk(node.arguments)
            case Evaluation() | Assignment() | FunctionReturn():
                yield from walk([node.value])
            case Conditional():
                yield from walk([node.subject])
                for clause in node.clauses:
                    yield from walk([clause.test, *clause.content])
            case Alternatives():
                yield from walk(each for element in node.elements for each in element)
            case InkChoice():
                yield from walk([*node.conditions, *node.start, *node.offered, *node.taken])


def source_lines(content: Content) -> list[str]:
    """The lines that hold it, and the comments among them."""
    lines: dict[tuple[int, bool], str] = {}
    for node in walk(content):
        for origin in (x.origin for x in [node, *getattr(node, "clauses", ())] if hasattr(x, "origin")):
            lines[origin.line, True] = origin.source
        if isinstance(node, Comment) and node.text not in node.origin.source:
            lines[node.origin.line, False] = f"// {node.text}"
    return [lines[each] for each in sorted(lines)]
