"""Works out a microstep the first time that it happens, as a list of operations."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from model.engine.core.configurations import (
    configuration_of,
    key_of,
    needs_settling,
    shut_down_configuration,
    spend_cache,
)
from model.engine.core.entry import EntrySet, add_to_entry, domain_of
from model.engine.core.machine import Memory
from model.engine.core.tables import in_document_order, is_inside, rolls_of, transitions_of

if TYPE_CHECKING:
    from model.engine.core.configurations import Configuration
    from model.engine.core.machine import Action
    from model.engine.core.tables import StateRow, Tables, TransitionRow

OperationKind = Literal[
    "pause",
    "run", "set configuration", "record history", "cancel timers", "mark used", "arrive", "start timers",
    "raise done", "finish", "forget", "start scene", "resume scene", "go to beat",
    "stop task", "restart tasks",
]  # fmt: skip

_PLANS_KEPT: int = 16


@dataclass(eq=False, slots=True)
class Operation:
    kind: OperationKind
    state: StateRow
    action: Action | None = None
    atomic: bool = False
    configuration: Configuration | None = None
    memory: Memory | None = None
    id: str = ""
    slots: list[str] | None = None
    history: StateRow | None = None
    """The one whose pause is resumed."""


@dataclass(eq=False, slots=True)
class Plan:
    """One microstep."""

    target: Configuration
    operations: list[Operation] = field(default_factory=list)
    unsettled: bool = False
    """Whether always-transitions must be tried afterwards, or the menu changed."""
    exits: list[StateRow] = field(default_factory=list)
    transitions: list[TransitionRow] = field(default_factory=list)
    entries: list[StateRow] = field(default_factory=list)
    defaults: list[TransitionRow] = field(default_factory=list)
    """The transitions out of empty histories that it follows."""
    histories: list[int] = field(default_factory=list)
    """The histories that it depends on."""
    remembered: str = ""
    """What they held."""


def plan_for(
    tables: Tables, configuration: Configuration, enabled: list[TransitionRow], history: dict[int, Memory]
) -> Plan:
    key = ""
    for transition in enabled:
        key = f"{key}{transition.index},"
    known = configuration.plans.get(key, [])
    for each in known:
        if each.remembered == _remembered(history, each.histories):
            return each
    plan = _plan_transitions(tables, configuration, enabled, history)
    spend_cache(tables, len(plan.operations) + len(plan.exits) + len(plan.entries))
    if tables.configurations.get(configuration.key) is configuration:
        configuration.plans[key] = [plan] + known[: min(len(known), _PLANS_KEPT - 1)]
    return plan


def plan_entry(tables: Tables, targets: list[StateRow]) -> Plan:
    """The first microstep of a character's life."""
    entry = EntrySet(tables=tables, history={})
    add_to_entry(entry, targets, tables.states[0])
    plan = Plan(target=configuration_of(tables, {}))
    _add_operations(plan, entry)
    return plan


def plan_shutdown(tables: Tables, configuration: Configuration) -> Plan:
    """The last microstep of a character's life, if the game ends it."""
    plan = Plan(target=configuration, exits=configuration.states[::-1])
    _add_operations(plan, EntrySet(tables=tables, history={}))
    plan.operations.append(Operation(kind="finish", state=tables.states[0]))
    plan.target = shut_down_configuration(tables)
    return plan


def plan_restart(tables: Tables, configuration: Configuration) -> Plan:
    """Starts the stalled tasks again."""
    restart = Operation(kind="restart tasks", state=tables.states[0])
    return Plan(target=configuration, operations=[restart], unsettled=True)


def _remembered(history: dict[int, Memory], histories: list[int]) -> str:
    key = ""
    for index in histories:
        key = key + (history[index].key if index in history else "") + ";"
    return key


