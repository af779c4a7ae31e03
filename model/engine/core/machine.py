"""All that one running character is."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from model.engine.core.values import LARGEST

if TYPE_CHECKING:
    from model.engine.core.cast import CastMember
    from model.engine.core.configurations import Configuration
    from model.engine.core.dispatch import Dispatch
    from model.engine.core.plans import Plan
    from model.engine.core.recording import Recorder
    from model.engine.core.tables import Site, StateRow, Tables, TransitionRow
    from model.engine.primitives import Error, Host, Json, Value

Variables = dict[str, "Value"]
Fields = dict[str, "Json"]
Action = Callable[["Machine", Variables], None]
Guard = Callable[["Machine", Variables], bool]
FailureKind = Literal[
    "fault",
    "missing field",
    "unsettled",
    "host",
    "type",
    "value",
    "name",
    "choice",
    "order",
    "snapshot",
    "key",
]
EffectKind = Literal[
    "line", "direction", "command", "task", "broadcast", "cancel", "fault", "write", "exit", "transition",
    "entry",
]  # fmt: skip

NO_FIELDS: Fields = {}
# The slot of the tickets of tasks that must start again, while there are any.
STALLED: str = "stalled tasks"


@dataclass(slots=True)
class Failure:
    """A fault of the chart (which has a site), the host's own error, or a wrong call by the game."""

    kind: FailureKind
    reason: str
    chart: str = ""
    site: Site | None = None
    error: Error | None = None


@dataclass(slots=True)
class RaisedEvent:
    name: str
    fields: Fields


@dataclass(slots=True)
class Timer:
    """An `after` that is running, an event that was raised with a delay, or a cooldown."""

    due: int
    """Its tick. For one in seconds, the first tick that is not before it, or `LARGEST` if none is."""
    transition: TransitionRow | None
    event: RaisedEvent | None
    moment: int = 0
    """For one in seconds: when it is due, by that clock."""
    in_seconds: bool = False
    cools: TransitionRow | None = None


@dataclass(slots=True)
class Offer:
    """A choice in the menu, with the values that its words show."""

    choice: TransitionRow
    values: list[str]


NO_OFFERS: list[Offer] = []


@dataclass(slots=True)
class Pause:
    """By id: what each timer had left, with 0 for a spent one, and how long each state had been active."""

    ticks: dict[str, int]
    microseconds: dict[str, int]


@dataclass(slots=True)
class Memory:
    """What a history state remembers."""

    states: list[StateRow]
    key: str
    pause: Pause | None = None


@dataclass(slots=True)
class ForcedRolls:
    rolls: list[int]
    repeats: bool


@dataclass(eq=False, slots=True)
class Listener:
    hear: Callable[[str, str, str], None]
    """Takes a kind of change, an id and a name."""


@dataclass(eq=False, slots=True)
class RunningTask:
    """What the game holds of a task. It answers by the ticket."""

    ticket: int
    scene: int
    cancelled: bool = False
    callbacks: list[Callable[[], None]] = field(default_factory=list)
    """To call if it is cancelled."""


@dataclass(eq=False, slots=True)
class PendingEffect:
    """What waits for the end of a step: a cue, a change for a listener, or a write that may be undone."""

    kind: EffectKind
    name: str
    """A line's or direction's id; or the name of a command, event, game variable, state or transition."""
    arguments: list[Json] | None = None
    """A command's arguments, or a game variable's earlier value."""
    values: list[str] | None = None
    fields: Fields | None = None
    id: str | None = None
    listener: Listener | None = None
    task: RunningTask | None = None
    """The one to start or to cancel."""
    failure: Failure | None = None
    """A fault to report once the other effects have been delivered."""


@dataclass(eq=False, slots=True)
class Facade:
    """What the hand-written part of each language does for the core."""

    deliver: Callable[[Machine, PendingEffect], bool]
    """Gives a cue to the host. False if it must wait."""
    stand_in: Callable[[Machine], Host]
    """Makes an object like the host, whose members go through `ask_host` and `read_game`."""
    warn: Callable[[str], None]
    """Tells the game's programmer, who should look into it, though the game can go on."""
    is_performing: Callable[[Machine], bool] | None = None
    """Where a command that has been taken may last a while: whether one is still being carried out."""
    renews_menus: bool = True
    """False only to replay a format 1 recording, whose game renewed no menu after a command."""


@dataclass(eq=False, slots=True)
class Tracer:
    """How the simulator and the explorer watch a machine. Each may fail the step, or throw."""

    on_tick: Callable[[Machine], None]
    on_microstep: Callable[[Machine, Dispatch, Plan], None]
    on_step_end: Callable[[Machine], None]
    """The step was undone if the machine has a failure."""
    on_cue: Callable[[Machine], None]


@dataclass(eq=False, slots=True)
class Tap:
    """How the live link hears a machine. Unlike the other observers, it leaves ticks their quick way."""

    number: int
    on_entry: Callable[[Machine, Fields], None]
    """Takes what a recording would."""
    on_use: Callable[[Machine, EffectKind, str], None]
    """Takes the id of a transition, an entered state or a line, once its step stands."""
    on_failure: Callable[[Machine], None]
    """The step has yet to be undone."""
    on_report: Callable[[Machine, Failure], None]
    game: Host | None = None
    """A quicker stand-in for the host, which keeps the answers itself."""
    is_paused: bool = False


