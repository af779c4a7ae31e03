"""Lets time pass, in ticks or in seconds. How it is sliced into calls never changes a run."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from model.engine.core.clock import END_OF_TIME, HALF, SECOND, lead_at, present_time, ticks_within, time_at
from model.engine.core.delivery import deliver_effects
from model.engine.core.failures import is_free, refuse, succeeded
from model.engine.core.machine import STALLED, checkpoint, tap_of
from model.engine.core.recording import record_input
from model.engine.core.ticks import TickProgress, fire_timer, restart_tasks, run_frames, tick_once
from model.engine.core.timers import first_in_seconds
from model.engine.core.values import LARGEST, as_int
from model.engine.primitives import describe, is_bool, number_in

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.primitives import Json

MOST_WAKES: int = 250000
"""How many timers and busy ticks one call may work through when it passes seconds."""


def pass_ticks(m: Machine, count: int) -> None:
    """The same as `count` single ticks, but idle ones cost nothing. This is the quick way."""
    now = m.now + 1
    lead = m.lead
    frame = m.configuration.frame
    if count != 1 or now >= m.quick_until or m.busy or lead != 0.0:
        _pass_ticks_in_full(m, count)
    elif frame is not None:
        m.now = now
        run_frames(m, frame, lead)
        if m.effects is not None:
            end_quick_tick(m, 0.0)
    elif m.configuration.idle:
        m.now = now
    else:
        _pass_ticks_in_full(m, count)


def pass_seconds(m: Machine, seconds: float) -> None:
    """This is the quick way, for a step that holds at most one tick, with no timer near."""
    now = m.now + 1
    lead = m.lead
    length = m.tables.tick_length
    rest = lead + seconds * 1000000.0 - length
    frame = m.configuration.frame
    if not (rest < length - 1.0 and now + 1 < m.quick_until) or m.busy:
        pass_seconds_in_full(m, seconds)
    elif rest < -0.9999:
        if seconds >= 0.0:
            m.lead = rest + length
        else:
            pass_seconds_in_full(m, seconds)
    elif frame is not None:
        m.now = now
        m.lead = 0.0
        run_frames(m, frame, lead)
        if m.effects is None:
            m.lead = rest
        else:
            end_quick_tick(m, rest)
    elif m.configuration.idle:
        m.now = now
        m.lead = rest
    else:
        pass_seconds_in_full(m, seconds)


def end_quick_tick(m: Machine, rest: float) -> None:
    """What the tick did may have started a timer that is due in the `rest` of the step."""
    deliver_effects(m)
    if rest != 0.0:
        _run_clock(m, 0, m.lead + rest, MOST_WAKES)
    succeeded(m)


def _takes_time(m: Machine) -> bool:
    """Not while the live link has paused it, though it still gets what its world owes it."""
    tap = tap_of(m)
    is_paused = tap is not None and tap.is_paused and (m.member is None or not m.member.is_running)
    return is_free(m) and not is_paused


def _pass_ticks_in_full(m: Machine, given: int) -> None:
    count = as_int(given)
    rate = m.tables.ticks_per_second
    if count is None or count < 0:
        refuse("value", f"ticks are counted in whole numbers from 0 up, not {describe(given)}")
    elif (rate == 0 or _has_time_for(m, count / rate)) and _takes_time(m):
        record_input(m, {"tick": count})
        _run_clock(m, count, m.lead, LARGEST)
        succeeded(m)


def pass_microseconds(m: Machine, count: int) -> None:
    """As `pass_seconds`, but exact however long the step."""
    if count < SECOND:
        pass_seconds(m, count / 1000000.0)
    else:
        _advance(m, count // SECOND, float(count % SECOND), count / 1000000.0)


def pass_seconds_in_full(m: Machine, given: Json) -> None:
    seconds = None if is_bool(given) else number_in(given)
    if seconds is not None and seconds >= 0:
        size = floor(min(seconds, 9000000000.0))
        _advance(m, size, (min(seconds, 9000000000.0) - size) * 1000000.0, seconds)
    else:
        refuse("value", f"time passes by a number of seconds from 0 up, not {describe(given)}")


def _has_time_for(m: Machine, seconds: float) -> bool:
    fits = seconds <= (END_OF_TIME - present_time(m)) / 1000000.0
    if not fits:
        refuse("value", f"the clock ends after about 250 years, so {describe(seconds)} seconds cannot pass")
    return fits


def _advance(m: Machine, whole_seconds: int, part: float, seconds: float) -> None:
    """`seconds` is the whole step, and `part` the microseconds of it that make no whole second."""
    if not (_has_time_for(m, seconds) and _takes_time(m)):
        return
    record_input(m, {"advance": seconds})
    if STALLED in m.variables and m.tables.ticks_per_second == 0 and seconds > 0:
        restart_tasks(m, TickProgress(checkpoint(m), False))
    lead = m.lead + part
    if m.tables.ticks_per_second > 0:
        _run_clock(m, whole_seconds * m.tables.ticks_per_second, lead, MOST_WAKES)
    elif m.failure is None:
        rounded = floor(lead + HALF)
        m.lead = lead - rounded
        _run_seconds_alone(m, whole_seconds * SECOND + rounded)
    succeeded(m)


def _run_seconds_alone(m: Machine, length: int) -> None:
    """For a chart with no ticks per second."""
    left = length
    for _wake in range(MOST_WAKES):
        timer = first_in_seconds(m)
        if timer is None or timer.moment - m.time > left:
            m.time += left
            return
        progress = TickProgress(checkpoint(m), False)
        left -= timer.moment - m.time
        m.time = timer.moment
        fire_timer(m, progress, timer)
        if m.failure is not None:
            return
    warn_of_lost_time(m)


def _run_clock(m: Machine, ticks: int, lead: float, most_wakes: int) -> None:
    """Goes on to `lead` microseconds past the last of these ticks, or stops at a failure.

    Time that a command lets pass meanwhile is added.
    """
    is_paced = m.tables.ticks_per_second > 0
    left = ticks
    last = lead
    wakes = 0
    while m.failure is None:
        timer = first_in_seconds(m) if is_paced else None
        if is_paced:
            extra = max(0, ticks_within(m.tables, last))
            left += extra
            last -= extra * m.tables.tick_length
        if wakes == most_wakes:
            warn_of_lost_time(m)
            return
        wakes += 1
        if timer is not None and timer.moment <= _last_moment_before_tick(m, left, last):
            progress = TickProgress(checkpoint(m), False)
            reached = lead_at(m, timer.moment)
            m.lead = reached
            fire_timer(m, progress, timer)
            last += m.lead - reached
        elif left > 0:
            left -= 1
            if not (tick_once(m) or m.configuration.restless or m.failure is not None):
                idle = max(0, min(left, m.timers[0].due - m.now - 1)) if m.timers else left
                m.now += idle
                left -= idle
            last += m.lead
        else:
            m.lead = last if is_paced else m.lead
            return


def _last_moment_before_tick(m: Machine, ticks_left: int, last_lead: float) -> int:
    before_tick = time_at(m, m.now + 1, 0.0) - 1
    return before_tick if ticks_left > 0 else min(before_tick, time_at(m, m.now, last_lead))


def warn_of_lost_time(m: Machine) -> None:
    m.facade.warn(
        f"{m.tables.key}: one call may run 250,000 ticks and timers, so the rest of its time was dropped"
    )
