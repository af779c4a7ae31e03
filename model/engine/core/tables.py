"""A compiled chart as rows of data. An export fills the tables once, and all its characters share them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from model.engine.primitives import split

if TYPE_CHECKING:
    from model.engine.core.configurations import Configuration
    from model.engine.core.machine import Action, Guard, Machine, Variables
    from model.engine.core.values import ValueType
    from model.engine.primitives import Json, Value

RowKind = Literal["simple", "nested", "parallel", "final", "history", "deep_history", "decision", "scene"]
TransitionKind = Literal["event", "after", "always", "done", "choice", "default", "jump"]
BeatKind = Literal[
    "line",
    "command",
    "task",
    "run",
    "menu",
    "once",
    "section",
    "jump",
    "call",
    "return",
    "end",
    "leave",
    "wait",
]

VARIANT_SLOT: str = "variant:"
"""Where a machine that has a variant keeps its id."""


@dataclass(eq=False, slots=True)
class StateRow:
    id: str
    name: str
    kind: RowKind = "simple"
    initial: list[str] = field(default_factory=list)
    """The labels of the states where it starts."""
    enter: Action | None = None
    start: Action | None = None
    during: Action | None = None
    exit: Action | None = None
    atomic: bool = False
    """Whether `enter` and `exit` touch only variables, and change none if they fail."""
    backs_up: list[str] | None = None
    """The slots that `during` copies into the backup, and stamps with the time, before a change that it
    may have to undo. None if that is not enough to undo it."""
    visits_slot: str = ""
    """Where `visits()` finds its count, if anything asks."""
    since_slot: str = ""
    """Where `elapsed()` finds when it was entered, if anything asks."""
    seconds_slot: str = ""
    """The same for `elapsed_seconds()`."""
    implies: list[str] = field(default_factory=list)
    """The ids of the states and choices without which it cannot have been entered."""
    keeps_timers: bool = False
    scene: SceneRow | None = None
    lane: int = 0
    """The same for siblings of which only one is active. Each region has its own, as a patch may add one."""
    index: int = 0
    """Its place in document order. The root, which stands for the whole chart, is 0."""
    last: int = 0
    """The index of its last descendant, or else its own."""
    path: str = ""
    ancestors: list[StateRow] = field(default_factory=list)
    """From its parent out to the root."""
    children: list[StateRow] = field(default_factory=list)
    histories: list[StateRow] = field(default_factory=list)
    transitions: list[TransitionRow] = field(default_factory=list)
    variables: list[VariableRow] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class TransitionRow:
    id: str
    name: str
    kind: TransitionKind = "event"
    events: list[str] = field(default_factory=list)
    guard: Guard | None = None
    actions: Action | None = None
    ticks: int = 0
    """How long an `after` waits, unless `delay` works that out."""
    delay: Callable[[Machine, Variables], int] | None = None
    in_seconds: bool = False
    """Whether those two count microseconds instead."""
    cooldown: str = ""
    """If its actions start one, the unit: `ticks` or `seconds`."""
    is_local: bool = False
    once: bool = False
    atomic: bool = False
    """For an event: its guard and actions touch only variables, and change none if they fail.
    For an always-transition: its guard needs no event and no held dice."""
    asks_host: bool = False
    """For an always-transition: whether its guard does."""
    restless: bool = False
    """Whether its guard or words may change with nothing but time."""
    rolls: list[str] = field(default_factory=list)
    """The slots in which its dice are held."""
    stamp: str = ""
    """Changes when the guard of a choice, an always-transition or a `done` does."""
    beat: str | None = None
    """For a choice or a timer inside a scene: where the scene goes on."""
    reason: str | None = None
    """For a choice that is shown while it is locked: the id of the phrase that says why."""
    index: int = 0
    source: int = 0
    targets: list[StateRow] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class SceneRow:
    state: int
    first: str
    beat_slot: str
    resting_slot: str
    calls_slot: str
    ticket_slot: str
    awaits: bool = False
    """Whether any of its beats is a task."""
    live_choices: bool = False
    """Whether any of its menus depends on a value."""
    timed: bool = False
    """Whether any of its beats has a timer."""
    restless: bool = False


@dataclass(eq=False, slots=True)
class TaskRow:
    """What an `await` starts."""

    command: str
    """Its name."""
    stamp: str
    """Changes when the command or an argument does."""
    arguments: Callable[[Machine, Variables], list[Json]] | None = None
    result: ValueType | None = None
    """Set if the scene keeps the result. The beat's action does that."""


