"""Runs a step in full: to completion, and all or nothing. Its effects wait to be delivered."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.beats import moving_scene, play_beat
from model.engine.core.dispatch import ALWAYS, dispatch_cause, dispatch_event, select
from model.engine.core.failures import fail, host_failed, present_site
from model.engine.core.host import undo_effects
from model.engine.core.machine import NO_FIELDS, PendingEffect, add_effect, checkpoint, rewind, watch_timers
from model.engine.core.menus import leave_empty_menus, update_menu
from model.engine.core.operations import carry_out
from model.engine.core.scene_timers import update_scene_timers
from model.engine.core.scenes import can_continue, continue_after_commands
from model.engine.core.tables import Site, entry_time_index

if TYPE_CHECKING:
    from model.engine.core.dispatch import Dispatch
    from model.engine.core.machine import Fields, Listener, Machine, Observers, Tap
    from model.engine.core.plans import Plan

MOST_MICROSTEPS: int = 10000


def run_step(m: Machine, dispatch: Dispatch, fields: Fields) -> bool:
    """False if nothing took the cause, or if the step failed and was undone. The caller reports that."""
    if dispatch.first is None and not dispatch.chains:
        return False
    before = checkpoint(m)
    plans: list[Plan] = []
    m.fields = fields
    m.busy = True
    try:
        _run_to_completion(m, dispatch, plans)
    except BaseException as thrown:
        host_failed(m, thrown)
    m.busy = False
    m.fields = NO_FIELDS
    if m.observers is not None and m.observers.tracer is not None:
        m.observers.tracer.on_step_end(m)
    if m.failure is not None:
        rewind(m, before)
        m.raised = None
        if m.backup:
            m.backup = {}
        undo_effects(m)
        return False
    if m.timers is not before.timers:
        watch_timers(m)
    for plan in plans:
        for state in plan.entries:
            m.tallies[state.index] += 1
            m.tallies[entry_time_index(m.tables, state)] = m.now
    if m.observers is not None and m.observers.tap is not None:
        _tell_tap(m, m.observers.tap, plans)
    return len(plans) > 0


def _tell_tap(m: Machine, tap: Tap, plans: list[Plan]) -> None:
    for plan in plans:
        for transition in plan.transitions:
            tap.on_use(m, "transition", transition.id)
        for state in plan.entries:
            tap.on_use(m, "entry", state.id)


def _run_to_completion(m: Machine, dispatch: Dispatch, plans: list[Plan]) -> None:
    """Adds each microstep to `plans`."""
    plan = select(m, dispatch)
    if plan is None or m.failure is not None:
        return
    m.variables = m.variables.copy()
    _run_microstep(m, dispatch, plan, plans)
    # What `during` actions change is left for the next step to notice.
    moved = dispatch.cause != "during" and dispatch.cause != "menu"
    if dispatch.cause == "menu" and can_continue(m):
        moved = continue_after_commands(m)
    if plan.unsettled or m.raised is not None:
        _settle(m, moved, plans)


def _run_microstep(m: Machine, dispatch: Dispatch, plan: Plan, plans: list[Plan]) -> None:
    carry_out(m, plan)
    plans.append(plan)
    if m.observers is not None and m.failure is None:
        _tell_observers(m, m.observers, dispatch, plan)


def _settle(m: Machine, moved: bool, plans: list[Plan]) -> None:
    """Takes always-transitions while there are any, then a raised event, then a beat, until none is left."""
    for _count in range(MOST_MICROSTEPS):
        if m.failure is not None:
            return
        dispatch: Dispatch | None = None
        plan: Plan | None = None
        if moved and m.configuration.always:
            dispatch = dispatch_cause(m.tables, m.configuration, ALWAYS)
            plan = select(m, dispatch)
        if plan is None and m.failure is None:
            dispatch = _next_cause(m)
            if dispatch is not None:
                plan = select(m, dispatch)
            else:
                update_menu(m, moved)
                if not leave_empty_menus(m):
                    if m.configuration.scenes and m.failure is None:
                        update_scene_timers(m)
                    return
        if dispatch is not None and plan is not None:
            _run_microstep(m, dispatch, plan, plans)
            moved = True
    site = present_site(m, "->")
    if plans[-1].transitions:
        culprit = plans[-1].transitions[0]
        site = Site(culprit.id, m.tables.states[culprit.source].path, culprit.name)
    fail(m, "unsettled", "the step never settles (10,000 microsteps)", site)


def _next_cause(m: Machine) -> Dispatch | None:
    if m.raised is not None and len(m.raised) > 0:
        event = m.raised.pop(0)
        m.fields = event.fields
        return dispatch_event(m.tables, m.configuration, event.name)
    m.raised = None
    scene = moving_scene(m)
    return None if scene is None else play_beat(m, scene)


def _tell_observers(m: Machine, observers: Observers, dispatch: Dispatch, plan: Plan) -> None:
    for listener in observers.listeners:
        _queue_changes(m, listener, plan)
    if observers.tracer is not None:
        observers.tracer.on_microstep(m, dispatch, plan)


def _queue_changes(m: Machine, listener: Listener, plan: Plan) -> None:
    for state in plan.exits:
        add_effect(m, PendingEffect(kind="exit", name=state.name, id=state.id, listener=listener))
    for each in plan.transitions:
        add_effect(m, PendingEffect(kind="transition", name=each.name, id=each.id, listener=listener))
    for state in plan.entries:
        add_effect(m, PendingEffect(kind="entry", name=state.name, id=state.id, listener=listener))
