"""All that the live link is, and what it needs of each language."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from model.engine.core.cast import WorldState
    from model.engine.core.machine import Fields, Machine
    from model.engine.core.tables import Tables
    from model.engine.primitives import Host, Json

LinkPhase = Literal["apart", "greeting", "attached"]


@dataclass(eq=False, slots=True)
class Platform:
    """What the hand-written part of each language does for the link. None of it may block or throw."""

    engine: str
    title: str
    dial: Callable[[], int]
    """Starts to connect to the editor, and gives the port; or 0 if no editor has left its address."""
    receive: Callable[[int], Json]
    """The next message, or None. One of more than this many bytes, or one that is not JSON, is trouble."""
    send: Callable[[Fields], None]
    """Keeps what cannot be written yet. A value that JSON cannot hold is written as `{"wrong": true}`."""
    unsent: Callable[[], int]
    """In bytes."""
    trouble: Callable[[], str]
    """Why the connection is of no more use, or else nothing."""
    hang_up: Callable[[], None]
    nonce: Callable[[], str]
    sign: Callable[[str], str | None]
    """The text's HMAC. None if it is still being worked out, in which case it is asked for again."""
    keep: Callable[[int, Machine], None]
    """Remembers a machine under a number, for `find`."""
    find: Callable[[int], Machine | None]
    """By number. None once the game has let go of the character, which the link must not keep alive."""
    perform: Callable[[int, Json], str]
    """Calls `obey_request` for a character. Gives its result, or the error that it reports."""
    reload: Callable[[str], str | None]
    """Loads a chart's exported file again for `replace_chart`. Gives the problem, or else nothing.
    With None, the platform calls `tell_reloaded` later."""
    new_like: Callable[[Machine, Tables], Machine]
    """An unstarted machine with these tables, and with this one's facade and host."""
    stand_in: Callable[[Machine, dict[str, list[Json]]], Host | None]
    """May make an object like the host that appends each answer to the list for its id, for speed."""
    pack: Callable[[Fields], Json]
    """May make a piece of tape smaller, to keep it."""
    unpack: Callable[[Json], Fields]
    on_pause: Callable[[bool], None]
    tell: Callable[[str], None]
    """A line for the game's log."""


@dataclass(eq=False, slots=True)
class Reel:
    """A finished piece of tape."""

    packed: Json
    size: int
    seconds: float


@dataclass(eq=False, slots=True)
class Tape:
    """A character's past: the finished reels, and the piece that is being added to."""

    snapshot: Json
    tick: int
    begun: float
    is_first: bool
    inputs: list[Json] = field(default_factory=list)
    answers: dict[str, list[Json]] = field(default_factory=dict)
    reels: list[Reel] = field(default_factory=list)
    has_failure: bool = False


@dataclass(eq=False, slots=True)
class LinkedChart:
    """What the link knows about all the characters of one chart."""

    key: str
    made: int = 0
    counts: dict[str, int] = field(default_factory=dict)
    breakpoints: dict[str, bool] = field(default_factory=dict)
    stops_only: int = 0
    """The one character that its breakpoints are for, or 0 for all."""
    tunings: dict[str, Json] = field(default_factory=dict)
    """By the id of a setting, the request that set it for all."""


@dataclass(eq=False, slots=True)
class LinkedCharacter:
    number: int
    chart: LinkedChart
    fallback_name: str
    given_name: str = ""
    told_name: str = ""
    tape: Tape | None = None
    """None until it has started."""


@dataclass(eq=False, slots=True)
class Watch:
    """How much of one character's tape the editor has had."""

    character: LinkedCharacter
    backlog: list[Json]
    """Packed pieces."""
    has_snapshot: bool = False
    inputs: int = 0
    answers: dict[str, int] = field(default_factory=dict)
    sent_at: float = 0.0
    sent_size: int = 0
    sent_tick: int = 0
    sent_lead: float = 0.0
    is_urgent: bool = True


@dataclass(eq=False, slots=True)
class Link:
    platform: Platform
    now: float = 0.0
    """In seconds, by the wall clock, as is every other time here."""
    is_updating: bool = False
    """A command that the editor has caused may draw a frame of its own."""
    phase: LinkPhase = "apart"
    port: int = 0
    own_nonce: str = ""
    challenge: Json = None
    heard_at: float = -1000.0
    """When the editor last spoke, or was last dialled."""
    last_reason: str = ""
    characters: dict[int, LinkedCharacter] = field(default_factory=dict)
    size: int = 0
    last_number: int = 0
    charts: dict[str, LinkedChart] = field(default_factory=dict)
    newcomers: list[int] = field(default_factory=list)
    changed: dict[int, bool] = field(default_factory=dict)
    gone: list[Json] = field(default_factory=list)
    unvisited: list[int] = field(default_factory=list)
    visits_owed: float = 0.0
    watch: Watch | None = None
    stop: Fields | None = None
    """The `paused` message for a breakpoint that has been met in this frame."""
    is_paused: bool = False
    paused_worlds: list[WorldState] = field(default_factory=list)
    faults: list[Fields] = field(default_factory=list)
    fault_times: dict[str, float] = field(default_factory=dict)
    """By element, when a fault was last told."""


# The game's one link, once it is open. A tap's functions find it here.
OPEN_LINKS: list[Link] = []


def linked_chart(link: Link, key: str) -> LinkedChart:
    if key not in link.charts:
        link.charts[key] = LinkedChart(key=key)
    return link.charts[key]


def characters_of(link: Link, key: str) -> list[LinkedCharacter]:
    found: list[LinkedCharacter] = []
    for number in sorted(link.characters):
        if link.characters[number].chart.key == key:
            found.append(link.characters[number])
    return found


def tell_editor(link: Link, message: Fields) -> None:
    if link.phase == "attached":
        link.platform.send(message)


def is_at_rest(m: Machine) -> bool:
    """Whether it has started, and is not in the middle of a call."""
    has_started = len(m.configuration.states) > 0 or m.configuration.finished
    return has_started and not m.busy and m.outbox is None
