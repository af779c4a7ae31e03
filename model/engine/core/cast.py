"""All that a world is: its cast, its clocks, and the broadcasts and readings that pass between characters."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from model.engine.core.failures import take_failure
from model.engine.core.machine import Failure
from model.engine.primitives import describe

if TYPE_CHECKING:
    from model.engine.core.machine import Fields, Machine
    from model.engine.core.tables import ReadingRow, VariableRow
    from model.engine.core.values import ValueType
    from model.engine.primitives import Error, Host, Json, Value

NOT_DUE: int = -1

Audience = Callable[[str, str, "Fields"], "Json"]
"""Takes a sender's name, an event and its fields. Gives the names of those who hear it, or None for all."""


@dataclass(eq=False, slots=True)
class ClockPosition:
    """Where one member stands on one of the world's clocks."""

    given: int
    """The world's time up to which the machine has been advanced."""
    due: int


@dataclass(eq=False, slots=True)
class CastMember:
    name: str
    rank: int
    """Members take their turns in the order in which they were added."""
    machine: Machine
    character: Host
    """What the game holds. The core only hands it back."""
    world: WorldState
    positions: list[ClockPosition]
    """By the index of each clock."""
    is_present: bool = True
    is_running: bool = False
    """Whether the world is inside a call to its machine."""
    is_listed: bool = False
    """Whether it is among the world's `touched`."""
    needs_tick: bool = True
    """Whether it has changed since its guards were last tried by a tick."""
    has_failed: bool = False
    """Whether it has since it was last scheduled."""
    quick_until: int = 0
    """As `Machine.quick_until`, for the ticks that the world gives."""
    turns: int = 0
    turns_since: int = 0
    """The start of the stretch of time in which it has had these turns."""


@dataclass(eq=False, slots=True)
class DueGroup:
    """The members that are due at one time."""

    members: dict[int, CastMember]
    """By rank."""
    count: int


@dataclass(eq=False, slots=True)
class WorldClock:
    index: int
    advance: Callable[[Machine, int], None]
    wait: Callable[[CastMember], int]
    """How long until a member has something to do, or `NOT_DUE`."""
    now: int = 0
    groups: dict[int, DueGroup] = field(default_factory=dict)
    """By time."""
    times: list[int] = field(default_factory=list)
    """A binary heap of the keys of `groups`, and of some that have been removed."""
    spare: list[DueGroup] = field(default_factory=list)
    """Empty groups, which are used again so that a frame leaves no garbage."""


@dataclass(eq=False, slots=True)
class PendingBroadcast:
    sender: str
    """Empty for the game itself."""
    event: str
    fields: Fields
    hearers: list[str] | None = None
    """Chosen when its turn comes. Those who have yet to hear it, last first."""


@dataclass(eq=False, slots=True)
class Subscription:
    member: CastMember
    variable: VariableRow


@dataclass(eq=False, slots=True)
class SharedReading:
    """One state or output of one character, which is worked out once for all who read it."""

    row: ReadingRow
    readers: dict[int, Subscription]
    """By rank."""
    type: ValueType
    value: Value
    unserved: list[Subscription]
    """The readers that may hold another value."""
    is_failing: bool = False


@dataclass(eq=False, slots=True)
class WorldState:
    clocks: list[WorldClock]
    audience: Audience | None
    on_input: Callable[[CastMember], None]
    """The game is about to change a character. These three let a machine call the later modules."""
    on_look: Callable[[CastMember], None]
    """The game is about to read something that depends on a character's clock."""
    on_return: Callable[[CastMember, Failure | None], None]
    """A call to a character is ending. Reports the failure."""
    members: dict[int, CastMember] = field(default_factory=dict)
    """By rank."""
    by_name: dict[str, CastMember] = field(default_factory=dict)
    paced: dict[int, CastMember] = field(default_factory=dict)
    """By rank, those with ticks per second, whom either clock moves on both of their own."""
    size: int = 0
    next_rank: int = 0
    moving: int = 0
    """The index of the clock that moved last."""
    carry: float = 0.0
    """The part of a microsecond that the clock of seconds has yet to be given."""
    touched: list[CastMember] = field(default_factory=list)
    """Those whose due times must be worked out again."""
    broadcasts: list[PendingBroadcast] = field(default_factory=list)
    passed: int = 0
    """How many of `broadcasts` everyone has heard."""
    readings: list[SharedReading] = field(default_factory=list)
    readings_by_key: dict[str, SharedReading] = field(default_factory=dict)
    noticing: dict[int, CastMember] = field(default_factory=dict)
    """By rank, those who are to be refreshed, since something that they read has changed."""
    busy: bool = False
    is_paused: bool = False
    """Whether the live link has stopped its time."""
    failure: Failure | None = None
    """The first of this call, which is reported when the call ends."""
    failed: dict[str, bool] = field(default_factory=dict)
    """The names of those who have failed during this call."""


def is_in_call(member: CastMember) -> bool:
    """Whether its machine is waiting for the game to return from a query or a cue."""
    return member.machine.busy or member.machine.outbox is not None


def list_as_touched(member: CastMember) -> None:
    if not member.is_listed:
        member.is_listed = True
        member.world.touched.append(member)


def mark_changed(member: CastMember) -> None:
    member.needs_tick = True
    list_as_touched(member)


def ask_to_refresh(member: CastMember) -> None:
    member.world.noticing[member.rank] = member


def keep_failure(member: CastMember, failure: Failure) -> None:
    """The world goes on. Only one failure can be reported, so those of other characters become warnings."""
    world = member.world
    member.has_failed = True
    if member.name in world.failed:
        return
    world.failed[member.name] = True
    failure.chart = member.name
    if world.failure is None:
        world.failure = failure
    elif failure.site is not None:
        member.machine.facade.warn(f"{member.name} also failed: {failure.site.expression}: {failure.reason}")
    else:
        member.machine.facade.warn(f"{member.name} also failed: {describe(failure.error)}")


def keep_thrown(member: CastMember, thrown: Error) -> None:
    take_failure(member.machine)
    keep_failure(member, Failure(kind="host", reason="", error=thrown))


def keep_world_failure(world: WorldState, failure: Failure) -> None:
    """For one that is no character's."""
    if world.failure is None:
        world.failure = failure
