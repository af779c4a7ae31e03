"""Which values can change what a chart does, and where their boundaries lie."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, assert_never

from model.checks.conditions import MIRRORED, SOURCES
from model.compiler.program import Program
from model.script.nodes import (
    Assign,
    Block,
    Call,
    Expr,
    If,
    Log,
    Raise,
    Say,
    Vary,
    expressions_in,
    statements_in,
)

Source = tuple[str, str]
"""An op and its value: a variable, field, query, or count of visits or ticks. For `random`, its text."""
_MOST_SHIFTED_TESTS = 64


@dataclass
class Use:
    """How the conditions of a chart depend on one source."""

    tests: set[tuple[str, Any]] = field(default_factory=set)
    """Each comparison with a constant, as an operator and that constant."""
    loose: bool = False
    """Whether it matters in some other way too, so that no short list of values stands for them all."""
    rivals: list[Expr] = field(default_factory=list)
    """What else it is compared with."""
    near: set[Any] = field(default_factory=set)
    """Constants in the expressions that it is worked into."""
    feeds: set[Source] = field(default_factory=set)
    steps: set[bool] = field(default_factory=set)
    """Of a variable that is counted up or down by a constant: True for up."""
    shifts: set[int] = field(default_factory=set)
    """Of a game variable that is a whole number: the constants that actions add to it.

    `tests` then holds for the value before and after one such action, but not after two in one input.
    """


def source_of(node: Expr) -> Source | None:
    if node.op == "random":
        return node.op, node.text
    return (node.op, node.value) if node.op in SOURCES else None


def risky_parts(root: Expr) -> Iterable[Expr]:
    """The parts whose value decides whether working the expression out faults."""
    for node in root.walk():
        if node.op in ("/", "//", "%") and not (node.args[1].op == "const" and node.args[1].value):
            yield node.args[1]
        elif node.op in ("**", "random"):
            yield from node.args


class Influence:
    """`uses` leaves out what is only shown or handed to the game: situations that differ in that are one."""

    def __init__(self, program: Program, rules: Iterable[Expr]) -> None:
        self.program = program
        self.uses: dict[Source, Use] = {}
        self._inflows: dict[Source, list[Expr]] = {}
        arrows = program.transitions.values()
        deciding = [*rules, *(root for each in arrows for root in (each.guard, each.delay) if root)]
        shown = [*program.outputs.values(), *(v for each in program.phrases.values() for v in each.values)]
        for block in program.blocks:
            deciding += self._read(block)
            shown += expressions_in(block)
        self._pending: list[Source] = []
        for root in (*deciding, *(part for each in shown for part in risky_parts(each))):
            self._note(root, root, None)
        while self._pending:
            target = self._pending.pop()
            for value in self._inflows.get(target, ()):
                self._note_inflow(target, value)
        for use in self.uses.values():
            _add_shifted_tests(use)

    def _read(self, block: Block) -> Iterable[Expr]:
        """Notes what flows into variables and fields, and gives the expressions that decide something."""
        for statement in statements_in(block):
            match statement:
                case If(branches=branches):
                    yield from (test for test, _ in branches)
                case Assign(variable, value):
                    self._inflows.setdefault(("var", variable), []).append(value)
                    if _may_run_away(variable, value):
                        yield value
                case Raise(fields=fields, delay=delay):
                    for name, value in fields:
                        self._inflows.setdefault(("field", name), []).append(value)
                    yield from [delay] if delay else []
                case Say() | Vary() | Call() | Log():
                    pass
                case _:
                    assert_never(statement)

    def _use(self, source: Source) -> Use:
        if source not in self.uses:
            self.uses[source] = Use()
            self._pending.append(source)
        return self.uses[source]

    def _note_inflow(self, target: Source, value: Expr) -> None:
        step = value.args[1] if value.op in ("+", "-") and source_of(value.args[0]) == target else None
        if step is None or step.op != "const" or target[0] != "var":
            self._note(value, value, target)
        elif not self.program.variables[target[1]].game:
            self.uses[target].steps.add((value.op == "+") == (step.number >= 0))
        elif self._is_whole(target[1], value):
            amount = int(step.number)
            self.uses[target].shifts.add(amount if value.op == "+" else -amount)
            self.uses[target].near.add(amount)
        else:
            self._note(value, value, target)

    def _is_whole(self, variable: str, value: Expr) -> bool:
        return self.program.variables[variable].type == value.type == "int"

    def _note(self, node: Expr, root: Expr, target: Source | None) -> None:
        if node.op == "compare":
            for operator, (left, right) in zip(node.value, pairwise(node.args), strict=True):
                self._note_side(left, operator, right, root, target)
                self._note_side(right, MIRRORED[operator], left, root, target)
            return
        if source := source_of(node):
            use = self._use(source)
            use.loose = use.loose or node.type != "bool"
            use.near.update(each.value for each in root.walk() if each.op == "const")
            use.feeds.update([target] if target else [])
        for arg in node.args:
            self._note(arg, root, target)

    def _note_side(self, side: Expr, operator: str, other: Expr, root: Expr, target: Source | None) -> None:
        source = source_of(side)
        if source and other.op == "const":
            self._use(source).tests.add((operator, other.value))
            for arg in side.args:
                self._note(arg, root, target)
            return
        if source:
            self._use(source).rivals.append(other)
        self._note(side, root, target)

    def limits(self, source: Source) -> tuple[float, float]:
        """Beyond these, one value of a counter is as good as another, for it never comes back."""
        use, far = self.uses[source], float("inf")
        numbers = [number for _, number in use.tests if not isinstance(number, str)]
        if use.loose or not numbers:
            return -far, far
        return -far if True in use.steps else min(numbers) - 1, far if False in use.steps else max(
            numbers
        ) + 1


def _add_shifted_tests(use: Use) -> None:
    """`gold >= 5` after `gold -= 3` is decided by where `gold` stood against 8."""
    edges = {edge - shift for _, edge in use.tests if not isinstance(edge, str) for shift in use.shifts}
    if use.loose or len(edges) > _MOST_SHIFTED_TESTS:
        use.loose = True
    else:
        # Both, since a value that is pushed out of its range stops exactly at the end of it.
        use.tests.update((operator, edge) for edge in edges for operator in ("<", "=="))


def _may_run_away(variable: str, value: Expr) -> bool:
    """Doubling soon passes the largest number or the longest text, which counting up never does."""
    reads = sum(node.op == "var" and node.value == variable for node in value.walk())
    return reads > 1 or (reads == 1 and value.uses("*", "**", "concat"))
