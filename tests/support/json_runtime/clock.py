"""The clock of seconds, in exact fractions of a microsecond."""

import math
from fractions import Fraction

SECOND, END_OF_TIME, LONGEST_WAIT = 10**6, 8 * 10**15, 10**15
HALF, SLACK = Fraction(5001, 10000), Fraction(9999, 10000)


class Clock:
    """The part of a character that tells the time. `state.lead` is the time since the latest tick."""

    @property
    def rate(self):
        return self.document.data["ticks_per_second"]

    def time_at(self, tick, lead=0):
        ticked = Fraction(tick * SECOND, self.rate) + lead if self.rate else 0
        return self.state.origin + math.floor(ticked + HALF)

    @property
    def time(self):
        return self.time_at(self.state.clock, max(self.state.lead, 0))

    def reading_for(self, entry):
        """The clock that this timer goes by."""
        return self.time if entry.get("in_seconds") else self.state.clock

    def moment_of(self, timer):
        """None for one that seconds never reach."""
        due, entry = timer
        return due if entry.get("in_seconds") else self.time_at(due) if self.rate else None

    def add_timer(self, delay, entry):
        def order(timer):
            return self.moment_of(timer) if self.rate else (bool(timer[1].get("in_seconds")), timer[0])

        self.state.timers.append((self.reading_for(entry) + delay, entry))
        self.state.timers.sort(key=order)

    def is_due(self, timer):
        due, entry = timer
        return due <= self.reading_for(entry) and bool(self.rate or not entry.get("in_seconds"))


def unit_of(delay):
    """What a timer's entry says of its delay's unit."""
    return {"in_seconds": True} if delay["op"] == "seconds" else {}
