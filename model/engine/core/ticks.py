"""Lets time pass.

Most ticks of a busy character only ask a few guards and run its `during` actions. Those take a quick way,
which copies nothing: each action backs up the variables that it changes, in case it has to be undone.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.configurations import Frame, outermost_first
from model.engine.core.delivery import deliver_effects
from model.engine.core.dice import roll
from model.engine.core.dispatch import ALWAYS, DURING, Dispatch, dispatch_cause, dispatch_event
from model.engine.core.failures import host_failed, is_free, refuse, succeeded
from model.engine.core.host import undo_effects
from model.engine.core.machine import NO_FIELDS, checkpoint, rewind
from model.engine.core.recording import record_input
from model.engine.core.stepping import run_step
from model.engine.core.values import as_int
from model.engine.primitives import describe

if TYPE_CHECKING:
    from model.engine.core.configurations import Configuration
    from model.engine.core.machine import Checkpoint, Fields, Machine
    from model.engine.core.tables import Tables


@dataclass(eq=False, slots=True)
class TickProgress:
    """A tick is several steps. A failure undoes all since the last of them that did something."""

    settled: Checkpoint
    moved: bool


def pass_ticks(m: Machine, count: int) -> None:
    """The same as `count` single ticks, but idle ones cost nothing. This is the quick way."""
    configuration = m.configuration
    now = m.now + 1
    if count != 1 or m.careful or m.busy or (m.timers and m.timers[0].due <= now):
        _tick_in_full(m, count)
    elif configuration.idle:
        m.now = now
    elif configuration.frame is None:
        configuration.frame = _frame_of(m.tables, configuration)
        _tick_in_full(m, count)
    else:
        frame: Frame | None = configuration.frame
        dice = m.dice
        holds = False
        m.now = now
        m.busy = True
        while frame is not None:
            if frame.guard is not None:
                try:
                    holds = frame.guard(m, m.variables)
                except BaseException as thrown:
                    host_failed(m, thrown)
            elif frame.during is not None:
                try:
                    frame.during(m, m.variables)
                except BaseException as thrown:
                    host_failed(m, thrown)
            if holds or m.failure is not None:
                _leave_quick_tick(m, frame, dice)
                return
            frame = frame.following
        m.busy = False
        if m.effects:
            deliver_effects(m)
            succeeded(m)


def _frame_of(tables: Tables, configuration: Configuration) -> Frame | None:
    """The guards in the order in which a full tick asks them, then the `during` actions. None if unsuited."""
    if configuration.live_choices:
        return None
    frame: Frame | None = None
    backed_up: dict[str, bool] = {}
    for state in outermost_first(configuration.states)[::-1]:
        if state.during is not None:
            if state.backs_up is None:
                return None
            for slot in state.backs_up:
                if slot in backed_up:
                    return None
                backed_up[slot] = True
            frame = Frame(None, state.during, state.index, frame)
    asked: dict[int, bool] = {}
    order: list[int] = []
    for chain in dispatch_cause(tables, configuration, ALWAYS).chains:
        for transition in chain:
            if transition.guard is None or not transition.atomic:
                return None
            if transition.index not in asked:
                asked[transition.index] = True
                order.append(transition.index)
    for index in order[::-1]:
        frame = Frame(tables.transitions[index].guard, None, index, frame)
    return frame


def _leave_quick_tick(m: Machine, last: Frame, dice: int) -> None:
    """`last` failed, so the tick is undone; or its guard held, so the tick goes on in full."""
    m.busy = False
    verdicts: dict[int, bool] = {}
    frame = m.configuration.frame
    while frame is not None:
        slots = m.tables.states[frame.index].backs_up if frame.guard is None else None
        if slots is None:
            verdicts[frame.index] = frame is last
        else:
            for slot in slots:
                m.variables[slot] = m.backup[slot]
        frame = None if frame is last else frame.following
    progress = TickProgress(checkpoint(m), False)
    progress.settled.now -= 1
    progress.settled.dice = dice
    if m.failure is None:
        chains = dispatch_cause(m.tables, m.configuration, ALWAYS).chains
        _step_in_tick(m, progress, Dispatch(cause="always", chains=chains, verdicts=verdicts), NO_FIELDS)
        _end_tick(m, progress)
    else:
        rewind(m, progress.settled)
        undo_effects(m)
    succeeded(m)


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
        if timer.transition is None:
            _step_in_tick(m, progress, dispatch_event(m.tables, m.configuration, timer.event), timer.fields)
        else:
            _step_in_tick(
                m, progress, dispatch_cause(m.tables, m.configuration, timer.transition.index), NO_FIELDS
            )
    if m.failure is None and m.configuration.always:
        _step_in_tick(m, progress, dispatch_cause(m.tables, m.configuration, ALWAYS), NO_FIELDS)
    _end_tick(m, progress)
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
