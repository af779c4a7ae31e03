"""Lets time pass.

Most ticks of a busy character only ask a few guards and run its `during` actions. Those take a quick way,
which copies nothing: each action backs up the variables that it changes, in case it has to be undone.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.delivery import deliver_effects
from model.engine.core.dice import roll
from model.engine.core.dispatch import ALWAYS, DURING, Dispatch, dispatch_cause, dispatch_event, planned
from model.engine.core.failures import host_failed, is_free, refuse, succeeded
from model.engine.core.fast_paths import frame_for
from model.engine.core.host import undo_effects
from model.engine.core.machine import NO_FIELDS, STALLED, checkpoint, rewind, watch_timers
from model.engine.core.plans import plan_restart
from model.engine.core.recording import record_input
from model.engine.core.stepping import run_step
from model.engine.core.values import as_int
from model.engine.primitives import describe

if TYPE_CHECKING:
    from model.engine.core.fast_paths import Frame
    from model.engine.core.machine import Checkpoint, Fields, Machine


@dataclass(eq=False, slots=True)
class TickProgress:
    """A tick is several steps. A failure undoes all since the last of them that did something."""

    settled: Checkpoint
    moved: bool


def pass_ticks(m: Machine, count: int) -> None:
    """The same as `count` single ticks, but idle ones cost nothing. This is the quick way."""
    now = m.now + 1
    if count != 1 or now >= m.quick_until or m.busy:
        _tick_in_full(m, count)
        return
    frame = m.configuration.frame
    if frame is None:
        if m.configuration.idle:
            m.now = now
        else:
            _tick_in_full(m, count)
        return
    v = m.variables
    dice = m.dice
    m.now = now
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
                _leave_quick_tick(m, frame, dice)
                return
        during = frame.during
        if during is not None:
            try:
                during(m, v)
            except BaseException as thrown:
                host_failed(m, thrown)
            if m.failure is not None:
                _leave_quick_tick(m, frame, dice)
                return
        frame = frame.following
    m.busy = False
    if m.effects is not None:
        deliver_effects(m)
        succeeded(m)


def _leave_quick_tick(m: Machine, last: Frame, dice: int) -> None:
    """A script failed, so the tick is undone; or the guard of `last` held, so the tick goes on in full."""
    m.busy = False
    progress = TickProgress(checkpoint(m), False)
    progress.settled.now -= 1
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
    succeeded(m)


def _restore_backup(m: Machine) -> None:
    for state in m.configuration.states:
        if state.backs_up is not None and m.backup.get(backup_stamp(state.id)) == m.now:
            for slot in state.backs_up:
                m.variables[slot] = m.backup[slot]
    m.backup = {}


def backup_stamp(state: str) -> str:
    """The slot of the backup in which a state's `during` notes the time."""
    return f"during:{state}"


def _tick_in_full(m: Machine, given: int) -> None:
    count = as_int(given)
    if count is None or count < 0:
        refuse("value", f"ticks are counted in whole numbers from 0 up, not {describe(given)}")
        return
    if not is_free(m):
        return
    record_input(m, {"tick": count})
    while count > 0 and m.failure is None:
        count -= 1
        if not (_tick_once(m) or m.configuration.restless or m.failure is not None):
            idle = max(0, min(count, m.timers[0].due - m.now - 1)) if m.timers else count
            m.now += idle
            count -= idle
    if not m.configuration.was_ticked:
        m.configuration.was_ticked = True
        m.configuration.frame = frame_for(m.tables, m.configuration)
    succeeded(m)


def _tick_once(m: Machine) -> bool:
    """True if a transition was taken."""
    if m.observers is not None and m.observers.tracer is not None:
        m.observers.tracer.on_tick(m)
        if m.failure is not None:
            return False
    progress = TickProgress(checkpoint(m), False)
    m.now += 1
    if m.configuration.rolls:
        m.variables = m.variables.copy()
        for slot in m.configuration.rolls:
            m.variables[slot] = roll(m)
    while m.failure is None and m.timers and m.timers[0].due <= m.now:
        timer = m.timers[0]
        m.timers = m.timers[1:]
        watch_timers(m)
        if timer.event is not None:
            dispatch = dispatch_event(m.tables, m.configuration, timer.event.name)
            _step_in_tick(m, progress, dispatch, timer.event.fields)
        elif timer.transition is not None:
            dispatch = dispatch_cause(m.tables, m.configuration, timer.transition.index)
            _step_in_tick(m, progress, dispatch, NO_FIELDS)
    if m.failure is None and m.configuration.always:
        _step_in_tick(m, progress, dispatch_cause(m.tables, m.configuration, ALWAYS), NO_FIELDS)
    _end_tick(m, progress)
    if m.failure is None and STALLED in m.variables:
        _step_in_tick(m, progress, planned(plan_restart(m.tables, m.configuration)), NO_FIELDS)
    return progress.moved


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
