"""The chart: an immutable value. Never change one of its tables in place; use `but`, `put` and `without`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, InstanceOf, StringConstraints, model_serializer

from model import limits
from model.chart.cast import Cast
from model.chart.tree import Tree, tree_of

Id = Annotated[str, StringConstraints(min_length=1, max_length=1000)]
Text = Annotated[str, StringConstraints(max_length=limits.TEXT_BYTES)]
Colour = Annotated[str, StringConstraints(pattern=r"^(#[0-9a-fA-F]{6})?$")]
Coordinate = Annotated[float, Field(ge=-1e8, le=1e8)]
Value = bool | int | float | Text
ValueType = Annotated[
    str, StringConstraints(max_length=2000, pattern=r"^(bool|int|float|text|(set of )?[^a-z ][^ ]*)$")
]
"""`bool`, `int`, `float`, `text`, an enum's name, or `set of` and an enum's name. See `value_types`."""
StateKind = Literal["state", "parallel", "final", "history", "deep_history", "decision", "scene"]
ScriptSlot = Literal["enter", "exit", "during", "start", "scene", "actions"]

ZERO: dict[ValueType, Value] = {"bool": False, "int": 0, "float": 0.0, "text": ""}
ARGUMENT = "arguments/"
"""Followed by a parameter's id, the slot of a linking state's argument."""
LANGUAGE_PATTERN = r"^([a-z]{2,3}(_[A-Za-z0-9]{1,12}){0,3})?$"
HISTORY_KINDS = ("history", "deep_history")


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields replaced. The values are not validated."""
        return self.model_copy(update=changes)


class ScriptLine(Frozen):
    """One typed line of actions, indentation included. Only those that `needs_id` have an id and a note."""

    id: str = ""
    text: Text
    note: Text = ""

    @model_serializer
    def _spell(self) -> str | dict[str, str]:
        if not (self.id or self.note):
            return self.text
        return {"id": self.id, "text": self.text} | ({"note": self.note} if self.note else {})


Script = tuple[ScriptLine, ...]


class Leftover(Frozen):
    """A piece of an imported file that has no equivalent. It is an error until the designer removes it."""

    reason: Text
    source: Text
    line: int = 0


class Element(Frozen):
    """Anything with a permanent id. Ids are unique across all of a chart's tables."""

    id: Id
    note: Text = ""
    intended: tuple[str, ...] = ()
    """Codes of the findings that the designer marked as intended here."""
    leftovers: tuple[Leftover, ...] = ()


class Named(Element):
    name: Text


class State(Named):
    """A `state` is simple or nested according to whether it has children. A `parallel`'s are its regions."""

    parent: Id | None = None
    kind: StateKind = "state"
    initial: tuple[Id, ...] = ()
    """Where a nested state starts: usually one child, but any descendants that can be active together."""
    enter: Script = ()
    exit: Script = ()
    during: Script = ()
    start: Script = ()
    """Runs after `enter`, only when the state starts at `initial`."""
    scene: Script = ()
    """A scene's script, which can wait. It plays after `enter`."""
    no_repeat: bool = False
    """For a decision: whether the branch that was drawn last is left out of the next draw."""
    keeps_timers: bool = False
    """For a history: whether the states that it comes back to go on with the time that they had left."""
    goal: bool = False
    colour: Colour = ""
    link: Text = ""
    """The path of the chart that this state stands for, relative to this chart's file."""
    arguments: dict[str, Text] = {}
    """Expressions for the linked chart's parameters, by parameter id."""


class Transition(Element):
    """An arrow. Out of a decision it is a branch (the else has no guard); out of a history, the default."""

    source: Id
    targets: tuple[Id, ...] = ()
    trigger: Text = ""
    """As typed: see `model.script.syntax.triggers`. Empty means always."""
    guard: Text = ""
    actions: Script = ()
    local: bool = False


class Option(Frozen):
    id: Id
    name: Text


class Enum(Named):
    """A list of options. A value of its type is an option's name, and a set is their names with commas."""

    options: tuple[Option, ...] = ()

    def option(self, name: str) -> Option | None:
        return next((each for each in self.options if each.name == name), None)


class Variable(Named):
    type: ValueType = "int"
    default: Value | None = None
    """None means the type's zero."""
    minimum: int | float | None = None
    maximum: int | float | None = None
    state: Id | None = None
    """The state that owns it and resets it on entry; None for the whole chart."""
    game: bool = False
    scripts_only: bool = False
    """For a game variable: whether only the charts' scripts change it. Only the explorer relies on that."""
    parameter: bool = False
    """Whether a state that links this chart may give its starting value."""
    setting: bool = False
    """Whether it is a value to tune: scripts only read it, and variants and the game may give it others."""


class Variant(Named):
    """A kind of character, made of other values for some settings."""

    values: dict[Id, Value] = {}
    """By the setting's id. It inherits the defaults of the rest."""


class Parameter(Frozen):
    """An event's field, or an argument of a query or command."""

    id: Id
    name: Text
    type: ValueType = "int"


class Event(Named):
    fields: tuple[Parameter, ...] = ()
    former_names: tuple[Text, ...] = ()
    """Names that it had before it was renamed, oldest first. Game code may still send them."""
    from_game: bool = False
    """Whether the game sends it although the chart raises it. See `model.script.internal_events`."""


class Query(Named):
    parameters: tuple[Parameter, ...] = ()
    type: ValueType = "bool"
    default: Value | None = None


class Command(Named):
    parameters: tuple[Parameter, ...] = ()
    task: bool = False
    """Whether it takes time, so that a scene awaits it."""
    result: ValueType | None = None
    """The type of the value that a task ends with."""


class Output(Named):
    expression: Text = ""


