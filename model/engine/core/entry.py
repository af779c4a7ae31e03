"""Which states a transition enters: appendix D of the W3C SCXML recommendation."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from model.engine.core.tables import is_history, is_inside, labelled

if TYPE_CHECKING:
    from model.engine.core.machine import Memory
    from model.engine.core.tables import StateRow, Tables, TransitionRow


@dataclass(eq=False, slots=True)
class EntrySet:
    """The states that one microstep enters, as they are found. Each map is keyed by a state's index."""

    tables: Tables
    history: dict[int, Memory]
    states: dict[int, bool] = field(default_factory=dict)
    covered: dict[int, bool] = field(default_factory=dict)
    """These, or something inside them, will be entered."""
    started: dict[int, bool] = field(default_factory=dict)
    """These are entered at their initial state."""
    defaults: dict[int, TransitionRow] = field(default_factory=dict)
    """The transition out of an empty history, by the history's parent."""
    recalled: dict[int, bool] = field(default_factory=dict)
    """These are entered because a deep history remembers them."""
    resumed: dict[int, StateRow] = field(default_factory=dict)
    """These are entered by way of a history that keeps timers, which is given."""
    consulted: dict[int, bool] = field(default_factory=dict)
    """The histories on which the result depends."""


def initial_states(tables: Tables, state: StateRow) -> list[StateRow]:
    return state.children if state.kind == "parallel" else labelled(tables, state.initial)


def _effective_targets(entry: EntrySet, targets: list[StateRow]) -> list[StateRow]:
    """The targets, with each history replaced by what it stands for."""
    found: list[StateRow] = []
    for target in targets:
        if is_history(target):
            found.extend(_recall(entry, target))
        else:
            found.append(target)
    return found


def _recall(entry: EntrySet, history: StateRow) -> list[StateRow]:
    entry.consulted[history.index] = True
    memory = entry.history.get(history.index)
    parent = history.ancestors[0]
    if memory is not None:
        for state in memory.states:
            entry.recalled[state.index] = history.kind == "deep_history"
        if history.keeps_timers:
            for state in recalled_states(history, memory.states):
                entry.resumed[state.index] = history
        return memory.states
    if history.transitions:
        entry.defaults[parent.index] = history.transitions[0]
        return _effective_targets(entry, history.transitions[0].targets)
    entry.started[parent.index] = True
    return _effective_targets(entry, initial_states(entry.tables, parent))


def recalled_states(history: StateRow, remembered: list[StateRow]) -> list[StateRow]:
    """The history's parent, what it remembers, and all that lies between."""
    states: list[StateRow] = []
    for innermost in remembered:
        for state in [innermost] + innermost.ancestors:
            if state.index >= history.ancestors[0].index and state not in states:
                states.append(state)
    return states


def domain_of(entry: EntrySet, transition: TransitionRow) -> StateRow:
    """The state whose contents a transition with targets replaces."""
    source = entry.tables.states[transition.source]
    if transition.is_local:
        return source
    targets = _effective_targets(entry, transition.targets)
    for outer in source.ancestors:
        holds_all = outer.kind == "nested"
        for target in targets:
            holds_all = holds_all and is_inside(target, outer)
        if holds_all:
            return outer
    return entry.tables.states[0]


def add_to_entry(entry: EntrySet, targets: list[StateRow], domain: StateRow) -> None:
    """Adds the targets, the states between them and the domain, and all that these imply."""
    effective = _effective_targets(entry, targets)
    passed = {domain.index: True}
    for target in effective:
        for state in [target] + target.ancestors:
            entry.covered[state.index] = True
            if is_inside(state, domain):
                entry.states[state.index] = True
                passed[state.index] = True
    for index in sorted(passed):
        if entry.tables.states[index].kind == "parallel":
            _add_other_regions(entry, entry.tables.states[index])
    for target in effective:
        if target.kind == "nested":
            _add_initial_states(entry, target)


def _add_other_regions(entry: EntrySet, parallel: StateRow) -> None:
    for region in parallel.children:
        if region.index not in entry.covered:
            entry.states[region.index] = True
            _add_initial_states(entry, region)


def _add_initial_states(entry: EntrySet, state: StateRow) -> None:
    if state.children:
        entry.started[state.index] = True
        add_to_entry(entry, initial_states(entry.tables, state), state)
