"""Interval analysis: the range of an expression's value, so that needless checks are left out."""

import math
from collections.abc import Mapping
from typing import NamedTuple, assert_never

from model.chart import Variable
from model.engine.core.values import LARGEST, LONGEST
from model.script.nodes import Expr, OperationOp


class Bounds(NamedTuple):
    low: float
    high: float

    @property
    def fits(self) -> bool:
        return self.low >= -LARGEST and self.high <= LARGEST

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    @property
    def size(self) -> float:
        return max(abs(self.low), abs(self.high))


ANY_NUMBER = Bounds(-LARGEST, LARGEST)
_UNLIMITED = Bounds(-math.inf, math.inf)


def checked_bounds(node: Expr, variables: Mapping[str, Variable]) -> Bounds:
    """Once the value has been checked. A check that fails gives 0."""
    bounds = unchecked_bounds(node, variables)
    if bounds.fits:
        return bounds
    return Bounds(max(min(bounds.low, 0), -LARGEST), min(max(bounds.high, 0), LARGEST))


def unchecked_bounds(node: Expr, variables: Mapping[str, Variable]) -> Bounds:
    """Rounding never changes the order of two numbers, so the ends are worked out as the values are."""
    if node.type not in ("int", "float"):
        return ANY_NUMBER
    match node.op:
        case "count":
            return Bounds(0, LONGEST)
        case "field" | "query" | "active" | "compare":
            return ANY_NUMBER
        case "const":
            return Bounds(node.number, node.number)
        case "var":
            variable = variables[node.value]
            low, high = (None, None) if variable.game else (variable.minimum, variable.maximum)
            return Bounds(-LARGEST if low is None else low, LARGEST if high is None else high)
        case "visits" | "elapsed" | "elapsed_seconds":
            return Bounds(0, LARGEST)
    operands = [checked_bounds(each, variables) for each in node.args[node.op == "if" :]]
    if node.type == "float":
        operands = [Bounds(float(low), float(high)) for low, high in operands]
    return combined(node.op, operands)


def combined(operator: OperationOp, operands: list[Bounds]) -> Bounds:
    first, last = operands[0], operands[-1]
    lows, highs = [each.low for each in operands], [each.high for each in operands]
    match operator:
        case "+":
            return Bounds(first.low + last.low, first.high + last.high)
        case "-":
            return Bounds(first.low - last.high, first.high - last.low)
        case "*":
            return _spanning([a * b for a in first for b in last])
        case "/":
            return _spanning([a / b for a in first for b in last]) if last.excludes_zero else _UNLIMITED
        case "//":
            shrinks = last.low >= 1 or last.high <= -1 or isinstance(last.low, int)
            return Bounds(-math.ceil(first.size), math.ceil(first.size)) if shrinks else _UNLIMITED
        case "%":
            return Bounds(min(0, last.low), max(0, last.high))
        case "sqrt":
            return Bounds(0, math.sqrt(max(first.high, 0)))
        case "lerp" | "round_to":
            return ANY_NUMBER
        case "seconds":
            return ANY_NUMBER
        case "neg":
            return Bounds(-first.high, -first.low)
        case "abs":
            return Bounds(0, first.size)
        case "min":
            return Bounds(min(lows), min(highs))
        case "max":
            return Bounds(max(lows), max(highs))
        case "floor" | "round":
            return Bounds(math.floor(first.low), math.ceil(first.high))
        case "float" | "if" | "random":
            return Bounds(min(lows), max(highs))
        case "**" | "concat" | "and" | "or" | "not" | "text" | "chance":
            return ANY_NUMBER
        case "set" | "in" | "union" | "difference" | "count":
            return ANY_NUMBER
        case _:
            assert_never(operator)


def _spanning(numbers: list[float]) -> Bounds:
    return Bounds(min(numbers), max(numbers))