class Speaker(Named):
    display: Text = ""
    """The name that players see, if it is not `name`."""
    colour: Colour = ""
    renpy_character: Text = ""


class Rule(Element):
    """A condition that must hold (or never hold) whenever a step has settled."""

    expression: Text = ""
    never: bool = False


class Sticky(Element):
    """A note on the canvas. Its words are its `note`."""

    parent: Id | None = None
    colour: Colour = ""


class Conflict(Element):
    """Two versions of one field that a merge could not join. The chart itself holds ours."""

    element: str
    field: str
    ours: Any = None
    theirs: Any = None


class Box(Frozen):
    """Where a state or sticky is, relative to its parent's top left corner."""

    x: Coordinate
    y: Coordinate
    width: Coordinate
    height: Coordinate
    collapsed: bool = False
    unfolded: bool = False
    """Whether a scene's card shows all its branches, and not only its topics."""


class Bend(Frozen):
    """How an arrow is drawn. Points are relative to the innermost state that holds all of its ends."""

    points: tuple[tuple[Coordinate, Coordinate], ...] = ()
    label: Annotated[float, Field(ge=0, le=1)] | None = None
    """How far along the arrow its label sits."""
    stubs: bool = False
    in_card: bool = False
    """Drawn as a row of its source's card, ending in a tag that names its target."""
    automatic: bool = False
    """Set by automatic layout: `points` is the label's centre, then the route. Used while it fits."""


Declaration = Enum | Variable | Event | Query | Command | Output | Speaker

TABLES: dict[type[Element], str] = {
    Speaker: "speakers",
    Enum: "enums",
    Variable: "variables",
    Variant: "variants",
    Event: "events",
    Query: "queries",
    Command: "commands",
    Output: "outputs",
    Rule: "rules",
    State: "states",
    Transition: "transitions",
    Sticky: "stickies",
    Conflict: "conflicts",
}


class Chart(Frozen):
    """Tables are keyed by id. Their order is document order among siblings, and priority among arrows."""

    key: Annotated[str, StringConstraints(pattern=r"^([A-Za-z][A-Za-z0-9_]{0,199})?$")] = ""
    """Empty until the chart is first saved."""
    note: Text = ""
    tick: Text = "tick"
    """What one tick is called: day, turn, frame."""
    ticks_per_second: Annotated[int, Field(ge=1, le=limits.TICKS_PER_SECOND)] | None = None
    """If set, passing seconds runs the ticks that fall in them."""
    language: Annotated[str, StringConstraints(pattern=LANGUAGE_PATTERN)] = ""
    """What its lines are written in, such as `en_GB`, for checking their spelling."""
    initial: tuple[Id, ...] = ()
    intended: tuple[str, ...] = ()
    leftovers: tuple[Leftover, ...] = ()
    speakers: dict[str, Speaker] = {}
    enums: dict[str, Enum] = {}
    variables: dict[str, Variable] = {}
    variants: dict[str, Variant] = {}
    events: dict[str, Event] = {}
    queries: dict[str, Query] = {}
    commands: dict[str, Command] = {}
    outputs: dict[str, Output] = {}
    rules: dict[str, Rule] = {}
    states: dict[str, State] = {}
    transitions: dict[str, Transition] = {}
    stickies: dict[str, Sticky] = {}
    conflicts: dict[str, Conflict] = {}
    redirects: dict[str, Id] = {}
    """Where saves made in a deleted state carry on: its id, to a surviving state's."""
    boxes: dict[str, Box] = {}
    bends: dict[str, Bend] = {}
    cast: InstanceOf[Cast] | None = Field(default=None, exclude=True, repr=False)
    """The project's other characters. It comes with the shared declarations, and is never in a file."""

    @property
    def tree(self) -> Tree:
        return tree_of(self.states, self.transitions)

    def tables(self) -> list[dict[str, Element]]:
        return [getattr(self, table) for table in TABLES.values()]

    def elements(self) -> Iterator[Element]:
        for table in TABLES.values():
            yield from getattr(self, table).values()

    def find(self, element_id: str) -> Element | None:
        for table in TABLES.values():
            found: Element | None = getattr(self, table).get(element_id)
            if found is not None:
                return found
        return None

    def initial_of(self, state_id: str | None) -> tuple[str, ...]:
        """Where a state starts, or the chart itself for None."""
        return self.initial if state_id is None else self.states[state_id].initial

    def put(self, *elements: Element) -> Chart:
        """Replaces each element that has the same id, in place, and appends the others."""
        tables: dict[str, dict[str, Element]] = {}
        for element in elements:
            name = TABLES[type(element)]
            if name not in tables:
                tables[name] = dict(getattr(self, name))
            tables[name][element.id] = element
        return self.but(**tables)

    def place(self, boxes: Mapping[str, Box]) -> Chart:
        return self.but(boxes={**self.boxes, **boxes})

    def without(self, *ids: str) -> Chart:
        """Drops these elements and their positions, and nothing that refers to them."""
        gone = set(ids)
        tables = {name: getattr(self, name) for name in (*TABLES.values(), "boxes", "bends")}
        return self.but(
            **{
                name: {key: value for key, value in table.items() if key not in gone}
                for name, table in tables.items()
                if any(key in table for key in gone)
            }
        )


def scripts_of(element: Element) -> dict[ScriptSlot, Script]:
    """An element's scripts, by the name of the field that holds each."""
    if isinstance(element, State):
        return {
            "enter": element.enter,
            "start": element.start,
            "scene": element.scene,
            "during": element.during,
            "exit": element.exit,
        }
    return {"actions": element.actions} if isinstance(element, Transition) else {}


def script_text(script: Script) -> str:
    return "\n".join(line.text for line in script)