@dataclass(eq=False, slots=True)
class Beat:
    """One piece of a scene's script. Beats name each other by id, and nothing names the end."""

    id: str
    """A line's own; for a menu, its first choice's; for `leave`, its transition's."""
    kind: BeatKind
    following: str
    """What comes below it, once it and any blocks under it are over."""
    target: str = ""
    """Where a jump, a call or an empty menu goes, or where a `once` block or a section begins."""
    action: Action | None = None
    route: Callable[[Machine, Variables], str] | None = None
    """For a `run` that branches: where to go on."""
    is_prompt: bool = False
    after: str = ""
    """The line directly above it."""
    section: str = ""
    """The heading that it stands under, if any."""
    timer: str = ""
    """For a `wait`, or a menu that times out: the id of the `after` transition that ends it."""
    choices: list[TransitionRow] | None = None
    task: TaskRow | None = None
    scene: int = 0


@dataclass(eq=False, slots=True)
class EnumRow:
    """A type that holds one of an enum's options, or a set of them."""

    name: str
    ids: list[str]
    names: list[str]
    is_set: bool


@dataclass(eq=False, slots=True)
class VariableRow:
    id: str
    name: str
    type: ValueType
    default: Value
    slot: str = ""
    """Its key among a machine's variables, if that is not its name."""
    minimum: float | None = None
    maximum: float | None = None
    game: bool = False
    setting: bool = False
    constant: str = ""
    """If no script sets it: a stamp that changes when its value may."""
    argument: Callable[[Machine, Variables], Json] | None = None
    """The value that a link gives it."""
    owner: int = 0


@dataclass(eq=False, slots=True)
class VariantRow:
    id: str
    name: str
    values: dict[str, Value] = field(default_factory=dict)
    """By the id of a setting."""


@dataclass(eq=False, slots=True)
class ReadingRow:
    """A variable in which a world keeps one state or output of another character."""

    variable: str
    character: str
    state: str
    """An id. It is empty for an output."""
    output: str


@dataclass(eq=False, slots=True)
class ParameterRow:
    id: str
    name: str
    type: ValueType


@dataclass(eq=False, slots=True)
class Signature:
    """An event or a command."""

    id: str
    name: str
    parameters: list[ParameterRow] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class QueryRow:
    id: str
    name: str
    type: ValueType
    default: Value


@dataclass(eq=False, slots=True)
class Phrase:
    """The words of a line or a choice."""

    id: str
    parts: list[Json]
    """Each is literal text, the index of a value, or a list of one tag of markup."""
    speaker: str | None = None
    speaker_id: str = ""
    keys: list[str] | None = None
    """A permanent name for each value."""
    values: Callable[[Machine, Variables], list[Json]] | None = None
    expression: str | None = None
    tags: list[str] | None = None
    speaker_value: int | None = None
    """The index of the value that names the speaker."""
    runs_on: bool = False
    """Whether its words are kept for a later line, and not said."""
    lead_in: int | None = None
    """The index of the value that stands for the words that were kept."""


@dataclass(eq=False, slots=True)
class RangeRow:
    low: int
    high: int


@dataclass(eq=False, slots=True)
class RelationRow:
    """A test of CLDR's, such as `i % 10 = 2..4`."""

    operand: str
    """n: the number; i: its whole part; v: its places; f: its fraction; t: that without trailing zeros."""
    modulus: int
    """0 for none."""
    is_negated: bool
    ranges: list[RangeRow]


@dataclass(eq=False, slots=True)
class FormRule:
    """A number takes the form if all the relations hold."""

    kind: str
    form: str
    relations: list[RelationRow]


@dataclass(eq=False, slots=True)
class LocaleRow:
    """How a language writes numbers, and chooses the forms of words that go with them."""

    decimal_sign: str
    group_sign: str
    minus_sign: str
    first_group: int
    """The digits in the group that is next to the point."""
    later_groups: int
    rules: list[FormRule] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class DirectionRow:
    id: str
    verb: str
    subject: str | None = None
    """None for `music stop`."""
    attributes: list[str] = field(default_factory=list)
    place: str | None = None


@dataclass(eq=False, slots=True)
class Site:
    """Where something that may fault stands in the chart."""

    element: str
    state: str
    expression: str


