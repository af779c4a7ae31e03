"""Interval arithmetic on sets of numbers, such as "below 3, or exactly 5"."""

import math
from collections.abc import Iterable

from model.engine.core.values import show

Bound = tuple[float, int]
"""A number and an offset: -1 for just below it, 0 for itself, 1 for just above. So all ranges are closed."""
Range = tuple[Bound, Bound]
Ranges = tuple[Range, ...]
"""Disjoint ranges in ascending order."""

LOWEST: Bound = (-math.inf, 0)
HIGHEST: Bound = (math.inf, 0)
EVERYTHING: Ranges = ((LOWEST, HIGHEST),)


def between(low: float | None, high: float | None) -> Ranges:
    return ((LOWEST if low is None else (low, 0), HIGHEST if high is None else (high, 0)),)


def satisfying(operator: str, number: float, is_integer: bool) -> Ranges:
    """The x for which `x OPERATOR number` holds."""
    below: Bound = (math.ceil(number) - 1, 0) if is_integer else (number, -1)
    above: Bound = (math.floor(number) + 1, 0) if is_integer else (number, 1)
    at_most: Bound = (math.floor(number), 0) if is_integer else (number, 0)
    at_least: Bound = (math.ceil(number), 0) if is_integer else (number, 0)
    match operator:
        case "<" | "<=":
            return ((LOWEST, below if operator == "<" else at_most),)
        case ">" | ">=":
            return ((above if operator == ">" else at_least, HIGHEST),)
        case "==":
            return ((at_least, at_most),) if at_least <= at_most else ()
    return union([(LOWEST, below), (above, HIGHEST)], is_integer)


def intersection(first: Ranges, second: Ranges) -> Ranges:
    pairs = ((max(a[0], b[0]), min(a[1], b[1])) for a in first for b in second)
    return tuple((low, high) for low, high in pairs if low <= high)


def union(ranges: Iterable[Range], is_integer: bool) -> Ranges:
    result: list[Range] = []
    for low, high in sorted(ranges):
        if result and low <= _just_above(result[-1][1], is_integer):
            result[-1] = (result[-1][0], max(high, result[-1][1]))
        else:
            result.append((low, high))
    return tuple(result)


def _just_above(bound: Bound, is_integer: bool) -> Bound:
    return (bound[0] + 1, 0) if is_integer else (bound[0], bound[1] + 1)


def example(span: Range) -> float:
    """Picks a simple number in the range, preferably near zero."""
    low, high = span
    nearest = high[0] if high < (0, 0) else low[0]
    for number in (0, nearest, nearest + (-1 if high < (0, 0) else 1)):
        if low <= (number, 0) <= high:
            return number
    return (low[0] + high[0]) / 2


def ranges_text(ranges: Ranges) -> str:
    return ", or ".join(map(_range_in_words, ranges))


def _range_in_words(span: Range) -> str:
    (low, open_low), (high, open_high) = span
    if span == EVERYTHING[0]:
        return "any number"
    if low == high:
        return f"exactly {show(low)}"
    if span[0] == LOWEST:
        return f"below {show(high)}" if open_high else f"{show(high)} or less"
    if span[1] == HIGHEST:
        return f"above {show(low)}" if open_low else f"{show(low)} or more"
    if not (open_low or open_high):
        return f"from {show(low)} to {show(high)}"
    start = f"above {show(low)}" if open_low else f"at least {show(low)}"
    return f"{start} and {'below' if open_high else 'at most'} {show(high)}"
