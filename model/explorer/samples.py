"""Boundary-value sampling of what the game supplies: event fields, query answers and game variables."""

import math
import operator
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from model import limits
from model.chart import ValueType
from model.explorer.influence import ConeOfInfluence, Source, SourceUsage

_MAX_HEURISTIC_VALUES = 8
_COMPARE = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
    ">=": operator.ge,
}  # fmt: skip
Bounds = tuple[float | None, float | None]


def samples_of(
    influence: ConeOfInfluence, source: Source, kind: ValueType, default: Any, bounds: Bounds
) -> list[Any]:
    """Returns the default value, then one value for each other outcome of the constant comparisons.

    A source that is also used in other ways gets some heuristic values too.
    """
    use = influence.uses.get(source)
    if use is None:
        return [default]
    if kind == "bool":
        return [default, not default]
    tests = [
        (_COMPARE[op], value)
        for op, value in use.comparisons
        if op in _COMPARE and isinstance(value, str) == (kind == "text")
    ]
    constants = sorted({value for _, value in tests})
    candidates: list[Any]
    if kind == "text":
        candidates = [*constants, "", "?" * (1 + max(map(len, constants), default=0))]
    else:
        candidates = sorted(
            clamp_all(_boundary_values(constants, kind), kind, bounds), key=lambda n: (n < 0, abs(n))
        )
    outcomes: dict[tuple[bool, ...], Any] = {}
    for candidate in (default, *candidates):
        outcomes.setdefault(tuple(compare(candidate, value) for compare, value in tests), candidate)
    heuristic = _heuristic_values(influence, use, kind, bounds) if use.is_inexact else []
    return list(dict.fromkeys((*outcomes.values(), *heuristic)))


def _boundary_values(numbers: list[float], kind: ValueType) -> Iterable[float]:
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


def clamp_all(numbers: Iterable[float], kind: ValueType, bounds: Bounds) -> list[Any]:
    """Clamps numbers to the bounds, and converts them to the type."""
    low = -limits.NUMBER if bounds[0] is None else bounds[0]
    high = limits.NUMBER if bounds[1] is None else bounds[1]
    return [(float if kind == "float" else int)(min(max(each, low), high)) for each in numbers]


def _heuristic_values(
    influence: ConeOfInfluence, use: SourceUsage, kind: ValueType, bounds: Bounds
) -> list[Any]:
    """Heuristic values from related constants. None is negative: no game is expected to deal -5 damage."""
    mentioned = set(use.nearby_constants)
    unbounded = False
    for target in use.flows_into:
        mentioned.update(value for _, value in influence.uses[target].comparisons)
        variable = influence.program.variables.get(target[1])
        if variable and not variable.game:
            mentioned.update((variable.default, variable.maximum))
        unbounded |= not variable or variable.maximum is None
    if kind == "text":
        return ["", "?", *sorted(each for each in mentioned if isinstance(each, str))[:_MAX_HEURISTIC_VALUES]]
    numbers = sorted({abs(each) for each in mentioned if isinstance(each, int | float)})[
        :_MAX_HEURISTIC_VALUES
    ]
    beyond = [numbers[-1] + 1] if numbers and (unbounded or use.nearby_constants) else []
    return clamp_all([0, 1, *numbers, *beyond], kind, bounds)
