"""A chart that is known to run, with every decision made. Exporters only print it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from model.chart import Command, Enum, Event, Query, Speaker, Variable, Variant
from model.chart.cast import Reading
from model.engine.core.tables import BeatKind, LocaleRow, RowKind, TransitionKind
from model.script.nodes import Await, Block, Expr, Raise, StageDirection, in_seconds, statements_in
from model.script.syntax.forms import SELECTORS, decides_words, format_in
from model.script.syntax.vocabulary import VariantOrder

Parts = tuple[str | int | tuple[str], ...]
"""Literal text, the index of a value, or markup such as `("italic",)`: see `Markup`."""


@dataclass(frozen=True, slots=True)
class CompiledBeat:
    """One piece of a scene. The engine's `Beat` describes the fields that it shares."""

    id: str
    kind: BeatKind
    following: str
    after: str
    section: str
    target: str = ""
    is_prompt: bool = False
    actions: Block = ()
    """For a `run` that does not branch, or a `command`."""
    cases: tuple[tuple[Expr, str], ...] = ()
    """For a `run` that is an `if`: each test, and where it leads. If none holds, it goes to `target`."""
    variants: tuple[str, ...] = ()
    """For a `run` that picks one of these lines, in the `order`."""
    order: VariantOrder = "sequence"
    choices: tuple[str, ...] = ()
    timer: str = ""
    task: Await | None = None
    """For a `task`, whose `actions` keep its result."""
    stamp: str = ""
    """For a `task`: changes when its command or an argument does."""


@dataclass(frozen=True, slots=True)
class CompiledState:
    id: str
    name: str
    path: str
    parent: str | None
    kind: RowKind
    initial: tuple[str, ...]
    blocks: Mapping[str, Block]
    """By `enter`, `start`, `during`, `exit` and `scene`. A scene runs from its `beats`."""
    counted: bool
    """Whether any `visits()` asks about it."""
    timed: bool
    """Whether any `elapsed()` asks about it."""
    beats: tuple[CompiledBeat, ...] = ()
    """A scene's, from top to bottom."""
    timed_in_seconds: bool = False
    """Whether any `elapsed_seconds()` asks about it."""
    no_repeat: bool = False
    keeps_timers: bool = False


@dataclass(frozen=True, slots=True)
class CompiledTransition:
    id: str
    name: str
    """Its trigger and guard, as a designer would know them."""
    source: str
    targets: tuple[str, ...]
    kind: TransitionKind
    """A `default` leads out of a history."""
    events: tuple[str, ...]
    delay: Expr | None
    guard: Expr | None
    actions: Block
    local: bool
    """True only where it takes effect: every target is inside the source."""
    once: bool
    holds_dice: bool
    """Whether its chance is rolled ahead and held, instead of each time its guard is asked."""
    restless: bool
    """Whether its guard or words can change with nothing but time."""
    stamp: str
    """For a choice, `always` or `done`: changes when the conditions for taking it do."""
    beat: str | None = None
    """For a choice or a timer inside a scene: where the scene goes on."""
    reason: str | None = None
    """For a choice that is shown while it is locked: the id of the phrase that says why."""
    weight: Expr | None = None
    """For a branch of a decision that is drawn by chance."""
    cooldown: Expr | None = None

    @property
    def expressions(self) -> list[Expr]:
        """Those outside its actions and its words."""
        return [each for each in (self.guard, self.delay, self.weight, self.cooldown) if each]

    @property
    def in_scene(self) -> bool:
        """Whether it is a line of a scene's script, and so is not among the chart's transitions."""
        return self.beat is not None or self.kind == "jump"


@dataclass(frozen=True, slots=True)
class CompiledPhrase:
    """The words of a spoken line, a choice (which has its transition's id), or the reason for a lock."""

    id: str
    owner: str
    """The state or transition that holds it."""
    is_choice: bool
    speaker: Speaker | None
    parts: Parts
    values: tuple[Expr, ...]
    keys: tuple[str, ...]
    """A name for each value that survives renames and rewording."""
    is_reason: bool = False
    expression: str = ""
    tags: tuple[str, ...] = ()
    speaker_value: int | None = None
    """The index of the value that names the speaker, in place of `speaker`."""
    joined: tuple[str, ...] = ()
    """The ids of the lines below it that `{+}` made part of it. They have no phrases of their own."""
    runs_on: bool = False
    """Whether its words are kept for a later line, and not said."""
    lead_in: int | None = None
    """The index of the value that the engine replaces with the words that were kept."""

    @property
    def words(self) -> str:
        """As written, with each value in its braces, its conditions and its forms, but without styles."""
        texts, keyword, suffix = [], "", ""
        for part in self.parts:
            if isinstance(part, str):
                texts.append(part)
            elif isinstance(part, int):
                texts.append(f"{{{keyword}{self.values[part].text}{suffix}}}")
                keyword = suffix = ""
            elif part[0] in ("if", "elif", *SELECTORS):
                keyword = f"{part[0]} "
            elif number_format := format_in(part[0]):
                suffix = f" as {number_format.pattern}"
            elif decides_words(part[0]):
                texts.append(f"{{{part[0]}}}")
        return "".join(texts)

    @property
    def attributed(self) -> str:
        """The words after their speaker's name, if there is one."""
        return f"{self.speaker.name}: {self.words}" if self.speaker else self.words


