"""Portable code as a typed tree. The engine's core and each chart's scripts both become this."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class CodeType:
    name: str
    """bool, int, float, text, list, map, function or none; or a record's or an opaque type's name."""
    arguments: tuple[CodeType, ...] = ()
    """A list's item, a map's key and value, or a function's parameters and then its result."""
    optional: bool = False


BOOL, INT, FLOAT, TEXT, NONE = (CodeType(name) for name in ("bool", "int", "float", "text", "none"))

Operator = Literal[
    "or", "and", "not", "==", "!=", "<", "<=", ">", ">=", "is", "is not", "if",
    "+", "-", "*", "/", "//", "%", "negate", "abs", "min", "max", "floor", "float",
    "concat", "int text", "join",
    "length", "has items", "is empty", "list contains", "list concat", "slice", "reversed", "repeat",
    "copy list", "append", "extend", "insert", "pop",
    "map contains", "get", "get or", "keys", "copy map", "remove",
    "convert",
    "truth", "nonzero", "accept int", "accept float",
]  # fmt: skip
"""Only `static_types` adds "convert", which gives its operand as the term's own type.
The last four are for scripts: a host's answer as a bool; a divisor, or else its replacement; and a
local that is plainly a number of that type, or else its replacement."""


@dataclass(frozen=True, slots=True)
class Constant:
    type: CodeType
    value: bool | int | float | str | None


@dataclass(frozen=True, slots=True)
class Name:
    type: CodeType
    name: str


@dataclass(frozen=True, slots=True)
class Member:
    type: CodeType
    owner: Term
    name: str


@dataclass(frozen=True, slots=True)
class Item:
    """Of a list, counted from 0 (the last is -1), or of a map."""

    type: CodeType
    owner: Term
    key: Term


@dataclass(frozen=True, slots=True)
class Slot:
    """One of a character's variables. Its name is any text."""

    type: CodeType
    owner: Term
    name: str


@dataclass(frozen=True, slots=True)
class HostMember:
    """A game variable of the host, or with arguments a query. Its name is the designer's."""

    type: CodeType
    host: Term
    name: str
    arguments: tuple[Term, ...] | None = None


@dataclass(frozen=True, slots=True)
class NewList:
    type: CodeType
    items: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class NewMap:
    type: CodeType
    pairs: tuple[tuple[Term, Term], ...]


@dataclass(frozen=True, slots=True)
class NewRecord:
    type: CodeType
    fields: tuple[tuple[str, Term], ...]
    complete: bool = False
    """Whether every field of the record is given, in order."""
    needs_defaults: bool = True
    """Whether any field that is left out has a default other than None."""


@dataclass(frozen=True, slots=True)
class Invoke:
    type: CodeType
    function: Term
    arguments: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Apply:
    type: CodeType
    operator: Operator
    operands: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Chain:
    """Comparisons such as `a < b <= c`. Each operand is worked out at most once."""

    type: CodeType
    operators: tuple[Operator, ...]
    operands: tuple[Term, ...]


Term = (
    Constant
    | Name
    | Member
    | Item
    | Slot
    | HostMember
    | NewList
    | NewMap
    | NewRecord
    | Invoke
    | Apply
    | Chain
)


@dataclass(frozen=True, slots=True)
class Remark:
    text: str


@dataclass(frozen=True, slots=True)
class Declare:
    """A local, which lasts to the end of its block; or at the top of a module, a constant."""

    local: Name
    value: Term


@dataclass(frozen=True, slots=True)
class Store:
    target: Term
    value: Term


@dataclass(frozen=True, slots=True)
class Perform:
    call: Term


@dataclass(frozen=True, slots=True)
class Branch:
    cases: tuple[tuple[Term, Body], ...]
    otherwise: Body = ()


@dataclass(frozen=True, slots=True)
class While:
    test: Term
    body: Body


@dataclass(frozen=True, slots=True)
class ForEach:
    local: Name
    items: Term
    body: Body


@dataclass(frozen=True, slots=True)
class ForRange:
    local: Name
    start: Term
    stop: Term
    body: Body


@dataclass(frozen=True, slots=True)
class Protect:
    """One call into which the host may throw. A language with no exceptions prints the bare call."""

    call: Invoke
    result: Name | None
    error: str
    handler: Body


@dataclass(frozen=True, slots=True)
class Return:
    value: Term | None = None


@dataclass(frozen=True, slots=True)
class Break:
    pass


Instruction = (
    Remark | Declare | Store | Perform | Branch | While | ForEach | ForRange | Protect | Return | Break
)
Body = tuple[Instruction, ...]


@dataclass(frozen=True, slots=True)
class Function:
    name: str
    parameters: tuple[Name, ...]
    result: CodeType
    body: Body
    description: str = ""


@dataclass(frozen=True, slots=True)
class RecordField:
    name: str
    type: CodeType
    default: Term | None = None
    description: str = ""


@dataclass(frozen=True, slots=True)
class Record:
    name: str
    fields: tuple[RecordField, ...]
    description: str = ""


Definition = Function | Record | Declare


@dataclass(frozen=True, slots=True)
class Module:
    description: str
    definitions: tuple[Definition, ...]


def name_of(definition: Definition) -> str:
    return definition.local.name if isinstance(definition, Declare) else definition.name


def is_simple(term: Term) -> bool:
    """Whether working the term out twice is harmless and cheap."""
    return isinstance(term, Constant | Name) or (isinstance(term, Slot | Member) and is_simple(term.owner))