def _plan_transitions(
    tables: Tables, configuration: Configuration, enabled: list[TransitionRow], history: dict[int, Memory]
) -> Plan:
    before = EntrySet(tables=tables, history=history)
    exit_sets: dict[int, list[StateRow]] = {}
    for transition in enabled:
        exit_sets[transition.index] = _exit_set(before, configuration, transition)
    plan = Plan(target=configuration, transitions=_without_conflicts(tables, enabled, exit_sets))
    leaving: dict[int, bool] = {}
    for transition in plan.transitions:
        for state in exit_sets[transition.index]:
            leaving[state.index] = True
    plan.exits = in_document_order(tables, leaving)[::-1]
    # Histories are recorded on the way out, so the way in sees the new memories.
    entry = EntrySet(tables=tables, history=history.copy(), consulted=before.consulted)
    for state in plan.exits:
        for recorder in state.histories:
            memory = _memory_for(configuration, recorder)
            entry.history[recorder.index] = memory
            plan.operations.append(Operation(kind="record history", state=recorder, memory=memory))
            if recorder.keeps_timers:
                plan.operations.append(
                    Operation(kind="pause", state=recorder, slots=_ids_of(plan.transitions))
                )
    for transition in plan.transitions:
        if transition.targets:
            add_to_entry(entry, transition.targets, domain_of(before, transition))
    _add_operations(plan, entry)
    plan.histories = sorted(entry.consulted)
    plan.remembered = _remembered(history, plan.histories)
    return plan


def _ids_of(transitions: list[TransitionRow]) -> list[str]:
    ids: list[str] = []
    for transition in transitions:
        ids.append(transition.id)
    return ids


def _exit_set(entry: EntrySet, configuration: Configuration, transition: TransitionRow) -> list[StateRow]:
    states: list[StateRow] = []
    if transition.targets:
        domain = domain_of(entry, transition)
        for state in configuration.states:
            if domain.index < state.index <= domain.last:
                states.append(state)
    return states


def _without_conflicts(
    tables: Tables, enabled: list[TransitionRow], exit_sets: dict[int, list[StateRow]]
) -> list[TransitionRow]:
    """Of two transitions that leave the same state, the inner one wins, or else the earlier one."""
    claims: dict[int, TransitionRow] = {}
    winners: dict[int, bool] = {}
    for transition in enabled:
        rivals: dict[int, bool] = {}
        wins = True
        for state in exit_sets[transition.index]:
            rival = claims.get(state.index)
            if rival is not None:
                rivals[rival.index] = True
                wins = wins and is_inside(tables.states[transition.source], tables.states[rival.source])
        if wins:
            for index in sorted(rivals):
                winners.pop(index, None)
                for state in exit_sets[index]:
                    claims.pop(state.index, None)
            winners[transition.index] = True
            for state in exit_sets[transition.index]:
                claims[state.index] = transition
    kept: list[TransitionRow] = []
    for transition in enabled:
        if transition.index in winners:
            kept.append(transition)
    return kept


def _memory_for(configuration: Configuration, history: StateRow) -> Memory:
    parent = history.ancestors[0]
    states: list[StateRow] = []
    for state in configuration.leaves if history.kind == "deep_history" else parent.children:
        if is_inside(state, parent) and state.index in configuration.active:
            states.append(state)
    return Memory(states, key_of(states))


def _add_operations(plan: Plan, entry: EntrySet) -> None:
    """Exits innermost first, then the transitions' actions, then entries outermost first.

    The plan's target is the configuration that it starts from, and becomes the one that it ends in.
    """
    tables = entry.tables
    had_choices = len(plan.target.choices) + len(plan.target.scenes) > 0
    active = plan.target.active.copy()
    for state in plan.exits:
        _append(plan, tables, active, _exit_operations(state))
        active.pop(state.index, None)
    for transition in plan.transitions:
        _append(plan, tables, active, _transition_operations(tables, transition))
    plan.entries = in_document_order(tables, entry.states)
    for state in plan.entries:
        active[state.index] = True
        _append(plan, tables, active, _entry_operations(state, entry, active))
        if state.index in entry.defaults:
            plan.defaults.append(entry.defaults[state.index])
    # Last, because a transition's actions may still read the variables of the state that it left.
    for state in plan.exits:
        slots = _slots_of(state)
        if slots and state.index not in active:
            plan.operations.append(Operation(kind="forget", state=state, slots=slots))
    plan.target = configuration_of(tables, active)
    plan.unsettled = had_choices or needs_settling(plan.target)


