"""Carries out a plan."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.actions import raise_event
from model.engine.core.clock import present_time
from model.engine.core.dice import roll
from model.engine.core.dispatch import done_event
from model.engine.core.entry import recalled_states
from model.engine.core.machine import NO_FIELDS, Memory
from model.engine.core.pauses import pause_of, pause_states, resume_elapsed, resume_scene_timer, resume_timer
from model.engine.core.scenes import go_to_beat, resume_scene, scenes_have_ended, start_scene
from model.engine.core.tasks import restart_stalled_tasks, stop_task
from model.engine.core.timers import cancel_timer, cancel_timers, delay_of, start_timer, timer_in_scene
from model.engine.core.variants import mark_used
from model.engine.primitives import whole

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.plans import Operation, Plan
    from model.engine.core.tables import StateRow


def carry_out(m: Machine, plan: Plan) -> None:
    """The machine's variables must be the step's own copy."""
    for operation in plan.operations:
        if m.failure is not None:
            return
        if operation.action is not None:
            operation.action(m, m.variables)
        else:
            _perform(m, operation)
    m.configuration = plan.target


def _perform(m: Machine, operation: Operation) -> None:
    kind = operation.kind
    state = operation.state
    pause = None if operation.history is None else pause_of(m, operation.history)
    if operation.configuration is not None:
        m.configuration = operation.configuration
    elif kind == "cancel timers":
        cancel_timers(m, state)
    elif kind == "start timers":
        for transition in state.transitions:
            if transition.kind == "after" and pause is not None:
                resume_timer(m, transition, pause)
            elif transition.kind == "after":
                start_timer(m, transition, delay_of(m, transition))
    elif kind == "arrive" and operation.slots is not None:
        _arrive(m, state, operation.slots)
        if pause is not None:
            resume_elapsed(m, state, pause)
    elif kind == "forget" and operation.slots is not None:
        for slot in operation.slots:
            m.variables.pop(slot, None)
        _forget_assignments(m, state)
    elif operation.memory is not None:
        m.history = m.history.copy()
        m.history[state.index] = operation.memory
    elif kind == "mark used":
        mark_used(m, operation.id)
    elif kind == "raise done" and scenes_have_ended(m, state):
        raise_event(m, done_event(state), NO_FIELDS)
    elif kind == "go to beat" and state.scene is not None:
        go_to_beat(m, state.scene, operation.id)
        if state.scene.timed:
            cancel_timer(m, timer_in_scene(m, state.scene))
    elif kind == "start scene" and state.scene is not None:
        start_scene(m, state.scene)
    elif kind == "resume scene" and state.scene is not None:
        resume_scene(m, state.scene)
        if pause is not None:
            resume_scene_timer(m, state, pause)
    elif kind == "pause" and operation.slots is not None:
        # The operation before it has made this step's own copy of the histories.
        memory = m.history[state.index]
        paused = pause_states(m, recalled_states(state, memory.states), operation.slots)
        m.history[state.index] = Memory(memory.states, memory.key, paused)
    elif kind == "stop task" and state.scene is not None:
        stop_task(m, state.scene)
    elif kind == "restart tasks":
        restart_stalled_tasks(m)
    elif kind == "finish":
        m.timers = []
        m.raised = None


def _arrive(m: Machine, state: StateRow, rolls: list[str]) -> None:
    v = m.variables
    _forget_assignments(m, state)
    for variable in state.variables:
        v[variable.slot] = variable.default
    if state.visits_slot != "":
        v[state.visits_slot] = whole(v.get(state.visits_slot, 0)) + 1
    if state.since_slot != "":
        v[state.since_slot] = m.now
    if state.seconds_slot != "":
        v[state.seconds_slot] = present_time(m)
    for slot in rolls:
        v[slot] = roll(m)


def _forget_assignments(m: Machine, state: StateRow) -> None:
    for variable in state.variables:
        if variable.id in m.assigned:
            m.assigned = m.assigned.copy()
            m.assigned.pop(variable.id, None)
