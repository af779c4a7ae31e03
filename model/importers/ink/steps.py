"""The form between ink and script: nested blocks of steps, in which a jump may go to any label."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from model.importers.story.code import Code
from model.importers.story.passages import Origin

_NAME = re.compile(r"\w+")


class Alternative(NamedTuple):
    test: Code | None
    """None for the last, which is taken if no other is."""
    parts: Parts
    is_implied: bool = False
    """Whether the test only asks if the value in `parts` is empty."""


Part = str | Code | tuple[Alternative, ...]
Parts = list[Part]
"""Plain text, values, and words that depend on conditions."""


@dataclass(eq=False, slots=True)
class _Step:
    origin: Origin


@dataclass(eq=False, slots=True)
class Output(_Step):
    """Some of a line. Where the line ends is found later."""

    parts: Parts
    tags: list[str] = field(default_factory=list)
    order: str = ""
    variants: list[Parts] = field(default_factory=list)
    """If there are any, it says one of them in this `order`, in place of `parts`."""
    continues: bool = False
    runs_on: bool = False


@dataclass(eq=False, slots=True)
class Spacing(_Step):
    """What decides where lines end. A `seam` is a place where a line could be finished."""

    kind: Literal["newline", "glue", "enter function", "leave function", "seam"]


@dataclass(eq=False, slots=True)
class Tagging(_Step):
    """A tag that has not found its line."""

    text: Code


@dataclass(eq=False, slots=True)
class Action(_Step):
    """An assignment or a command."""

    text: str
    writes: str = ""


@dataclass(eq=False, slots=True)
class Remark(_Step):
    text: str


@dataclass(eq=False, slots=True)
class Refusal(_Step):
    reason: str


@dataclass(eq=False, slots=True)
class Case:
    test: Code
    body: Block
    origin: Origin


@dataclass(eq=False, slots=True)
class Branching(_Step):
    cases: list[Case]
    otherwise: Block = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Offering(_Step):
    """A choice. In ink the text goes on past it, and the choices are shown when it stops."""

    parts: Parts
    tags: list[str]
    guard: Code | None
    body: Block
    is_once: bool = False
    is_fallback: bool = False
    is_conditional: bool = False
    """Whether it may be missing the first time that its menu is reached."""
    note: str = ""


@dataclass(eq=False, slots=True)
class Choosing(_Step):
    offers: list[Offering]
    otherwise: Block
    is_never_empty: bool = False


@dataclass(eq=False, slots=True)
class Label(_Step):
    names: tuple[str, ...]
    """What its section may be called, best first."""
    role: Literal["knot", "function", "stitch", "label", "added"] = "added"
    parameters: tuple[str, ...] = ()
    note: str = ""


@dataclass(eq=False, slots=True)
class Goto(_Step):
    target: Label
    is_added: bool = False
    """Whether the story only implies it, so that it can be left out where it is needless."""
    drops_call: bool = False


@dataclass(eq=False, slots=True)
class Gosub(_Step):
    target: Label
    arguments: tuple[Code, ...] = ()
    writes: frozenset[str] = frozenset()


@dataclass(eq=False, slots=True)
class Stop(_Step):
    """`done` shows the choices so far, or else is an `end`. A `return` may give a function's value."""

    kind: Literal["done", "end", "return"]
    is_added: bool = False
    value: Code | None = None


Step = (
    Output
    | Spacing
    | Tagging
    | Action
    | Remark
    | Refusal
    | Branching
    | Offering
    | Choosing
    | Label
    | Goto
    | Gosub
    | Stop
)
Block = list[Step]


def optional_value(test: Code, value: Code) -> Part:
    """A value that may be empty, so that the spaces around it can go with it."""
    return Alternative(test, [value], is_implied=True), Alternative(None, [])


def sole_value(words: tuple[Alternative, ...]) -> Code | None:
    """The value, if the words are still no more than an `optional_value`."""
    match words:
        case [Alternative(parts=[Code() as value], is_implied=True), Alternative(parts=[])]:
            return value
    return None


def blocks_of(step: Step) -> list[Block]:
    """One of them is played. An offering has none, as its body is played only once it is in a menu."""
    if isinstance(step, Branching):
        return [*(each.body for each in step.cases), step.otherwise]
    if isinstance(step, Choosing):
        return [*(each.body for each in step.offers), step.otherwise]
    return []


def steps_in(block: Iterable[Step]) -> Iterator[Step]:
    for step in block:
        yield step
        for inner in blocks_of(step):
            yield from steps_in(inner)


def is_spacing(step: Step, *kinds: str) -> bool:
    return isinstance(step, Spacing) and step.kind in kinds


def is_blank(step: Step) -> bool:
    """Spaces, which neither start a line nor use up glue."""
    if not isinstance(step, Output) or step.variants or step.tags:
        return False
    return all(isinstance(each, str) and not each.strip(" \t") for each in step.parts)


def writes_of(block: Iterable[Step]) -> set[str]:
    found: set[str] = set()
    for step in steps_in(block):
        found |= (
            {step.writes} if isinstance(step, Action) else step.writes if isinstance(step, Gosub) else set()
        )
    return found


def codes_in(parts: Parts) -> Iterator[Code]:
    for part in parts:
        if isinstance(part, Code):
            yield part
        elif not isinstance(part, str):
            for each in part:
                yield from [each.test] if each.test and not each.is_implied else []
                yield from codes_in(each.parts)


def reads_of(*codes: Code | None) -> set[str]:
    """Has every variable that they read, and perhaps other words."""
    return {name for each in codes if each and each.value is None for name in _NAME.findall(each.text)}
