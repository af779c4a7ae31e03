"""Timers and delayed events, in a list that is replaced and never changed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.clock import first_tick_from, present_time, time_at
from model.engine.core.failures import fail, present_site
from model.engine.core.machine import RaisedEvent, Timer
from model.engine.core.values import LARGEST

if TYPE_CHECKING:
    from model.engine.core.machine import Fields, Machine
    from model.engine.core.tables import SceneRow, StateRow, TransitionRow

_MOST_DELAYED: int = 1000


def insert_timer(m: Machine, timer: Timer) -> None:
    """It goes behind those that are due at the same time."""
    if not m.timers:
        m.timers = [timer]
        return
    place = len(m.timers)
    while place > 0 and _is_later(m, m.timers[place - 1], timer):
        place -= 1
    m.timers = m.timers[:place] + [timer] + m.timers[place:]


def _is_later(m: Machine, timer: Timer, other: Timer) -> bool:
    if timer.due != other.due or not other.in_seconds:
        return timer.due > other.due
    return (timer.moment if timer.in_seconds else time_at(m, timer.due, 0.0)) > other.moment


def new_timer(
    m: Machine, delay: int, in_seconds: bool, transition: TransitionRow | None, event: RaisedEvent | None
) -> Timer:
    """The delay is in ticks, or else in microseconds."""
    if not in_seconds:
        return Timer(m.now + delay, transition, event, 0, False, None)
    moment = present_time(m) + max(delay, 0)
    due = LARGEST if m.tables.ticks_per_second == 0 else first_tick_from(m, moment)
    return Timer(due, transition, event, moment, True, None)


def delay_left(m: Machine, timer: Timer) -> int:
    """In its own unit, as `new_timer` takes it."""
    return timer.moment - present_time(m) if timer.in_seconds else timer.due - m.now


def first_in_seconds(m: Machine) -> Timer | None:
    for timer in m.timers:
        if timer.in_seconds:
            return timer
    return None


def timer_in_scene(m: Machine, scene: SceneRow) -> Timer | None:
    for timer in m.timers:
        transition = timer.transition
        if transition is not None and transition.source == scene.state and transition.beat is not None:
            return timer
    return None


def cancel_timer(m: Machine, unwanted: Timer | None) -> None:
    kept: list[Timer] = []
    for timer in m.timers:
        if timer is not unwanted:
            kept.append(timer)
    m.timers = kept


def delay_of(m: Machine, transition: TransitionRow) -> int:
    return transition.ticks if transition.delay is None else transition.delay(m, m.variables)


def start_timer(m: Machine, transition: TransitionRow, delay: int) -> None:
    insert_timer(m, new_timer(m, max(delay, 1), transition.in_seconds, transition, None))


def cancel_timers(m: Machine, state: StateRow) -> None:
    kept: list[Timer] = []
    for timer in m.timers:
        if timer.transition is None or timer.transition.source != state.index:
            kept.append(timer)
    m.timers = kept


def raise_later(m: Machine, delay: int, in_seconds: bool, event: str, fields: Fields) -> None:
    waiting = 0
    if len(m.timers) >= _MOST_DELAYED:
        for timer in m.timers:
            waiting += 0 if timer.event is None else 1
    if waiting >= _MOST_DELAYED:
        fail(m, "fault", "more than 1,000 delayed events are waiting", present_site(m, f"raise {event}"))
    else:
        insert_timer(m, new_timer(m, max(delay, 1), in_seconds, None, RaisedEvent(event, fields)))


def cancel_event(m: Machine, event: str) -> None:
    kept: list[Timer] = []
    for timer in m.timers:
        if timer.event is None or timer.event.name != event:
            kept.append(timer)
    m.timers = kept
