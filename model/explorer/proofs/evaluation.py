"""Evaluates expressions on abstract values, and narrows those values by assuming a condition.

A step that faults is undone, so an operation that would fault may give anything.
"""

import math
from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from model.chart import Enum, Variable
from model.checks.conditions import MIRRORED, OPPOSITE
from model.compiler.codegen.bounds import ANY_NUMBER, Bounds, combined
from model.explorer.influence import Source
from model.explorer.proofs.domain import (
    EITHER,
    FALSE,
    TRUE,
    Abstract,
    Members,
    Store,
    Texts,
    anything,
    as_members,
    exactly,
    is_exact,
    join,
    join_stores,
    meet,
)
from model.script.nodes import CompareExpr, Expr, OperationExpr, ReadExpr, constant_args

NO_FACTS: Store = {}
VISITS = "visits:"
"""Followed by a state's id, the variable that counts its visits."""
_COUNT = Bounds(0, ANY_NUMBER.high)


def source_read(node: ReadExpr) -> Source | None:
    """None for a query with arguments that vary, since two of those may ask different things."""
    if not node.args:
        return ("var", VISITS + node.value) if node.op == "visits" else (node.op, node.value)
    constants = constant_args(node)
    return None if constants is None else (node.op, f"{node.value}{[each.value for each in constants]}")


def sources_in(root: Expr) -> Iterator[Source]:
    for node in root.walk():
        if isinstance(node, ReadExpr):
            yield source_read(node) or (node.op, node.value)


class _Threshold(NamedTuple):
    """A comparison such as `gold >= 5`, which is so common that it is worked out ahead."""

    source: Source
    holding: Bounds
    failing: Bounds


def _threshold_in(node: CompareExpr) -> _Threshold | None:
    left, right, operator = node.args[0], node.args[-1], node.value[0]
    if len(node.args) > 2 or operator in ("==", "!=") or right.op != "const" or isinstance(right.value, str):
        return None
    source, limit = (
        source_read(left) if isinstance(left, ReadExpr) else None,
        Bounds(right.value, right.value),
    )
    sides = [
        _restrict_number(ANY_NUMBER, x, limit, left.type != "float") for x in (operator, OPPOSITE[operator])
    ]
    return _Threshold(source, sides[0], sides[1]) if source and sides[0] and sides[1] else None


class AbstractEvaluator:
    """`facts` hold what a condition has shown so far. They take precedence over the `store`."""

    def __init__(self, variables: Mapping[str, Variable], enums: Mapping[str, Enum]) -> None:
        self.store: Store = {}
        self._enums = enums
        self._constants: dict[int, Abstract] = {}
        self._thresholds: dict[int, _Threshold | None] = {}
        """These two are by the identity of a node."""
        self.ranges: Store = {("var", key): self._range_of(each) for key, each in variables.items()}
        """The values that each variable can hold."""

    def _range_of(self, variable: Variable) -> Abstract:
        if variable.type not in ("int", "float"):
            return anything(variable.type, self._enums)
        low, high = variable.minimum, variable.maximum
        return Bounds(ANY_NUMBER.low if low is None else low, ANY_NUMBER.high if high is None else high)

    def read(self, source: Source) -> Abstract | None:
        """None if nothing is known."""
        return self.store.get(source)

    def value(self, node: Expr, facts: Store = NO_FACTS) -> Abstract:
        if node.op == "const":
            if (constant := self._constants.get(id(node))) is None:
                constant = self._constants[id(node)] = exactly(node.value, node.type)
            return constant
        if isinstance(node, ReadExpr):
            source = ("var", node.value) if node.op == "var" else source_read(node)
            if known := source and (facts.get(source) or self.read(source) or self.ranges.get(source)):
                return known
            is_count = node.op in ("elapsed", "elapsed_seconds")
            return _COUNT if is_count else anything(node.type, self._enums)
        if node.op == "if":
            sides = ((self.assume(node.args[0], x, facts), node.args[2 - x]) for x in (True, False))
            values = [self.value(side, shown) for shown, side in sides if shown is not None]
            return reduce(join, values) if values else anything(node.type, self._enums)
        if isinstance(node, CompareExpr) or node.op in ("and", "or", "not", "in", "chance"):
            if self.assume(node, True, facts) is None:
                return FALSE
            return TRUE if self.assume(node, False, facts) is None else EITHER
        operands = [self.value(each, facts) for each in node.args]
        if node.op in ("set", "union", "difference", "count"):
            return _set_operation(node.op, [as_members(each) for each in operands])
        numbers = [each for each in operands if isinstance(each, Bounds)]
        if node.type in ("int", "float") and len(numbers) == len(operands):
            return _arithmetic(node, numbers)
        return anything(node.type, self._enums)

    def assume(self, node: Expr, truth: bool, facts: Store = NO_FACTS) -> Store | None:
        """The facts that hold if the condition has this truth value, or None if it cannot have."""
        if node.op == "compare":
            if id(node) not in self._thresholds:
                self._thresholds[id(node)] = _threshold_in(node)
            if (threshold := self._thresholds[id(node)]) is None:
                return self._assume_chain(node, truth, facts)
            source = threshold.source
            held = facts.get(source) or self.read(source) or self.value(node.args[0])
            narrowed = meet(held, threshold.holding if truth else threshold.failing)
            return narrowed and (facts if narrowed == held else {**facts, source: narrowed})
        match node.op:
            case "not":
                return self.assume(node.args[0], not truth, facts)
            case "and" | "or" if (node.op == "and") == truth:
                shown: Store | None = facts
                for each in node.args:
                    shown = None if shown is None else self.assume(each, truth, shown)
                return shown
            case "and" | "or":
                return _either([self.assume(each, truth, facts) for each in node.args])
            case "in":
                return self._assume_member(node.args[0], node.args[1], truth, facts)
            case "chance":
                odds = self.value(node.args[0], facts)
                assert isinstance(odds, Bounds)
                return facts if (odds.high > 0 if truth else odds.low < 1) else None
        value = self.value(node, facts)
        if not isinstance(value, Bounds):
            return facts
        return _narrowed(node, _restrict(value, "!=" if truth else "==", FALSE, node.type), facts)

    def _assume_chain(self, node: CompareExpr, truth: bool, facts: Store) -> Store | None:
        links = zip(node.value, pairwise(node.args), strict=True)
        if not truth:
            return _either([self._compare(left, OPPOSITE[op], right, facts) for op, (left, right) in links])
        shown: Store | None = facts
        for op, (left, right) in links:
            shown = None if shown is None else self._compare(left, op, right, shown)
        return shown

    def _compare(self, left: Expr, operator: str, right: Expr, facts: Store) -> Store | None:
        first, second = self.value(left, facts), self.value(right, facts)
        shown = _narrowed(left, _restrict(first, operator, second, _held_type(left)), facts)
        if shown is None or right.op == "const":
            return shown
        return _narrowed(right, _restrict(second, MIRRORED[operator], first, _held_type(right)), shown)

    def _assume_member(self, option: Expr, held: Expr, truth: bool, facts: Store) -> Store | None:
        members = as_members(self.value(held, facts))
        options = as_members(self.value(option, facts)).possible
        options = options & members.possible if truth else options - members.certain
        shown = _narrowed(option, Texts(options) if options else None, facts)
        if shown is None or len(options) > 1:
            return shown
        if truth:
            return _narrowed(held, Members(members.certain | options, members.possible), shown)
        return _narrowed(held, Members(members.certain, members.possible - options), shown)


