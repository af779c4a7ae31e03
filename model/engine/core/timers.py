"""Timers and delayed events, in a list that is replaced and never changed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.failures import fail, present_site
from model.engine.core.machine import RaisedEvent, Timer

if TYPE_CHECKING:
    from model.engine.core.machine import Fields, Machine
    from model.engine.core.tables import StateRow, TransitionRow

_MOST_DELAYED: int = 1000


def insert_timer(m: Machine, timer: Timer) -> None:
    """It goes behind those that are due at the same time."""
    if not m.timers:
        m.timers = [timer]
        return
    place = len(m.timers)
    while place > 0 and m.timers[place - 1].due > timer.due:
        place -= 1
    m.timers = m.timers[:place] + [timer] + m.timers[place:]


def delay_of(m: Machine, transition: TransitionRow) -> int:
    return transition.ticks if transition.delay is None else transition.delay(m, m.variables)


def start_timer(m: Machine, transition: TransitionRow, delay: int) -> None:
    insert_timer(m, Timer(m.now + max(delay, 1), transition, None))


def cancel_timers(m: Machine, state: StateRow) -> None:
    kept: list[Timer] = []
    for timer in m.timers:
        if timer.transition is None or timer.transition.source != state.index:
            kept.append(timer)
    m.timers = kept


def raise_later(m: Machine, delay: int, event: str, fields: Fields) -> None:
    waiting = 0
    if len(m.timers) >= _MOST_DELAYED:
        for timer in m.timers:
            waiting += 1 if timer.transition is None else 0
    if waiting >= _MOST_DELAYED:
        fail(m, "fault", "more than 1,000 delayed events are waiting", present_site(m, f"raise {event}"))
    else:
        insert_timer(m, Timer(m.now + max(delay, 1), None, RaisedEvent(event, fields)))
