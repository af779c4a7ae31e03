"""A run of a chart, as its inputs. They go by permanent id, so a playthrough outlives renames."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from model.chart import Value

SUCCEED, FAIL = 0.0, 1.0
"""The rolls with which any `chance` comes up true and false, and `random` gives its lowest and highest."""
FIXED_MENUS = "fixed_menus"
"""Set in a starting snapshot to replay a format 1 recording, whose game renewed no menu after a command."""


@dataclass(frozen=True, slots=True)
class Send:
    event: str
    """The id of one of `Program.events`, or "" for an event that is known only by `name`."""
    fields: tuple[tuple[str, Value], ...] = ()
    """Pairs of a field's id and its value. An event known only by name has fields by name."""
    name: str = ""
    """Used if the chart has no event with that id."""


@dataclass(frozen=True, slots=True)
class Tick:
    count: int = 1


@dataclass(frozen=True, slots=True)
class Choose:
    choice: str
    """The id of the choice's transition."""


@dataclass(frozen=True, slots=True)
class Refresh:
    choices_only: bool = False
    """True to try no transition, as when a game reads a menu after carrying out a command."""


@dataclass(frozen=True, slots=True)
class SetVariable:
    """As `npc.vars.x = value`, or as the game changing its own variable. No step follows by itself."""

    variable: str
    value: Value


@dataclass(frozen=True, slots=True)
class Answer:
    """What a query gives from now on. No step follows by itself."""

    query: str
    args: tuple[Value, ...] | None
    """None answers for all arguments that have no answer of their own."""
    value: Value


@dataclass(frozen=True, slots=True)
class Dice:
    """Forces the engine's next rolls, each from 0 to 1, in place of any forced before.

    Every roll counts: `chance`, `random`, a shuffled line, and those held for an always-arrow or a choice.
    """

    rolls: tuple[float, ...] = ()
    repeat: bool = False
    """Whether the last roll stays for good."""


@dataclass(frozen=True, slots=True)
class Meanwhile:
    """Something that the game does in the middle of the next input, as recordings may show."""

    call: int
    """When: at that input's nth query or cue, counting from 1."""
    input: Input


Input = Send | Tick | Choose | Refresh | SetVariable | Answer | Dice | Meanwhile
Setting = SetVariable | Answer | Dice


@dataclass(frozen=True, slots=True)
class Start:
    seed: int = 0
    settings: tuple[Setting, ...] = ()
    """In force before the first state is entered. A state's own variable is set just after."""
    states: tuple[str, ...] = ()
    """Entered in place of the chart's initial states."""
    snapshot: dict[str, Any] | None = field(default=None, hash=False)
    """Carried on from, in place of `seed` and `states`."""


@dataclass(frozen=True, slots=True)
class Playthrough:
    inputs: tuple[Input, ...] = ()
    start: Start = Start()
    title: str = ""