@dataclass(frozen=True)
class Program:
    key: str
    note: str
    tick: str
    shape: str
    """Changes when the tree of states does."""
    looks: bool
    """Whether anything that runs in the middle of a microstep asks `active()`."""
    initial: tuple[str, ...]
    states: Mapping[str, CompiledState]
    """In document order."""
    transitions: Mapping[str, CompiledTransition]
    """Each state's in order of priority."""
    variables: Mapping[str, Variable]
    """Defaults and bounds have the declared type, and defaults are within range."""
    events: tuple[Event, ...]
    """Those declared, then those only used."""
    queries: Mapping[str, Query]
    commands: Mapping[str, Command]
    outputs: Mapping[str, Expr]
    """By name."""
    speakers: tuple[Speaker, ...]
    phrases: Mapping[str, CompiledPhrase]
    translations: Mapping[str, Mapping[str, Parts]]
    """By language, then by the id of a phrase or a speaker, or a `term_key`."""
    redirects: Mapping[str, str]
    arguments: Mapping[str, Expr]
    """By variable: the value that a linking state's `enter` gives to a parameter."""
    constants: Mapping[str, str]
    """By variable that no script sets: a stamp that changes when its value may."""
    implied: Mapping[str, tuple[str, ...]]
    """By state: other states and choices that whoever reached it has entered or taken."""
    known_events: tuple[str, ...] = ()
    """For an export: the names that a game may send with no warning, as it may their dotted children.

    `*` stands for any. With none at all, nothing is reported.
    """
    former_names: Mapping[str, str] = field(default_factory=dict)
    """For an export: by a name that is always reported, the event's present name."""
    fingerprint: str = ""
    """For an export: by this, the live link knows which version of the chart a game is running."""
    ticks_per_second: int | None = None
    uses_seconds: bool = False
    """Whether it has ticks per second, or anything in it counts seconds."""
    directions: Mapping[str, StageDirection] = field(default_factory=dict)
    enums: Mapping[str, Enum] = field(default_factory=dict)
    """By name. A type names one as `Mood` or `set of Mood`, which `model.chart.value_types` reads."""
    variants: Mapping[str, Variant] = field(default_factory=dict)
    """Their values are all for settings, of the declared type and within range."""
    locales: Mapping[str, LocaleRow] = field(default_factory=dict)
    """By each language whose words need one. The empty name is for the chart's own words."""
    readings: Mapping[str, Reading] = field(default_factory=dict)
    """By the id of the variable that holds each: what it reads of other characters."""

    @property
    def game_variables(self) -> list[Variable]:
        """Those that a host supplies."""
        return [each for each in self.variables.values() if each.game and each.id not in self.readings]

    @property
    def settings(self) -> list[Variable]:
        return [each for each in self.variables.values() if each.setting]

    @cached_property
    def draws(self) -> Mapping[str, list[CompiledTransition]]:
        """By decision, its weighted branches."""
        draws: dict[str, list[CompiledTransition]] = {}
        for each in self.transitions.values():
            if each.weight:
                draws.setdefault(each.source, []).append(each)
        return draws

    @cached_property
    def uses_ticks(self) -> bool:
        """Whether a tick can have any effect on this chart."""
        states = self.states
        transitions = [x for x in self.transitions.values() if not in_seconds(x.delay)]
        return bool(self.ticks_per_second) or (
            (any(each.task for each in self.commands.values()) and not self.uses_seconds)
            or any(each.timed or each.blocks.get("during") for each in states.values())
            or any(a.kind in ("after", "always") and states[a.source].kind != "decision" for a in transitions)
            or any(
                isinstance(each, Raise) and each.delay and not in_seconds(each.delay)
                for block in self.blocks
                for each in statements_in(block)
            )
        )

    @property
    def has_scenes(self) -> bool:
        return any(each.kind == "scene" for each in self.states.values())

    @property
    def blocks(self) -> list[Block]:
        """The actions of every state, then those of every transition."""
        of_states = (block for each in self.states.values() for block in each.blocks.values())
        return [*of_states, *(each.actions for each in self.transitions.values())]
