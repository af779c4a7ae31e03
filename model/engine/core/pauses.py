"""Stops the clocks of the states that a history keeps timers for, and sets them going again."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.clock import LONGEST_WAIT, present_time
from model.engine.core.machine import Pause
from model.engine.core.tables import transitions_of
from model.engine.core.timers import delay_left, delay_of, start_timer
from model.engine.primitives import whole

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.tables import StateRow, TransitionRow


def pause_states(m: Machine, states: list[StateRow], taken: list[str]) -> Pause:
    """A timer among the transitions being `taken` is left out, so that it starts again."""
    pause = Pause({}, {})
    for transition in transitions_of(states, "after"):
        if transition.id not in taken:
            _amounts_for(pause, transition)[transition.id] = 0
    for timer in m.timers:
        timed = timer.transition
        if timed is not None and m.tables.states[timed.source] in states:
            _amounts_for(pause, timed)[timed.id] = max(1, delay_left(m, timer))
    for state in states:
        if state.since_slot != "":
            pause.ticks[state.id] = m.now - whole(m.variables[state.since_slot])
        if state.seconds_slot != "":
            pause.microseconds[state.id] = present_time(m) - whole(m.variables[state.seconds_slot])
    return pause


def _amounts_for(pause: Pause, transition: TransitionRow) -> dict[str, int]:
    return pause.microseconds if transition.in_seconds else pause.ticks


def pause_of(m: Machine, history: StateRow) -> Pause | None:
    memory = m.history.get(history.index)
    return None if memory is None else memory.pause


def resume_elapsed(m: Machine, state: StateRow, pause: Pause) -> None:
    if state.since_slot != "":
        m.variables[state.since_slot] = m.now - pause.ticks.get(state.id, 0)
    if state.seconds_slot != "":
        m.variables[state.seconds_slot] = present_time(m) - pause.microseconds.get(state.id, 0)


def resume_timer(m: Machine, transition: TransitionRow, pause: Pause) -> None:
    """One that the pause does not know starts afresh, unless a scene starts it."""
    left = _amounts_for(pause, transition).get(transition.id)
    if left is not None and left > 0:
        start_timer(m, transition, min(left, LONGEST_WAIT) if transition.in_seconds else left)
    elif left is None and transition.beat is None:
        start_timer(m, transition, delay_of(m, transition))


def resume_scene_timer(m: Machine, state: StateRow, pause: Pause) -> None:
    """The end of the step cancels it again if the scene has not come back to the same wait."""
    for id in sorted(pause.ticks) + sorted(pause.microseconds):
        timed = m.tables.transitions_by_id.get(id)
        if timed is not None and timed.source == state.index and timed.beat is not None:
            resume_timer(m, timed, pause)
