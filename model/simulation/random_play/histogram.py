"""Sorts numbers into columns with round edges."""

from collections.abc import Iterable, Sequence
from math import floor, log10
from statistics import fmean

from model.simulation.random_play.results import Bar
from model.simulation.wording import rounded_text

Sample = tuple[float, int]
"""A value, and the number of the play that it is from."""
_MAX_COLUMNS = 24
_SLACK = 1e-9


def bits_of(plays: Iterable[int]) -> int:
    return sum(1 << each for each in set(plays))


def columns_of(samples: Sequence[Sample]) -> tuple[Bar, ...]:
    """Every column from the lowest value to the highest, empty ones included."""
    low, high = min(samples)[0], max(samples)[0]
    is_whole = all(value == int(value) for value, _ in samples)
    if high - low <= (0 if is_whole else _SLACK * max(abs(low), abs(high), 1)):
        return (Bar(rounded_text(low), len(samples), bits_of(x for _, x in samples), span=(low, high)),)
    width = round_step((high - low) / (_MAX_COLUMNS - 1), is_whole)
    columns: dict[int, list[Sample]] = {}
    for sample in samples:
        place = int(sample[0]) // int(width) if is_whole else floor(sample[0] / width + _SLACK)
        columns.setdefault(place, []).append(sample)
    bars = []
    for place in range(min(columns), max(columns) + 1):
        inside = columns.get(place, [])
        first, last = place * width, (place + 1) * width - is_whole
        label = " to ".join(dict.fromkeys(rounded_text(each, 12) for each in (first, last)))
        span = (min(inside)[0], max(inside)[0]) if inside else None
        bars.append(Bar(label, len(inside), bits_of(play for _, play in inside), span=span))
    return tuple(bars)


def summary_of(samples: Sequence[Sample]) -> str:
    values = sorted(value for value, _ in samples)
    low, middle, high = (rounded_text(values[each]) for each in (0, len(values) // 2, -1))
    if values[0] == values[-1]:
        return f"Always {low}."
    return f"From {low} to {high}; median {middle}, mean {rounded_text(fmean(values))}."


def round_step(least: float, is_whole: bool) -> float:
    """The smallest of 1, 2, 5, 10, 20 and so on that is not below `least`."""
    power: float = 10 ** floor(log10(max(least, 1) if is_whole else least))
    return next(each * power for each in (1, 2, 5, 10) if each * power >= least)