def _append(plan: Plan, tables: Tables, active: dict[int, bool], operations: list[Operation]) -> None:
    if operations and tables.sees_states:
        partway = configuration_of(tables, active)
        plan.operations.append(
            Operation(kind="set configuration", state=tables.states[0], configuration=partway)
        )
    plan.operations.extend(operations)


def _running(state: StateRow, action: Action | None, atomic: bool) -> list[Operation]:
    if action is None:
        return []
    return [Operation(kind="run", state=state, action=action, atomic=atomic)]


def _exit_operations(state: StateRow) -> list[Operation]:
    operations = _running(state, state.exit, state.atomic)
    if state.scene is not None and state.scene.awaits:
        operations.insert(0, Operation(kind="stop task", state=state))
    if transitions_of([state], "after") or (state.scene is not None and state.scene.timed):
        operations.append(Operation(kind="cancel timers", state=state))
    return operations


def _transition_operations(tables: Tables, transition: TransitionRow) -> list[Operation]:
    source = tables.states[transition.source]
    operations = _running(source, transition.actions, transition.atomic)
    if transition.kind == "choice":
        operations.insert(0, Operation(kind="mark used", state=source, id=transition.id))
    if transition.beat is not None:
        operations.append(Operation(kind="go to beat", state=source, id=transition.beat))
    return operations


def _entry_operations(state: StateRow, entry: EntrySet, active: dict[int, bool]) -> list[Operation]:
    operations = _running(state, state.enter, state.atomic)
    rolls = rolls_of(transitions_of([state], "always"))
    history = entry.resumed.get(state.index)
    if (
        state.variables
        or rolls
        or state.visits_slot != ""
        or state.since_slot != ""
        or state.seconds_slot != ""
    ):
        operations.insert(0, Operation(kind="arrive", state=state, slots=rolls, history=history))
    if transitions_of([state], "after"):
        operations.append(Operation(kind="start timers", state=state, history=history))
    if state.scene is not None:
        resumes = entry.recalled.get(state.index, False)
        operations.append(
            Operation(kind="resume scene" if resumes else "start scene", state=state, history=history)
        )
    if state.index in entry.started:
        operations.extend(_running(state, state.start, False))
    if state.index in entry.defaults:
        operations.extend(_running(state, entry.defaults[state.index].actions, False))
    if state.kind == "final" and state.ancestors[0].index == 0:
        operations.extend(_running(state, state.exit, False))
        operations.append(Operation(kind="finish", state=state))
    elif state.kind == "final":
        for outer in completed_by(state, active):
            operations.append(Operation(kind="raise done", state=outer))
    return operations


def completed_by(ending: StateRow, active: dict[int, bool]) -> list[StateRow]:
    """A final state's parent, or a scene; and each parallel state around it whose regions may all be done."""
    completed = [ending.ancestors[0] if ending.scene is None else ending]
    for outer in completed[0].ancestors:
        if outer.kind != "parallel" or not is_done(outer, active):
            break
        completed.append(outer)
    return completed


def is_done(state: StateRow, active: dict[int, bool]) -> bool:
    """A scene counts as done here. Ask `scenes_have_ended` too."""
    if state.scene is not None:
        return state.index in active
    for child in state.children:
        if state.kind == "parallel" and not is_done(child, active):
            return False
        if child.kind == "final" and child.index in active:
            return True
    return state.kind == "parallel"


def _slots_of(state: StateRow) -> list[str]:
    """Those that last only while it is active."""
    slots = rolls_of(state.transitions)
    for variable in state.variables:
        slots.append(variable.slot)
    if state.since_slot != "":
        slots.append(state.since_slot)
    if state.seconds_slot != "":
        slots.append(state.seconds_slot)
    return slots
