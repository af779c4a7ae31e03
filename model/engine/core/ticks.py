"""Runs one tick.

Most ticks of a busy character only ask a few guards and run its `during` actions. Those take a quick way,
which copies nothing: each action backs up the variables that it changes, in case it has to be undone.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.delivery import deliver_effects
from model.engine.core.dice import roll
from model.engine.core.dispatch import ALWAYS, DURING, MENU, Dispatch, dispatch_cause, dispatch_event, planned
from model.engine.core.failures import host_failed
from model.engine.core.fast_paths import frame_for
from model.engine.core.host import undo_effects
from model.engine.core.machine import NO_FIELDS, STALLED, checkpoint, rewind, watch_timers
from model.engine.core.plans import plan_restart
from model.engine.core.stepping import run_step
from model.engine.core.timers import cancel_timer

if TYPE_CHECKING:
    from model.engine.core.fast_paths import Frame
    from model.engine.core.machine import Checkpoint, Fields, Machine, Timer


@dataclass(eq=False, slots=True)
class TickProgress:
    """A tick is several steps. A failure undoes all since the last of them that did something."""

    settled: Checkpoint
    moved: bool


def run_frames(m: Machine, frame: Frame | None, lead: float) -> None:
    """A quick tick, once the clock has moved on from `lead`. If the caller has more to do, there are effects.

    Exports copy it into their callers, so it has no `return`.
    """
    v = m.variables
    dice = m.dice
    m.busy = True
    while frame is not None:
        guard = frame.guard
        if guard is not None:
            holds = False
            if frame.asks_host:
                try:
                    holds = guard(m, v)
                except BaseException as thrown:
                    host_failed(m, thrown)
            else:
                holds = guard(m, v)
            if holds or m.failure is not None:
                _leave_quick_tick(m, frame, dice, lead)
                break
        during = frame.during
        if during is not None:
            try:
                during(m, v)
            except BaseException as thrown:
                host_failed(m, thrown)
            if m.failure is not None:
                _leave_quick_tick(m, frame, dice, lead)
                break
        frame = frame.following
    m.busy = False


def _leave_quick_tick(m: Machine, last: Frame, dice: int, lead: float) -> None:
    """A script failed, so the tick is undone; or the guard of `last` held, so the tick goes on in full."""
    m.busy = False
    progress = TickProgress(checkpoint(m), False)
    progress.settled.now -= 1
    progress.settled.lead = lead
    progress.settled.dice = dice
    if m.failure is None:
        verdicts = {last.transition: True}
        frame = m.configuration.frame
        while frame is not None and frame is not last:
            verdicts[frame.transition] = False
            frame = frame.following
        chains = dispatch_cause(m.tables, m.configuration, ALWAYS).chains
        _step_in_tick(m, progress, Dispatch(cause="always", chains=chains, verdicts=verdicts), NO_FIELDS)
        _end_tick(m, progress)
    else:
        _restore_backup(m)
        rewind(m, progress.settled)
        undo_effects(m)
    if m.effects is None:
        m.effects = []


def _restore_backup(m: Machine) -> None:
    for state in m.configuration.states:
        if state.backs_up is not None and m.backup.get(backup_stamp(state.id)) == m.now:
            for slot in state.backs_up:
                m.variables[slot] = m.backup[slot]
    m.backup = {}


def backup_stamp(state: str) -> str:
    """The slot of the backup in which a state's `during` notes the time."""
    return f"during:{state}"


def tick_once(m: Machine) -> bool:
    """Leaves the clock of seconds at the tick. False if no transition can have been taken."""
    lead = m.lead
    if m.configuration.frame is None or m.now + 1 >= m.quick_until:
        moved = _tick_in_full(m)
        if not m.configuration.was_ticked:
            m.configuration.was_ticked = True
            m.configuration.frame = frame_for(m.tables, m.configuration)
        return moved
    _move_to_next_tick(m)
    run_frames(m, m.configuration.frame, lead)
    eventful = m.effects is not None
    deliver_effects(m)
    return eventful


def _move_to_next_tick(m: Machine) -> None:
    m.now += 1
    if m.tables.ticks_per_second > 0:
        m.lead = 0.0


def _tick_in_full(m: Machine) -> bool:
    if m.observers is not None and m.observers.tracer is not None:
        m.observers.tracer.on_tick(m)
        if m.failure is not None:
            return False
    progress = TickProgress(checkpoint(m), False)
    _move_to_next_tick(m)
    if m.configuration.rolls:
        m.variables = m.variables.copy()
        for slot in m.configuration.rolls:
            m.variables[slot] = roll(m)
    while m.failure is None and m.timers and m.timers[0].due <= m.now:
        fire_timer(m, progress, m.timers[0])
    if m.failure is None and m.configuration.always:
        _step_in_tick(m, progress, dispatch_cause(m.tables, m.configuration, ALWAYS), NO_FIELDS)
    _end_tick(m, progress)
    restart_tasks(m, progress)
    return progress.moved


def restart_tasks(m: Machine, progress: TickProgress) -> None:
    if m.failure is None and STALLED in m.variables:
        _step_in_tick(m, progress, planned(plan_restart(m.tables, m.configuration)), NO_FIELDS)


def fire_timer(m: Machine, progress: TickProgress, timer: Timer) -> None:
    cancel_timer(m, timer)
    watch_timers(m)
    if timer.event is not None:
        dispatch = dispatch_event(m.tables, m.configuration, timer.event.name)
        _step_in_tick(m, progress, dispatch, timer.event.fields)
    elif timer.transition is not None:
        dispatch = dispatch_cause(m.tables, m.configuration, timer.transition.index)
        _step_in_tick(m, progress, dispatch, NO_FIELDS)
    elif timer.cools is not None and timer.in_seconds and timer.cools.source in m.configuration.active:
        # After one in ticks, the rest of the tick does as much.
        kind = timer.cools.kind
        if kind == "always" or kind == "choice":
            dispatch = dispatch_cause(m.tables, m.configuration, ALWAYS if kind == "always" else MENU)
            _step_in_tick(m, progress, dispatch, NO_FIELDS)


def _end_tick(m: Machine, progress: TickProgress) -> None:
    if m.failure is None and (m.configuration.during or m.configuration.live_choices):
        _step_in_tick(m, progress, dispatch_cause(m.tables, m.configuration, DURING), NO_FIELDS)


def _step_in_tick(m: Machine, progress: TickProgress, dispatch: Dispatch, fields: Fields) -> None:
    if run_step(m, dispatch, fields):
        progress.moved = progress.moved or dispatch.cause != "during"
        deliver_effects(m)
        progress.settled = checkpoint(m)
    elif m.failure is not None:
        rewind(m, progress.settled)
