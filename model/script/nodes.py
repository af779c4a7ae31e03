"""The typed tree of expressions and statements: what the compiler, the exporters and the analyses work on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal, assert_never

from model.chart import Value, ValueType
from model.script.syntax.vocabulary import ArithmeticOperator, ComparisonOperator, DirectionVerb, VariantOrder

Type = ValueType
"""Or `unknown`, for a part that already has an error, so that one mistake is reported once."""


ReadOp = Literal["var", "field", "query", "active", "visits", "elapsed", "elapsed_seconds"]
SetOp = Literal["set", "in", "union", "difference", "count"]
OperationOp = Literal[
    "seconds",
    "sqrt", "lerp", "round_to",
    ArithmeticOperator, "concat", "and", "or", "not", "neg", "if",
    "min", "max", "abs", "floor", "round", "text", "float", "chance", "random",
    SetOp,
]  # fmt: skip
ExprOp = Literal["const", "compare", ReadOp, OperationOp]


class _Expression:
    """`op` tells the classes apart, so testing it narrows the type of `value`."""

    __slots__ = ()

    def walk(self: Expr) -> Iterator[Expr]:  # type: ignore[misc]
        yield self
        for arg in self.args:
            yield from arg.walk()

    def uses(self: Expr, *ops: ExprOp) -> bool:  # type: ignore[misc]
        return any(node.op in ops for node in self.walk())


@dataclass(frozen=True, slots=True)
class ConstExpr(_Expression):
    op: ClassVar[Literal["const"]] = "const"
    args: ClassVar[tuple[Expr, ...]] = ()

    type: Type
    value: Value
    text: str = ""
    """The source, as typed."""
    option_ids: tuple[str, ...] = ()
    """For an option or a set, whose `value` is their names: what a rename or a new order leaves alone."""

    @property
    def number(self) -> float:
        """For a constant that the checker has found to be a number or a truth value."""
        assert not isinstance(self.value, str)
        return self.value


@dataclass(frozen=True, slots=True)
class ReadExpr(_Expression):
    """Reads something that is declared, or that the engine keeps for a state."""

    op: ReadOp
    type: Type
    value: str
    """The id of the variable, query or state, or the name of the event field."""
    text: str = ""
    args: tuple[Expr, ...] = ()
    """A query's arguments."""


@dataclass(frozen=True, slots=True)
class CompareExpr(_Expression):
    """A chain of two or more operands, as in `0 < distance <= 3`."""

    op: ClassVar[Literal["compare"]] = "compare"
    type: ClassVar[Type] = "bool"

    args: tuple[Expr, ...]
    value: tuple[ComparisonOperator, ...]
    """The operators between the operands."""
    text: str = ""


@dataclass(frozen=True, slots=True)
class OperationExpr(_Expression):
    """An operator or a built-in function.

    | op                                    | args            |
    |---------------------------------------|-----------------|
    | + - * / // % ** concat                | two             |
    | and, or, min, max                     | two or more     |
    | neg, not, abs, floor, round, text     | one             |
    | float (an int used as a float)        | one             |
    | sqrt, lerp, round_to                  | x; a, b and t; x and places |
    | seconds (a delay, in microseconds)    | one             |
    | if                                    | test, yes, no   |
    | set                                   | its options     |
    | in                                    | option, set     |
    | union, difference                     | set, either     |
    | count                                 | a set           |
    | chance, random                        | p; low and high |
    """

    value: ClassVar[None] = None

    op: OperationOp
    type: Type
    args: tuple[Expr, ...]
    text: str = ""


Expr = ConstExpr | ReadExpr | CompareExpr | OperationExpr
UNKNOWN = ConstExpr("unknown", 0)


@dataclass(frozen=True, slots=True)
class Markup:
    tag: str
    """`italic`, `bold`, `colour=#rrggbb`, `size=N` or `speed=N`, and `/italic` and so on to close them;
    `pause` or `pause=SECONDS`; or `if`, `elif`, `else` and `/if`. The value after `if` or `elif` is its test.

    The value after `plural`, `ordinal` or `select` chooses among the forms up to `/plural` and so on. Each
    starts with `=VALUE`, or a category such as `one`. `number=FEWEST,MOST[,grouped]` gives the next value
    a format, and in a translation `term=TYPE` has it translated.
    """


Template = tuple[str | Expr | Markup, ...]
"""The words of a line or choice: literal text, values and markup."""


@dataclass(frozen=True, slots=True)
class Say:
    id: str
    speaker: str
    """The name as typed; empty for narration."""
    words: Template
    expression: str = ""
    tags: tuple[str, ...] = ()
    speaker_value: Expr | None = None
    """Gives the speaker's name, in place of `speaker`."""
    joins: bool = False
    """Whether it ends with `{+}`. In a script with no errors, every such line has been joined."""
    pieces: tuple[Say | Template, ...] = ()
    """For a joined line: the lines as they were typed and are translated, and the conditions between them."""
    runs_on: bool = False
    """Whether it ends with `{...}`, so that its words are kept and not said."""
    continues: bool = False
    """Whether it starts with `{...}`, which stands for the words that were kept."""


@dataclass(frozen=True, slots=True)
class StageDirection:
    id: str
    verb: DirectionVerb
    subject: str | None
    """The name of a picture or a sound. None for `music stop`."""
    attributes: tuple[str, ...] = ()
    place: str | None = None