@dataclass(eq=False, slots=True)
class Observers:
    listeners: list[Listener]
    recorder: Recorder | None
    tracer: Tracer | None
    tap: Tap | None = None


@dataclass(slots=True)
class Checkpoint:
    """All that a step can change. A full step replaces these values, and never changes them in place."""

    configuration: Configuration
    variables: Variables
    history: dict[int, Memory]
    used: dict[str, int]
    assigned: dict[str, bool]
    timers: list[Timer]
    offers: list[Offer]
    dice: int
    forced: ForcedRolls | None
    now: int
    time: int
    lead: float


@dataclass(eq=False, slots=True)
class Machine:
    tables: Tables
    facade: Facade
    host: Host | None
    game: Host
    """What scripts ask: the host itself, or a stand-in when there is none or its answers must be seen."""
    configuration: Configuration
    variables: Variables
    backup: Variables
    """The earlier values of what `during` actions change in a quick tick."""
    history: dict[int, Memory]
    used: dict[str, int]
    """Marks on choices and on lines that vary, by id."""
    assigned: dict[str, bool]
    """The ids of the variables that the game has set."""
    timers: list[Timer]
    """In the order in which they fire."""
    offers: list[Offer]
    tallies: list[int]
    """For saves: how often each state has been entered, by its index; then by `entry_time_index`, when.
    They are counted once a step has succeeded."""
    dice: int
    fields: Fields
    effects: list[PendingEffect] | None = None
    forced: ForcedRolls | None = None
    now: int = 0
    time: int = 0
    """The clock of seconds, in microseconds, less what the ticks account for."""
    lead: float = 0.0
    """The microseconds since the latest tick. With no ticks per second, the part of one that `time` lacks."""
    raised: list[RaisedEvent] | None = None
    outbox: list[PendingEffect] | None = None
    """The effects that are being delivered."""
    cues: list[PendingEffect] | None = None
    """Those that the host did not take."""
    tasks: dict[int, RunningTask] | None = None
    """Those that the game has, by the index of their scene."""
    language: str | None = None
    observers: Observers | None = None
    member: CastMember | None = None
    """Its place in a world."""
    failure: Failure | None = None
    stale: bool = False
    """Whether the game has had a command since the menu was worked out."""
    busy: bool = False
    """Whether a step or a preview is running, during which the game may look but not touch."""
    quick_until: int = 0
    """Ticks before this time may take the quick way. It is 0, and no event may either, while there are
    observers other than a tap, forced dice or stalled tasks, and while a world must hear of any input."""


def add_effect(m: Machine, effect: PendingEffect) -> None:
    if m.effects is None:
        m.effects = [effect]
    else:
        m.effects.append(effect)


def checkpoint(m: Machine) -> Checkpoint:
    return Checkpoint(
        m.configuration,
        m.variables,
        m.history,
        m.used,
        m.assigned,
        m.timers,
        m.offers,
        m.dice,
        m.forced,
        m.now,
        m.time,
        m.lead,
    )


def rewind(m: Machine, earlier: Checkpoint) -> None:
    m.configuration = earlier.configuration
    m.variables = earlier.variables
    m.history = earlier.history
    m.used = earlier.used
    m.assigned = earlier.assigned
    m.timers = earlier.timers
    m.offers = earlier.offers
    m.dice = earlier.dice
    m.forced = earlier.forced
    m.now = earlier.now
    m.time = earlier.time
    m.lead = earlier.lead
    watch_timers(m)


# The live link puts a function here, to learn of each machine.
MACHINE_HOOKS: list[Callable[[Machine], None]] = []


def announce_machine(m: Machine) -> None:
    """Once it has been started or restored. Also just before its start, so that a fault there is heard."""
    for hook in MACHINE_HOOKS:
        hook(m)


def tap_of(m: Machine) -> Tap | None:
    return None if m.observers is None else m.observers.tap


def _needs_full_steps(observers: Observers) -> bool:
    is_paused = observers.tap is not None and observers.tap.is_paused
    is_traced = observers.recorder is not None or observers.tracer is not None
    return is_paused or is_traced or len(observers.listeners) > 0


def watch_timers(m: Machine) -> None:
    """Follows any change to the timers, the observers or the forced dice."""
    is_observed = m.observers is not None and _needs_full_steps(m.observers)
    if is_observed or m.forced is not None or STALLED in m.variables:
        m.quick_until = 0
    else:
        m.quick_until = m.timers[0].due if m.timers else LARGEST
    if m.member is not None:
        m.member.quick_until = m.quick_until
        if not m.member.is_running:
            m.quick_until = 0


def observe(m: Machine, observers: Observers | None) -> None:
    """Sets the observers, and what depends on them."""
    if observers is not None and observers.tap is None and not _needs_full_steps(observers):
        observers = None
    m.observers = observers
    watch_timers(m)
    if m.host is None or m.failure is not None or (observers is not None and observers.recorder is not None):
        m.game = m.facade.stand_in(m)
    elif observers is None or observers.tap is None:
        m.game = m.host
    else:
        m.game = m.facade.stand_in(m) if observers.tap.game is None else observers.tap.game


def observers_of(m: Machine) -> Observers:
    """A copy to change and give to `observe`."""
    if m.observers is None:
        return Observers([], None, None)
    return Observers(m.observers.listeners.copy(), m.observers.recorder, m.observers.tracer, m.observers.tap)
