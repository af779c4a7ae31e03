"""Cooldowns. Each is a timer that belongs to no state, so it runs on when its transition's source is left."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.timers import cancel_timer, delay_left, insert_timer, new_timer

if TYPE_CHECKING:
    from model.engine.core.machine import Machine, Timer
    from model.engine.core.tables import TransitionRow


def _cooldown_of(m: Machine, id: str) -> Timer | None:
    for timer in m.timers:
        if timer.cools is not None and timer.cools.id == id:
            return timer
    return None


def is_ready(m: Machine, id: str) -> bool:
    """A cooldown is over as soon as it is due, though another timer may fire before it."""
    timer = _cooldown_of(m, id)
    return timer is None or delay_left(m, timer) <= 0


def start_cooldown(m: Machine, id: str, length: int) -> None:
    """One of no length holds nothing back."""
    cancel_timer(m, _cooldown_of(m, id))
    if length > 0:
        insert_cooldown(m, m.tables.transitions_by_id[id], length)


def insert_cooldown(m: Machine, transition: TransitionRow, left: int) -> None:
    timer = new_timer(m, left, transition.cooldown == "seconds", None, None)
    timer.cools = transition
    insert_timer(m, timer)
