"""A small guard solver: converts a guard to disjunctive normal form over intervals.

Each case confines some unknown values to ranges. An expression that is not understood becomes an unknown of
its own. So the cases over-approximate the guard, and a guard with no case is never true.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Final

from model.chart import Chart
from model.checks.ranges import EVERYTHING, Ranges, between, intersection, ranges_text, satisfying, union
from model.engine.inspection import members_of
from model.script.nodes import CompareExpr, Expr, constant_args

MAX_CASES = 64
SOURCES: Final = ("var", "field", "query", "visits", "elapsed", "elapsed_seconds")
OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


class TooComplexError(Exception):
    """A condition has too many cases to analyse, so nothing is reported about it."""


@dataclass(frozen=True, slots=True)
class Unknown:
    key: Hashable
    expression: Expr = field(compare=False)
    """The expression that it represents. For a difference of two values, their comparison."""
    possible: Ranges = field(compare=False)
    is_integer: bool = field(compare=False)
    """Whether its values are integers. Truth values and texts are numbered, so only floats are not."""

    @property
    def is_plain(self) -> bool:
        return self.expression.op in SOURCES and not self.expression.uses("chance", "random")

    @property
    def is_number(self) -> bool:
        return self.expression.type in ("int", "float")


Case = dict[Unknown, Ranges]
Cases = list[Case]
ALWAYS: Cases = [{}]


def structural_key(node: Expr) -> Hashable:
    """A key that is equal for structurally equal expressions. Each roll of the dice has its own key."""
    if node.op in ("chance", "random"):
        return id(node)
    return node.op, node.type, node.value, tuple(map(structural_key, node.args))


def conjunction(first: Cases, second: Cases) -> Cases:
    if first is ALWAYS or second is ALWAYS:
        return second if first is ALWAYS else first
    return disjunction(case for one in first for other in second if (case := _merged(one, other)) is not None)


def _merged(one: Case, other: Case) -> Case | None:
    case = one | {
        key: intersection(one[key], ranges) if key in one else ranges for key, ranges in other.items()
    }
    return case if all(case.values()) else None


def disjunction(cases: Iterable[Case]) -> Cases:
    """Combines cases with `or`, and merges those that confine the same single unknown."""
    single: Case = {}
    others: Cases = []
    for case in cases:
        if len(case) == 1:
            [(unknown, ranges)] = case.items()
            single[unknown] = (
                union(single[unknown] + ranges, unknown.is_integer) if unknown in single else ranges
            )
        elif case not in others:
            others.append(case)
        if len(others) > MAX_CASES or len(case) > MAX_CASES:
            raise TooComplexError
    return [*({unknown: ranges} for unknown, ranges in single.items()), *others]


def unknowns_in(*solver: Cases) -> list[Unknown]:
    return list({unknown: None for cases in solver for case in cases for unknown in case})


class GuardSolver:
    def __init__(self, chart: Chart, trust_game_ranges: bool = False) -> None:
        """A game variable's range is used only if `trust_game_ranges`, since the game may ignore it."""
        self.chart = chart
        self.trust_game_ranges = trust_game_ranges
        self._texts: dict[str, int] = {}
        self._options = {x.name: [each.name for each in x.options] for x in chart.enums.values()}

    def cases(self, node: Expr | None, wanted: bool = True, state: str | None = None) -> Cases:
        """The cases in which a guard equals `wanted` while `state` is active. May raise `TooComplexError`."""
        if node is None or node.op == "const":
            return ALWAYS if (node is None or node.value) == wanted else []
        match node.op:
            case "not":
                return self.cases(node.args[0], not wanted, state)
            case "and" | "or":
                parts = [self.cases(each, wanted, state) for each in node.args]
                return _combined(parts, every=(node.op == "and") == wanted)
            case "compare":
                pairs = zip(node.value, pairwise(node.args), strict=True)
                parts = [self._compared(op if wanted else OPPOSITE[op], *sides, node) for op, sides in pairs]
                return _combined(parts, every=wanted)
            case "in" if (held := node.args[1]).op == "const":
                subject, operator = self._unknown(node.args[0]), "==" if wanted else "!="
                numbers = [self._number(name, node.args[0].type) for name in members_of(str(held.value))]
                return _combined([_confined(subject, operator, each) for each in numbers], every=not wanted)
            case "chance" if node.args[0].op == "const" and node.args[0].value in (0, 1):
                return ALWAYS if node.args[0].value == wanted else []
            case "active" if state and (known := self._is_active(node.value, state)) is not None:
                return ALWAYS if known == wanted else []
        return _confined(self._unknown(node), "==", int(wanted))

    def _is_active(self, asked: str, state: str) -> bool | None:
        tree = self.chart.tree
        if asked == state or tree.is_inside(state, asked):
            return True
        if tree.is_inside(asked, state):
            return None
        shared = tree.common_parent([asked, state])
        return None if shared and self.chart.states[shared].kind == "parallel" else False

    def _compared(self, operator: str, left: Expr, right: Expr, whole_comparison: Expr) -> Cases:
        if right.op != "const" and (
            left.op == "const" or repr(structural_key(left)) > repr(structural_key(right))
        ):
            operator, left, right = MIRRORED[operator], right, left
        if right.op == "const":
            return _confined(self._unknown(left), operator, self._number(right.value, right.type))
        key = ("difference", structural_key(left), structural_key(right))
        meaning = CompareExpr((left, right), (), whole_comparison.text)
        possible = between(0, 0) if key[1] == key[2] else EVERYTHING
        return _confined(Unknown(key, meaning, possible, "float" not in (left.type, right.type)), operator, 0)

    def _number(self, value: float | str, kind: str) -> float:
        if isinstance(value, str) and value in self._options.get(kind, ()):
            return self._options[kind].index(value)
        return self._texts.setdefault(value, len(self._texts)) if isinstance(value, str) else value

    def _unknown(self, node: Expr) -> Unknown:
        possible = EVERYTHING
        if node.op == "const":
            possible = between(number := self._number(node.value, node.type), number)
        elif self._options.get(node.type):
            possible = between(0, len(self._options[node.type]) - 1)
        elif node.type == "bool":
            possible = between(0, 1)
        elif node.op in ("visits", "elapsed", "elapsed_seconds", "abs", "sqrt"):
            possible = between(0, None)
        elif node.op == "random" and (ends := constant_args(node)):
            possible = between(*sorted(each.number for each in ends))
        elif node.op == "var" and node.type != "text":
            variable = self.chart.variables[node.value]
            if self.trust_game_ranges or not variable.game:
                possible = between(variable.minimum, variable.maximum)
        return Unknown(structural_key(node), node, possible, node.type != "float")

    def case_text(self, case: Case) -> str:
        return " and ".join(self._confinements(case))

    def _confinements(self, case: Case) -> Iterator[str]:
        for unknown, ranges in case.items():
            node = unknown.expression
            if ranges == unknown.possible:
                continue
            if unknown.is_number:
                yield f"{node.text} is {ranges_text(ranges)}"
            elif node.op == "compare" and not node.value:
                signs = [
                    intersection(ranges, satisfying(op, 0, unknown.is_integer)) for op in ("<", "==", ">")
                ]
                operator = "".join(sign for sign, found in zip("<=>", signs, strict=True) if found)
                operator = {"=": "==", "<>": "!=", "=>": ">="}.get(operator, operator)
                if operator != "<=>":
                    yield f"{node.args[0].text} {operator} {node.args[1].text}"
            elif node.type == "bool":
                yield f"{node.text} is {'true' if ranges[0][0][0] else 'false'}"
            elif options := self._options.get(node.type):
                names = (name for n, name in enumerate(options) if intersection(ranges, between(n, n)))
                yield f"{node.text} is {' or '.join(names)}"
            else:
                others = bool(intersection(ranges, between(-1, -1)))
                texts = [
                    f'"{t}"'
                    for t, n in self._texts.items()
                    if bool(intersection(ranges, between(n, n))) != others
                ]
                yield f"{node.text} is {'not ' if others else ''}{' or '.join(texts)}"


def _confined(unknown: Unknown, operator: str, number: float) -> Cases:
    ranges = intersection(unknown.possible, satisfying(operator, number, unknown.is_integer))
    if not ranges:
        return []
    return ALWAYS if ranges == unknown.possible else [{unknown: ranges}]


def _combined(parts: list[Cases], every: bool) -> Cases:
    if len(parts) == 1:
        return parts[0]
    if not every:
        return disjunction(case for cases in parts for case in cases)
    result = ALWAYS
    for cases in parts:
        result = conjunction(result, cases)
    return result