@dataclass(frozen=True, slots=True)
class Vary:
    """Says one of its lines each time it runs."""

    order: VariantOrder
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
class Await:
    """Starts a task, and pauses the scene until the game answers it."""

    id: str
    command: str
    args: tuple[Expr, ...]
    result: tuple[Assign, ...] = ()
    """At most one, which keeps the result. It reads that as a field: see `result_field`."""


@dataclass(frozen=True, slots=True)
class Raise:
    event: str
    fields: tuple[tuple[str, Expr], ...] = ()
    delay: Expr | None = None
    broadcast: bool = False


@dataclass(frozen=True, slots=True)
class Cancel:
    """Drops the delayed events of this name that are still waiting."""

    event: str


@dataclass(frozen=True, slots=True)
class Log:
    values: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class If:
    branches: tuple[tuple[Expr, Block], ...]
    otherwise: Block = ()


@dataclass(frozen=True, slots=True)
class Once:
    """Runs its body only the first time that it is reached."""

    id: str
    body: Block


@dataclass(frozen=True, slots=True)
class SceneChoice:
    id: str
    words: Template
    once: bool
    guard: Expr | None
    reason: Template | None
    """If it is shown while its guard is false: why it is locked."""
    label: str
    """Its line as typed, less the colon."""
    body: Block = ()
    tags: tuple[str, ...] = ()
    cooldown: Expr | None = None


@dataclass(frozen=True, slots=True)
class Wait:
    id: str
    delay: Expr


@dataclass(frozen=True, slots=True)
class Timeout:
    """The branch that a menu takes when the player's time runs out."""

    id: str
    delay: Expr
    body: Block = ()


@dataclass(frozen=True, slots=True)
class Menu:
    choices: tuple[SceneChoice, ...]
    otherwise: Block = ()
    """For when nothing is on offer."""
    timeout: Timeout | None = None


@dataclass(frozen=True, slots=True)
class Heading:
    """Starts a section of a scene."""

    id: str
    name: str
    parameters: tuple[str, ...]
    """The ids of the variables that a call sets."""


@dataclass(frozen=True, slots=True)
class Jump:
    id: str
    kind: Literal["section", "state", "end"]
    target: str
    """The id of the heading or the state."""


@dataclass(frozen=True, slots=True)
class SectionCall:
    id: str
    section: str
    """The id of its heading."""
    arguments: tuple[Assign, ...]


@dataclass(frozen=True, slots=True)
class Return:
    pass


SceneStatement = Wait | Await | Menu | Heading | Jump | SectionCall | Return
"""Those that only a scene's script has."""
Statement = Say | StageDirection | Vary | Assign | Call | Raise | Cancel | Log | If | Once | SceneStatement
Block = tuple[Statement, ...]


def statements_in(block: Iterable[Statement]) -> Iterator[Statement]:
    """Every statement, nested ones included."""
    for statement in block:
        yield statement
        match statement:
            case (
                Say()
                | StageDirection()
                | Assign()
                | Call()
                | Raise()
                | Cancel()
                | Log()
                | Heading()
                | Jump()
                | Return()
            ):
                pass
            case Wait():
                pass
            case Once():
                yield from statements_in(statement.body)
            case Await():
                yield from statement.result
            case SectionCall():
                yield from statement.arguments
            case Menu():
                for choice in statement.choices:
                    yield from statements_in(choice.body)
                yield from statements_in(statement.timeout.body if statement.timeout else ())
                yield from statements_in(statement.otherwise)
            case Vary():
                yield from statement.lines
            case If():
                for _, body in statement.branches:
                    yield from statements_in(body)
                yield from statements_in(statement.otherwise)
            case _:
                assert_never(statement)


def choices_in(block: Iterable[Statement]) -> Iterator[SceneChoice]:
    return (choice for each in statements_in(block) if isinstance(each, Menu) for choice in each.choices)


def timers_in(block: Iterable[Statement]) -> Iterator[Wait | Timeout]:
    for statement in statements_in(block):
        if isinstance(statement, Wait):
            yield statement
        elif isinstance(statement, Menu) and statement.timeout:
            yield statement.timeout


def in_seconds(delay: Expr | None) -> bool:
    return delay is not None and delay.op == "seconds"


def constant_args(node: Expr) -> list[ConstExpr] | None:
    """A node's operands, if all of them are constants."""
    constants = [each for each in node.args if each.op == "const"]
    return constants if len(constants) == len(node.args) else None


def values_in(words: Template) -> list[Expr]:
    return [part for part in words if isinstance(part, Expr)]


def expressions_in(block: Iterable[Statement]) -> Iterator[Expr]:
    """The root of every expression in a block."""
    for statement in statements_in(block):
        match statement:
            case Say(words=words, speaker_value=speaker):
                yield from values_in(words)
                yield from [speaker] if speaker else []
            case Assign(value=value):
                yield value
            case Call(args=values) | Await(args=values) | Log(values=values):
                yield from values
            case Raise(fields=fields, delay=delay):
                yield from (value for _, value in fields)
                yield from [delay] if delay else []
            case If(branches=branches):
                yield from (test for test, _ in branches)
            case Wait(delay=delay):
                yield delay
            case Menu(choices=choices, timeout=timeout):
                yield from [timeout.delay] if timeout else []
                for choice in choices:
                    yield from filter(None, (choice.guard, choice.cooldown))
                    yield from values_in(choice.words + (choice.reason or ()))
            case (
                StageDirection() | Cancel() | Vary() | Once() | Heading() | Jump() | SectionCall() | Return()
            ):
                pass
            case _:
                assert_never(statement)
