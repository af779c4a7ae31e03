"""Sets of active states. What is worked out about one is kept, in a bounded cache that characters share.

Full tables cannot be made ahead: a parallel chart of 500 states has about 10^13 configurations.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from model.engine.core.tables import in_document_order, is_inside, is_live, rolls_of, transitions_of

if TYPE_CHECKING:
    from model.engine.core.dispatch import Dispatch
    from model.engine.core.fast_paths import Frame, Shortcut
    from model.engine.core.machine import Action
    from model.engine.core.plans import Plan
    from model.engine.core.tables import SceneRow, StateRow, Tables, TransitionRow

CACHE_LIMIT: int = 500000


@dataclass(eq=False, slots=True)
class Configuration:
    key: str
    active: dict[int, bool]
    states: list[StateRow]
    leaves: list[StateRow] = field(default_factory=list)
    finished: bool = False
    during: list[Action] = field(default_factory=list)
    """Outermost first."""
    always: list[TransitionRow] = field(default_factory=list)
    choices: list[TransitionRow] = field(default_factory=list)
    """Inner states' first, so that a parent's "Goodbye" ends the menu."""
    scenes: list[SceneRow] = field(default_factory=list)
    rolls: list[str] = field(default_factory=list)
    """The slots of the dice that are rolled again at each tick."""
    live_choices: bool = False
    """Whether the menu depends on any value."""
    idle: bool = False
    """Whether a tick has nothing to do but fire timers."""
    restless: bool = False
    """Whether a tick may do something even though the one before did nothing."""
    events: dict[str, Dispatch] = field(default_factory=dict)
    causes: dict[int, Dispatch] = field(default_factory=dict)
    plans: dict[str, list[Plan]] = field(default_factory=dict)
    shortcuts: dict[str, Shortcut] = field(default_factory=dict)
    """For the events that have been sent here, and can take the quick way."""
    was_ticked: bool = False
    frame: Frame | None = None
    """Set by the first tick, if later ones can take the quick way."""


def key_of(states: list[StateRow]) -> str:
    indexes: list[str] = []
    for state in states:
        indexes.append(f"{state.index},")
    return "".join(indexes)


def configuration_of(tables: Tables, active: dict[int, bool]) -> Configuration:
    states = in_document_order(tables, active)
    key = key_of(states)
    found = tables.configurations.get(key)
    if found is None:
        spend_cache(tables, len(states))
        found = Configuration(key=key, active=active.copy(), states=states)
        _describe_configuration(tables, found)
        tables.configurations[key] = found
    return found


def shut_down_configuration(tables: Tables) -> Configuration:
    """A character that has been shut down is finished, and in no state."""
    return cached_twin(tables, Configuration(key="shut down", active={}, states=[], finished=True, idle=True))


def cached_twin(tables: Tables, configuration: Configuration) -> Configuration:
    """A configuration that outlived a full cache joins the new one, so that it is emptied next time too."""
    twin = tables.configurations.get(configuration.key)
    if twin is None:
        tables.configurations[configuration.key] = configuration
        return configuration
    return twin


def spend_cache(tables: Tables, amount: int) -> None:
    tables.cache_size += amount + 10
    if tables.cache_size > CACHE_LIMIT:
        full = tables.configurations
        tables.configurations = {}
        tables.cache_size = 0
        for key in sorted(full):
            full[key].events = {}
            full[key].causes = {}
            full[key].plans = {}
            full[key].shortcuts = {}


def needs_settling(configuration: Configuration) -> bool:
    """Whether a step that ends in it may have more to do: always-transitions, scenes or a menu."""
    return len(configuration.always) + len(configuration.choices) + len(configuration.scenes) > 0


def _describe_configuration(tables: Tables, configuration: Configuration) -> None:
    for state in configuration.states:
        if not state.children:
            configuration.leaves.append(state)
        if state.kind == "final" and state.ancestors[0].index == 0:
            configuration.finished = True
    if not configuration.finished:
        for state in outermost_first(configuration.states):
            if state.during is not None:
                configuration.during.append(state.during)
        configuration.always = transitions_of(configuration.states, "always")
        configuration.choices = transitions_of(_children_first(configuration.states), "choice")
    configuration.rolls = rolls_of(configuration.always)
    for choice in configuration.choices:
        configuration.live_choices = configuration.live_choices or is_live(tables, choice)
    configuration.restless = len(configuration.during) > 0
    for leaf in configuration.leaves:
        if leaf.scene is not None:
            configuration.scenes.append(leaf.scene)
            configuration.live_choices = configuration.live_choices or leaf.scene.live_choices
            configuration.restless = configuration.restless or leaf.scene.restless
    configuration.idle = not (configuration.always or configuration.during or configuration.live_choices)
    for transition in configuration.always + configuration.choices:
        configuration.restless = configuration.restless or transition.restless


def outermost_first(states: list[StateRow]) -> list[StateRow]:
    """By depth, and at one depth in document order."""
    levels: list[list[StateRow]] = []
    for state in states:
        if len(levels) < len(state.ancestors):
            levels.append([])
        levels[len(state.ancestors) - 1].append(state)
    ordered: list[StateRow] = []
    for level in levels:
        ordered.extend(level)
    return ordered


def _children_first(states: list[StateRow]) -> list[StateRow]:
    """Post-order, from document order."""
    ordered: list[StateRow] = []
    unfinished: list[StateRow] = []
    for state in states:
        while unfinished and not is_inside(state, unfinished[-1]):
            ordered.append(unfinished.pop(len(unfinished) - 1))
        unfinished.append(state)
    return ordered + unfinished[::-1]
