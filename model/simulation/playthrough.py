"""A run of a chart as a list of inputs. Inputs use permanent ids, so a playthrough survives renames."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from model.chart import Value

SUCCEED, FAIL = 0.0, 1.0
"""The forced rolls that make `chance` true and false, and `random` return its lowest and highest value."""
FIXED_MENUS = "fixed_menus"
"""A key of a starting snapshot. It replays a format 1 recording, where commands did not renew the menu."""


@dataclass(frozen=True, slots=True)
class Send:
    event: str
    """The id of one of `Program.events`, or "" for an event that is known only by `name`."""
    fields: tuple[tuple[str, Value], ...] = ()
    """Pairs of a field's id and its value. An event known only by name has fields by name."""
    name: str = ""
    """The event's name, used if the chart has no event with that id."""


@dataclass(frozen=True, slots=True)
class Tick:
    count: int = 1


@dataclass(frozen=True, slots=True)
class AdvanceTime:
    seconds: float


@dataclass(frozen=True, slots=True)
class Choose:
    choice: str
    """The id of the choice's transition, or of its line in a scene."""


@dataclass(frozen=True, slots=True)
class NextLine:
    """Lets the scene that is waiting on a line go on."""


@dataclass(frozen=True, slots=True)
class EndTask:
    """Says that a running task is done, or has failed."""

    command: str
    number: int = 1
    """Its place among the running tasks of that command, in the order of their scenes."""
    failed: bool = False
    value: Value | None = None


@dataclass(frozen=True, slots=True)
class ShutDown:
    """Leaves every state, for good."""


@dataclass(frozen=True, slots=True)
class Refresh:
    choices_only: bool = False
    """True to renew the menu without trying any transition, as when a game reads it after a command."""


@dataclass(frozen=True, slots=True)
class SetVariable:
    """Assigns a variable, as `npc.vars.x = value` or the game would. It runs no step."""

    variable: str
    value: Value


@dataclass(frozen=True, slots=True)
class Answer:
    """Sets what a query returns from now on. It runs no step."""

    query: str
    args: tuple[Value, ...] | None
    """The arguments, or None for all arguments that have no answer of their own."""
    value: Value


@dataclass(frozen=True, slots=True)
class ForceRolls:
    """Forces the engine's next rolls, each from 0 to 1, replacing any that were forced before.

    Every roll counts: `chance`, `random`, a shuffled line, and those held for an always-transition or a
    choice.
    """

    rolls: tuple[float, ...] = ()
    repeat: bool = False
    """Whether the last roll repeats indefinitely."""


@dataclass(frozen=True, slots=True)
class HoldCommands:
    """Sets whether the game is still carrying out a command, as a Ren'Py label does. Scenes wait for it."""

    held: bool


@dataclass(frozen=True, slots=True)
class NestedInput:
    """An input that the game gives from a callback during the next input. Recordings can contain these."""

    call: int
    """The number of the query or cue during which it is given, counting from 1."""
    input: Input


TimeInput = Tick | AdvanceTime
SteppingInput = Send | TimeInput | Choose | NextLine | EndTask | ShutDown | Refresh
"""The inputs that run a step."""
Setting = SetVariable | Answer | ForceRolls | HoldCommands
Input = SteppingInput | Setting | NestedInput


@dataclass(frozen=True, slots=True)
class Start:
    seed: int = 0
    settings: tuple[Setting, ...] = ()
    """Applied before the first state is entered. A state's own variable is set just after."""
    states: tuple[str, ...] = ()
    """The states to enter instead of the chart's initial states."""
    snapshot: dict[str, Any] | None = field(default=None, hash=False)
    """A snapshot to restore, which overrides `seed` and `states`."""
    line: str = ""
    """The id of a scene's line to start at. Its scene is entered as well as `states`."""
    variant: str = ""
    """The id of the variant to play, unless there is a snapshot. Its overrides are among `settings`."""


@dataclass(frozen=True, slots=True)
class Playthrough:
    inputs: tuple[Input, ...] = ()
    start: Start = Start()
    title: str = ""