@dataclass(eq=False, slots=True)
class Tables:
    key: str
    shape: str
    """Changes when the tree of states does."""
    fingerprint: str = ""
    """Changes when the chart's behaviour or words do."""
    sees_states: bool = False
    """Whether anything that runs in the middle of a microstep asks `active()`."""
    ticks_per_second: int = 0
    """0 if ticks and seconds have nothing to do with each other."""
    tick_length: float = 0.0
    """In microseconds."""
    backs_up: bool = False
    """Whether any state does."""
    states: list[StateRow] = field(default_factory=list)
    by_id: dict[str, StateRow] = field(default_factory=dict)
    by_label: dict[str, StateRow] = field(default_factory=dict)
    """A label is a state's id or, where that is unambiguous, its name."""
    by_path: dict[str, list[StateRow]] = field(default_factory=dict)
    """By name, `Parent/Child`, and so on. Filled when first needed."""
    transitions: list[TransitionRow] = field(default_factory=list)
    transitions_by_id: dict[str, TransitionRow] = field(default_factory=dict)
    lanes: int = 0
    enums: dict[str, EnumRow] = field(default_factory=dict)
    """By type: "Mood" and "set of Mood"."""
    option_names: dict[str, str] = field(default_factory=dict)
    """By id."""
    variables: dict[str, VariableRow] = field(default_factory=dict)
    """By id."""
    namesakes: dict[str, list[VariableRow]] = field(default_factory=dict)
    variants: list[VariantRow] = field(default_factory=list)
    has_settings: bool = False
    readings: list[ReadingRow] = field(default_factory=list)
    events: list[Signature] = field(default_factory=list)
    events_by_name: dict[str, Signature] = field(default_factory=dict)
    queries: dict[str, QueryRow] = field(default_factory=dict)
    commands: dict[str, Signature] = field(default_factory=dict)
    outputs: dict[str, Callable[[Machine, Variables], Json]] = field(default_factory=dict)
    beats: dict[str, Beat] = field(default_factory=dict)
    """By id. A menu is also here under each of its other choices."""
    phrases: dict[str, Phrase] = field(default_factory=dict)
    directions: dict[str, DirectionRow] = field(default_factory=dict)
    languages: dict[str, dict[str, list[Json]]] = field(default_factory=dict)
    """By language, then by the id of a phrase or a speaker, or a `term_key`: its parts."""
    locales: dict[str, LocaleRow] = field(default_factory=dict)
    """By each language whose words need one. The empty name is for the chart's own words."""
    redirects: dict[str, str] = field(default_factory=dict)
    known_events: dict[str, bool] = field(default_factory=dict)
    """The names that a game may send with no warning. With none at all, nothing is reported."""
    former_names: dict[str, str] = field(default_factory=dict)
    """By a name that is always reported, the event's present name."""
    reported: dict[str, bool] = field(default_factory=dict)
    reports: int = 0
    sites: list[Site] = field(default_factory=list)
    configurations: dict[str, Configuration] = field(default_factory=dict)
    """The cache of all that has been worked out about sets of active states."""
    cache_size: int = 0


def add_root(tables: Tables, initial: list[str]) -> None:
    root = StateRow(id="", name="", kind="nested", initial=initial)
    tables.states.append(root)
    tables.by_label[""] = root


def add_state(tables: Tables, parent_label: str, state: StateRow) -> None:
    """States are added in document order."""
    parent = tables.by_label[parent_label]
    state.index = len(tables.states)
    state.last = state.index
    state.ancestors = [parent] + parent.ancestors
    state.path = escaped_name(state) if parent.index == 0 else f"{parent.path}/{escaped_name(state)}"
    for outer in state.ancestors:
        outer.last = state.index
    if is_history(state):
        parent.histories.append(state)
    else:
        shares_lane = len(parent.children) > 0 and parent.kind != "parallel"
        state.lane = parent.children[0].lane if shares_lane else tables.lanes
        tables.lanes = max(tables.lanes, state.lane + 1)
        parent.children.append(state)
    tables.backs_up = tables.backs_up or (state.backs_up is not None and len(state.backs_up) > 0)
    tables.states.append(state)
    tables.by_id[state.id] = state
    tables.by_label[state.id] = state
    if state.name not in tables.by_label:
        tables.by_label[state.name] = state


def add_transition(tables: Tables, source: str, targets: list[str], transition: TransitionRow) -> None:
    """Transitions are added after all the states, in order of priority."""
    transition.index = len(tables.transitions)
    transition.source = tables.by_label[source].index
    transition.targets = labelled(tables, targets)
    if transition.beat is None and transition.kind != "jump":
        tables.by_label[source].transitions.append(transition)
    tables.transitions.append(transition)
    tables.transitions_by_id[transition.id] = transition


def add_scene(tables: Tables, label: str, first: str) -> None:
    state = tables.by_label[label]
    state.scene = SceneRow(
        state=state.index,
        first=first,
        beat_slot=f"beat:{label}",
        resting_slot=f"resting:{label}",
        calls_slot=f"calls:{label}",
        ticket_slot=f"ticket:{label}",
    )


