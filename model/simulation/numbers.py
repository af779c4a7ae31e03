"""Rounds numbers for reading while a chart runs. Files and failed expectations show every digit."""

from collections.abc import Iterable
from math import floor, log10

from model.chart import Value

DIGITS = 3
SHOWN_DIGITS = 14
"""As many as a line shows."""
_ALL_DIGITS = 17


def rounded(value: Value, digits: int = DIGITS) -> Value:
    """A fraction to so many significant digits. Those before the point are all kept."""
    if not isinstance(value, float) or value == 0:
        return value
    return round(value, max(0, digits - 1 - floor(log10(abs(value)))))


def digits_to_tell_apart(values: Iterable[Value]) -> int:
    """The fewest digits, from `DIGITS` up, at which numbers that differ still look different."""
    numbers = {each for each in values if not isinstance(each, str)}
    enough = (n for n in range(DIGITS, _ALL_DIGITS) if len({rounded(x, n) for x in numbers}) == len(numbers))
    return next(enough, _ALL_DIGITS)
