"""The clock of seconds, which is read in whole microseconds.

With no ticks per second, it is `Machine.time`. Otherwise it follows the ticks, and `Machine.lead` is how far
it has run past the latest one. Parts of a microsecond are carried, since a sixtieth of a second has one.
"""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from model.engine.core.values import round_off

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.tables import Tables

SECOND: int = 1000000
LONGEST_WAIT: int = 1000000000000000
END_OF_TIME: int = 8000000000000000
"""About 250 years. With the longest wait added, it is still exact in a double."""
HALF: float = 0.5001
"""For rounding. It is a little over a half, so that an error in the last digit never decides a tie."""
TICK_SLACK: float = 0.9999
"""A tick is taken as soon as it is less than a microsecond away."""


def microseconds(seconds: float) -> int:
    """The length of a wait."""
    return max(1, round_off(max(0.0, min(seconds * 1000000.0, 1000000000000000.0))))


def time_at(m: Machine, tick: int, lead: float) -> int:
    """What the clock reads `lead` microseconds after a tick."""
    rate = m.tables.ticks_per_second
    if rate == 0:
        return m.time
    return m.time + tick // rate * SECOND + floor(tick % rate * m.tables.tick_length + lead + HALF)


def present_time(m: Machine) -> int:
    return time_at(m, m.now, max(m.lead, 0.0))


def seconds_since(m: Machine, moment: int) -> float:
    return (present_time(m) - moment) / 1000000.0


def first_tick_from(m: Machine, moment: int) -> int:
    """The first tick to come that is not before this moment. The chart must have ticks per second."""
    tick = m.now + max(1, floor((moment - time_at(m, m.now, 0.0)) / m.tables.tick_length))
    while time_at(m, tick, 0.0) < moment:
        tick += 1
    return tick


def lead_at(m: Machine, moment: int) -> float:
    """How far a moment is past the latest tick. The chart must have ticks per second."""
    rate = m.tables.ticks_per_second
    return (moment - m.time - m.now // rate * SECOND) - m.now % rate * m.tables.tick_length


def ticks_within(tables: Tables, length: float) -> int:
    """How many ticks fall in this many microseconds, counted from a tick."""
    return floor((length + TICK_SLACK) / tables.tick_length)


def time_until(m: Machine, moment: int) -> int:
    """The microseconds that must pass to reach it."""
    return max(0, moment - time_at(m, m.now, m.lead))