def add_beat(tables: Tables, label: str, beat: Beat) -> None:
    beat.scene = tables.by_label[label].index
    tables.beats[beat.id] = beat
    scene = tables.by_label[label].scene
    if scene is not None and beat.timer != "":
        scene.timed = True
    scene = tables.by_label[label].scene
    if scene is not None and beat.task is not None:
        scene.awaits = True


def add_menu(tables: Tables, label: str, menu: Beat, choices: list[str]) -> None:
    """Menus are added after the transitions."""
    add_beat(tables, label, menu)
    scene = tables.by_label[label].scene
    menu.choices = []
    for id in choices:
        choice = tables.transitions_by_id[id]
        menu.choices.append(choice)
        tables.beats[id] = menu
        if scene is not None:
            scene.live_choices = scene.live_choices or is_live(tables, choice)
            scene.restless = scene.restless or choice.restless


def is_live(tables: Tables, choice: TransitionRow) -> bool:
    """Whether offering it depends on any value."""
    return choice.guard is not None or tables.phrases[choice.id].values is not None


def add_enum(tables: Tables, name: str, ids: list[str], names: list[str]) -> None:
    tables.enums[name] = EnumRow(name, ids, names, False)
    tables.enums[f"set of {name}"] = EnumRow(name, ids, names, True)
    for index in range(len(ids)):
        tables.option_names[ids[index]] = names[index]


def add_locale(tables: Tables, language: str, locale: LocaleRow) -> None:
    tables.locales[language] = locale


def add_form_rule(tables: Tables, language: str, rule: FormRule) -> None:
    tables.locales[language].rules.append(rule)


def add_variable(tables: Tables, owner: str, variable: VariableRow) -> None:
    if variable.slot == "":
        variable.slot = variable.name
    variable.owner = tables.by_label[owner].index
    tables.by_label[owner].variables.append(variable)
    tables.variables[variable.id] = variable
    tables.has_settings = tables.has_settings or variable.setting
    tables.namesakes[variable.name] = tables.namesakes.get(variable.name, []) + [variable]


def add_variant(tables: Tables, variant: VariantRow) -> None:
    tables.variants.append(variant)


def add_reading(tables: Tables, variable: str, character: str, state: str, output: str) -> None:
    tables.readings.append(ReadingRow(variable, character, state, output))


def add_event(tables: Tables, event: Signature) -> None:
    tables.events.append(event)
    tables.events_by_name[event.name] = event


def add_query(tables: Tables, query: QueryRow) -> None:
    tables.queries[query.name] = query


def add_command(tables: Tables, signature: Signature) -> None:
    tables.commands[signature.name] = signature


def add_phrase(tables: Tables, phrase: Phrase) -> None:
    tables.phrases[phrase.id] = phrase


def add_direction(tables: Tables, direction: DirectionRow) -> None:
    tables.directions[direction.id] = direction


def direction_words(direction: DirectionRow) -> list[str]:
    """Those after its verb, as they were written."""
    words = ["stop" if direction.subject is None else direction.subject] + direction.attributes
    return words if direction.place is None else words + ["at", direction.place]


def add_output(tables: Tables, name: str, expression: Callable[[Machine, Variables], Json]) -> None:
    tables.outputs[name] = expression


def add_site(tables: Tables, element: str, state: str, expression: str) -> None:
    tables.sites.append(Site(element, state, expression))


def labelled(tables: Tables, labels: list[str]) -> list[StateRow]:
    states: list[StateRow] = []
    for label in labels:
        states.append(tables.by_label[label])
    return states


def in_document_order(tables: Tables, indexes: dict[int, bool]) -> list[StateRow]:
    states: list[StateRow] = []
    for index in sorted(indexes):
        states.append(tables.states[index])
    return states


def escaped_name(state: StateRow) -> str:
    return "\\/".join(split(state.name, "/"))


def entry_time_index(tables: Tables, state: StateRow) -> int:
    """Where a machine's tallies hold the time at which this active state was entered."""
    # The root needs no count of visits, so the first lane has its place.
    return 0 if state.lane == 0 else len(tables.states) + state.lane - 1


def is_history(state: StateRow) -> bool:
    return state.kind == "history" or state.kind == "deep_history"


def is_inside(state: StateRow, outer: StateRow) -> bool:
    return outer.index < state.index <= outer.last


def transitions_of(states: list[StateRow], kind: TransitionKind) -> list[TransitionRow]:
    found: list[TransitionRow] = []
    for state in states:
        for transition in state.transitions:
            if transition.kind == kind:
                found.append(transition)
    return found


def rolls_of(transitions: list[TransitionRow]) -> list[str]:
    slots: list[str] = []
    for transition in transitions:
        slots.extend(transition.rolls)
    return slots
