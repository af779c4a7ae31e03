"""Cone-of-influence analysis: which values affect a chart's behaviour, and at which boundaries."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, assert_never

from model.checks.conditions import MIRRORED, SOURCES
from model.compiler.program import Program
from model.engine.inspection import members_of
from model.script.nodes import (
    Assign,
    Await,
    Block,
    Call,
    Cancel,
    CompareExpr,
    ConstExpr,
    Expr,
    Heading,
    If,
    Jump,
    Log,
    Menu,
    Once,
    Raise,
    Return,
    Say,
    SectionCall,
    StageDirection,
    Vary,
    Wait,
    expressions_in,
    statements_in,
)

Source = tuple[str, str]
"""Identifies a variable, field, query, visit count or elapsed time by operator and id; `random` by its text.
"""
_MAX_SHIFTED_TESTS = 64


@dataclass
class SourceUsage:
    """How the conditions of a chart depend on one source."""

    comparisons: set[tuple[str, Any]] = field(default_factory=set)
    """Each comparison with a constant, as an operator and that constant."""
    is_inexact: bool = False
    """Whether it is also used in other ways, so that no short list of values represents them all."""
    compared_with: list[Expr] = field(default_factory=list)
    """The non-constant expressions that it is compared with."""
    nearby_constants: set[Any] = field(default_factory=set)
    """The constants in the expressions that contain it."""
    flows_into: set[Source] = field(default_factory=set)
    directions: set[bool] = field(default_factory=set)
    """The directions in which constants are added to a variable: True for up, False for down."""
    shifts: set[int] = field(default_factory=set)
    """The constants that actions add to an integer game variable.

    `comparisons` then covers its value before and after one such action, but not two in one input.
    """


def source_of(node: Expr) -> Source | None:
    if node.op == "random":
        return node.op, node.text
    return (node.op, node.value) if node.op in SOURCES else None


def fault_operands(root: Expr) -> Iterable[Expr]:
    """The subexpressions whose values decide whether evaluation faults."""
    for node in root.walk():
        if node.op in ("/", "//", "%") and not (node.args[1].op == "const" and node.args[1].value):
            yield node.args[1]
        elif node.op in ("**", "random"):
            yield from node.args
        elif node.op in ("sqrt", "round_to"):
            yield node.args[-1]


class ConeOfInfluence:
    """Finds the sources that affect behaviour. Values that are only shown or sent out are not in `uses`."""

    def __init__(self, program: Program, rules: Iterable[Expr]) -> None:
        self.program = program
        self.uses: dict[Source, SourceUsage] = {}
        self._inflows: dict[Source, list[Expr]] = {}
        transitions = program.transitions.values()
        deciding = [
            *rules,
            *(root for each in transitions for root in (each.guard, each.delay, each.cooldown) if root),
        ]
        deciding += (_is_positive(each.weight) for each in transitions if each.weight)
        shown = [*program.outputs.values(), *(v for each in program.phrases.values() for v in each.values)]
        for block in program.blocks:
            deciding += self._scan_block(block)
            shown += expressions_in(block)
        self._pending: list[Source] = []
        for root in (*deciding, *(part for each in shown for part in fault_operands(each))):
            self._record_uses(root, root, None)
        while self._pending:
            target = self._pending.pop()
            for value in self._inflows.get(target, ()):
                self._record_inflow(target, value)
        for use in self.uses.values():
            _add_shifted_tests(use)

    def _scan_block(self, block: Block) -> Iterable[Expr]:
        """Records data flow into variables and fields, and yields the expressions used as conditions."""
        for statement in statements_in(block):
            match statement:
                case If(branches=branches):
                    yield from (test for test, _ in branches)
                case Assign(variable, value):
                    self._inflows.setdefault(("var", variable), []).append(value)
                    if _may_overflow(variable, value):
                        yield value
                case Raise(fields=fields, delay=delay):
                    for name, value in fields:
                        self._inflows.setdefault(("field", name), []).append(value)
                    yield from [delay] if delay else []
                # The guards of a menu are among the program's transitions.
                case (
                    Say()
                    | StageDirection()
                    | Vary()
                    | Call()
                    | Await()
                    | Cancel()
                    | Log()
                    | Once()
                    | Menu()
                    | Wait()
                    | Heading()
                    | Jump()
                    | SectionCall()
                    | Return()
                ):
                    pass
                case _:
                    assert_never(statement)

    def _use(self, source: Source) -> SourceUsage:
        if source not in self.uses:
            self.uses[source] = SourceUsage()
            self._pending.append(source)
        return self.uses[source]

    def _record_inflow(self, target: Source, value: Expr) -> None:
        step = value.args[1] if value.op in ("+", "-") and source_of(value.args[0]) == target else None
        if step is None or step.op != "const" or target[0] != "var":
            self._record_uses(value, value, target)
        elif not self.program.variables[target[1]].game:
            self.uses[target].directions.add((value.op == "+") == (step.number >= 0))
        elif self._is_integer(target[1], value):
            amount = int(step.number)
            self.uses[target].shifts.add(amount if value.op == "+" else -amount)
            self.uses[target].nearby_constants.add(amount)
        else:
            self._record_uses(value, value, target)

    def _is_integer(self, variable: str, value: Expr) -> bool:
        return self.program.variables[variable].type == value.type == "int"

    def _record_uses(self, node: Expr, root: Expr, target: Source | None) -> None:
        if node.op == "compare":
            for operator, (left, right) in zip(node.value, pairwise(node.args), strict=True):
                self._record_operand(left, operator, right, root, target)
                self._record_operand(right, MIRRORED[operator], left, root, target)
            return
        if node.op == "in" and "const" in (node.args[0].op, node.args[1].op):
            self._record_membership(node.args[0], node.args[1], root, target)
            return
        if source := source_of(node):
            use = self._use(source)
            use.is_inexact = use.is_inexact or node.type != "bool"
            use.nearby_constants.update(each.value for each in root.walk() if each.op == "const")
            use.flows_into.update([target] if target else [])
        for arg in node.args:
            self._record_uses(arg, root, target)

    def _record_membership(self, option: Expr, held: Expr, root: Expr, target: Source | None) -> None:
        """`mood in [friend, foe]` compares with each, and `rose in gifts` is a comparison of its own kind."""
        if held.op == "const":
            for name in members_of(str(held.value)):
                self._record_operand(option, "==", ConstExpr(option.type, name), root, target)
        else:
            self._record_operand(held, "has", option, root, target)

    def _record_operand(
        self, side: Expr, operator: str, other: Expr, root: Expr, target: Source | None
    ) -> None:
        source = source_of(side)
        if source and other.op == "const":
            self._use(source).comparisons.add((operator, other.value))
            for arg in side.args:
                self._record_uses(arg, root, target)
            return
        if source:
            self._use(source).compared_with.append(other)
        self._record_uses(side, root, target)

    def limits(self, source: Source) -> tuple[float, float]:
        """The bounds beyond which all values of a monotonic counter are equivalent."""
        use = self.uses[source]
        infinity = float("inf")
        numbers = [number for _, number in use.comparisons if not isinstance(number, str)]
        if use.is_inexact or not numbers:
            return -infinity, infinity
        low = -infinity if True in use.directions else min(numbers) - 1
        high = infinity if False in use.directions else max(numbers) + 1
        return low, high


def _is_positive(weight: Expr) -> Expr:
    """The search tries every branch in a draw, so only this much of a weight matters."""
    return CompareExpr((weight.args[0] if weight.op == "float" else weight, ConstExpr("int", 0)), (">",))


def _add_shifted_tests(use: SourceUsage) -> None:
    """Adds comparisons for shifted values: `gold >= 5` after `gold -= 3` compares `gold` with 8."""
    edges = {edge - shift for _, edge in use.comparisons if not isinstance(edge, str) for shift in use.shifts}
    if use.is_inexact or len(edges) > _MAX_SHIFTED_TESTS:
        use.is_inexact = True
    else:
        # Both, since a value that is pushed out of its range stops exactly at the end of it.
        use.comparisons.update((operator, edge) for edge in edges for operator in ("<", "=="))


def _may_overflow(variable: str, value: Expr) -> bool:
    """Whether repeating the assignment soon overflows a number or a text, as doubling does."""
    reads = sum(node.op == "var" and node.value == variable for node in value.walk())
    return reads > 1 or (reads == 1 and value.uses("*", "**", "concat"))
