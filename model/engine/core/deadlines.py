"""How long it is until something happens by itself."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.clock import LONGEST_WAIT, time_at, time_until
from model.engine.core.failures import update_clocks
from model.engine.core.inputs import current_offers
from model.engine.core.tables import is_inside

if TYPE_CHECKING:
    from model.engine.core.machine import Machine, Timer
    from model.engine.core.tables import TransitionRow


def time_until_tick(m: Machine, tick: int) -> int | None:
    """In microseconds. None if passing seconds brings no ticks."""
    if m.tables.ticks_per_second == 0:
        return None
    if (tick - m.now) * m.tables.tick_length > LONGEST_WAIT:
        return LONGEST_WAIT
    return time_until(m, time_at(m, max(tick, m.now + 1), 0.0))


def time_until_timer(m: Machine, timer: Timer) -> int | None:
    return time_until(m, timer.moment) if timer.in_seconds else time_until_tick(m, timer.due)


def time_until_first_timer(m: Machine) -> int | None:
    for timer in m.timers:
        left = time_until_timer(m, timer)
        if left is not None:
            return left
    return None


def menu_time_left(m: Machine) -> float | None:
    """The seconds until a timer takes the menu away."""
    update_clocks(m)
    current_offers(m)
    timer = timer_for_menu(m)
    left = None if timer is None else time_until_timer(m, timer)
    return None if left is None else left / 1000000.0


def timer_for_menu(m: Machine) -> Timer | None:
    """The first that seconds can reach, of those that would take a choice away."""
    for timer in m.timers:
        if timer.transition is not None and (timer.in_seconds or m.tables.ticks_per_second > 0):
            for offer in m.offers:
                if _ends(m, timer.transition, offer.choice):
                    return timer
    return None


def _ends(m: Machine, timed: TransitionRow, choice: TransitionRow) -> bool:
    if timed.source == choice.source:
        return timed.beat is not None or len(timed.targets) > 0
    return len(timed.targets) > 0 and is_inside(m.tables.states[choice.source], m.tables.states[timed.source])
