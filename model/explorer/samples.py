"""The values to try for what the game supplies: an event's field, a query's answer, a game variable."""

import math
import operator
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from model import limits
from model.chart import ValueType
from model.explorer.influence import Influence, Source, Use

_MOST_GUESSES = 8
_COMPARE = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
    ">=": operator.ge,
}  # fmt: skip
Bounds = tuple[float | None, float | None]


def samples_of(
    influence: Influence, source: Source, kind: ValueType, usual: Any, bounds: Bounds
) -> list[Any]:
    """The usual value, then one for each other way in which the comparisons with constants can come out.

    A value that matters in other ways too also gets some guesses.
    """
    use = influence.uses.get(source)
    if use is None:
        return [usual]
    if kind == "bool":
        return [usual, not usual]
    tests = [(_COMPARE[op], value) for op, value in use.tests if isinstance(value, str) == (kind == "text")]
    constants = sorted({value for _, value in tests})
    candidates: list[Any]
    if kind == "text":
        candidates = [*constants, "", "?" * (1 + max(map(len, constants), default=0))]
    else:
        candidates = sorted(fitting(_around(constants, kind), kind, bounds), key=lambda n: (n < 0, abs(n)))
    outcomes: dict[tuple[bool, ...], Any] = {}
    for candidate in (usual, *candidates):
        outcomes.setdefault(tuple(compare(candidate, value) for compare, value in tests), candidate)
    guesses = _guesses(influence, use, kind, bounds) if use.loose else []
    return list(dict.fromkeys((*outcomes.values(), *guesses)))


def _around(numbers: list[float], kind: ValueType) -> Iterable[float]:
    yield from (0, 1)
    for number in numbers:
        yield from (
            math.floor(number) - 1,
            math.floor(number),
            math.ceil(number),
            math.ceil(number) + 1,
            number,
        )
    for low, high in pairwise(numbers) if kind == "float" else ():
        yield (low + high) / 2


def fitting(numbers: Iterable[float], kind: ValueType, bounds: Bounds) -> list[Any]:
    """Of the right type, and moved into the range."""
    low = -limits.NUMBER if bounds[0] is None else bounds[0]
    high = limits.NUMBER if bounds[1] is None else bounds[1]
    return [(float if kind == "float" else int)(min(max(each, low), high)) for each in numbers]


def _guesses(influence: Influence, use: Use, kind: ValueType, bounds: Bounds) -> list[Any]:
    """Numbers that the chart mentions near it. None is negative: no game is expected to deal -5 damage."""
    mentioned, unbounded = set(use.near), False
    for target in use.feeds:
        mentioned.update(value for _, value in influence.uses[target].tests)
        variable = influence.program.variables.get(target[1])
        if variable and not variable.game:
            mentioned.update((variable.default, variable.maximum))
        unbounded |= not variable or variable.maximum is None
    if kind == "text":
        return ["", "?", *sorted(each for each in mentioned if isinstance(each, str))[:_MOST_GUESSES]]
    numbers = sorted({abs(each) for each in mentioned if isinstance(each, int | float)})[:_MOST_GUESSES]
    beyond = [numbers[-1] + 1] if numbers and (unbounded or use.near) else []
    return fitting([0, 1, *numbers, *beyond], kind, bounds)