def _either(alternatives: list[Store | None]) -> Store | None:
    possible = [each for each in alternatives if each is not None]
    return reduce(join_stores, possible) if possible else None


def _held_type(node: Expr) -> str:
    return node.args[0].type if node.op == "float" else node.type


def _narrowed(node: Expr, value: Abstract | None, facts: Store) -> Store | None:
    if value is None:
        return None
    node = node.args[0] if node.op == "float" else node
    source = source_read(node) if isinstance(node, ReadExpr) else None
    return {**facts, source: value} if source else facts


def _restrict(value: Abstract, operator: str, other: Abstract, kind: str) -> Abstract | None:
    """The part of `value` that stands in this relation to some part of `other`."""
    if isinstance(value, Bounds) and isinstance(other, Bounds):
        return _restrict_number(value, operator, other, kind != "float")
    if type(value) is not type(other) or operator not in ("==", "!="):
        return value
    if operator == "==":
        return meet(value, other)
    if not is_exact(other):
        return value
    if isinstance(value, Texts) and value.possible and isinstance(other, Texts) and other.possible:
        return Texts(rest) if (rest := value.possible - other.possible) else None
    return None if value == other else value


def _restrict_number(value: Bounds, operator: str, other: Bounds, is_whole: bool) -> Bounds | None:
    low, high = value
    if operator == "!=":
        operator = "" if other.low != other.high else ">" if low == other.low else "<" * (high == other.low)
    if operator in ("==", ">="):
        low = max(low, other.low)
    if operator in ("==", "<="):
        high = min(high, other.high)
    if operator == ">":
        low = max(low, math.nextafter(other.low, math.inf))
    if operator == "<":
        high = min(high, math.nextafter(other.high, -math.inf))
    if is_whole:
        low, high = math.ceil(low), math.floor(high)
    return Bounds(low, high) if low <= high else None


def _arithmetic(node: OperationExpr, operands: list[Bounds]) -> Bounds:
    if node.type == "float":
        operands = [Bounds(float(low), float(high)) for low, high in operands]
    first, last = operands[0], operands[-1]
    if node.op == "//" and node.type == "int" and is_exact(last) and last.low > 0:
        return Bounds(first.low // last.low, first.high // last.low)
    if node.op == "%" and node.type == "int" and is_exact(last) and last.low > 0:
        if first.low // last.low == first.high // last.low:
            return Bounds(first.low % last.low, first.high % last.low)
        return Bounds(0, last.low - 1)
    return clamp(combined(node.op, operands), ANY_NUMBER)


def clamp(value: Bounds, limits: Bounds) -> Bounds:
    low, high = limits
    if low <= value.low and value.high <= high:
        return value
    return Bounds(min(max(value.low, low), high), min(max(value.high, low), high))


def _set_operation(operator: str, operands: list[Members]) -> Abstract:
    first, last = operands[0], operands[-1]
    if operator == "count":
        return Bounds(len(first.certain), len(first.possible))
    if operator == "difference":
        return Members(first.certain - last.possible, first.possible - last.certain)
    return reduce(lambda a, b: Members(a.certain | b.certain, a.possible | b.possible), operands)
