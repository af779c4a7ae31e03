"""When a guard can be true, as cases that each confine some unknown values to ranges.

Whatever is not understood becomes an unknown of its own. So the cases may allow too much, but never too
little: a guard that has no case is never true.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Final

from model.chart import Chart
from model.checks.ranges import EVERYTHING, Ranges, between, in_words, joined, overlap, satisfying
from model.script.nodes import CompareExpr, Expr, constant_args

MOST_CASES = 64
SOURCES: Final = ("var", "field", "query", "visits", "elapsed")
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


class TooTangled(Exception):
    """A condition has more cases than are worth following, so nothing is claimed about it."""


@dataclass(frozen=True, slots=True)
class Unknown:
    key: Hashable
    expression: Expr = field(compare=False)
    """What it stands for: a value, or the comparison of two values whose difference it is."""
    possible: Ranges = field(compare=False)
    whole: bool = field(compare=False)
    """True for all but floats: truth values and texts are numbered."""

    @property
    def is_plain(self) -> bool:
        return self.expression.op in SOURCES and not self.expression.uses("chance", "random")

    @property
    def is_number(self) -> bool:
        return self.expression.type in ("int", "float")


Case = dict[Unknown, Ranges]
Cases = list[Case]
ALWAYS: Cases = [{}]


def shape_of(node: Expr) -> Hashable:
    """Equal for expressions that have the same value at one moment, as no two rolls of the dice do."""
    if node.op in ("chance", "random"):
        return id(node)
    return node.op, node.type, node.value, tuple(map(shape_of, node.args))


def both(first: Cases, second: Cases) -> Cases:
    if first is ALWAYS or second is ALWAYS:
        return second if first is ALWAYS else first
    return either(case for one in first for other in second if (case := _merged(one, other)) is not None)


def _merged(one: Case, other: Case) -> Case | None:
    case = one | {key: overlap(one[key], ranges) if key in one else ranges for key, ranges in other.items()}
    return case if all(case.values()) else None


def either(cases: Iterable[Case]) -> Cases:
    """Cases about the same single unknown become one."""
    single: Case = {}
    others: Cases = []
    for case in cases:
        if len(case) == 1:
            [(unknown, ranges)] = case.items()
            single[unknown] = joined(single[unknown] + ranges, unknown.whole) if unknown in single else ranges
        elif case not in others:
            others.append(case)
        if len(others) > MOST_CASES or len(case) > MOST_CASES:
            raise TooTangled
    return [*({unknown: ranges} for unknown, ranges in single.items()), *others]


def unknowns_in(*conditions: Cases) -> list[Unknown]:
    return list({unknown: None for cases in conditions for case in cases for unknown in case})


class Conditions:
    def __init__(self, chart: Chart, trusting: bool = False) -> None:
        """Nothing clamps a game variable when the game sets it. Its range counts only if `trusting`."""
        self.chart, self.trusting = chart, trusting
        self._texts: dict[str, int] = {}

    def cases(self, node: Expr | None, wanted: bool = True, state: str | None = None) -> Cases:
        """When a guard has this value, given that `state` is active. May raise `TooTangled`."""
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
                parts = [self._compared(op if wanted else _OPPOSITE[op], *sides, node) for op, sides in pairs]
                return _combined(parts, every=wanted)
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
        if right.op != "const" and (left.op == "const" or repr(shape_of(left)) > repr(shape_of(right))):
            operator, left, right = MIRRORED[operator], right, left
        if right.op == "const":
            return _confined(self._unknown(left), operator, self._number(right.value))
        key = ("difference", shape_of(left), shape_of(right))
        meaning = CompareExpr((left, right), (), whole_comparison.text)
        possible = between(0, 0) if key[1] == key[2] else EVERYTHING
        return _confined(Unknown(key, meaning, possible, "float" not in (left.type, right.type)), operator, 0)

    def _number(self, value: float | str) -> float:
        return self._texts.setdefault(value, len(self._texts)) if isinstance(value, str) else value

    def _unknown(self, node: Expr) -> Unknown:
        possible = EVERYTHING
        if node.op == "const":
            possible = between(number := self._number(node.value), number)
        elif node.type == "bool":
            possible = between(0, 1)
        elif node.op in ("visits", "elapsed", "abs"):
            possible = between(0, None)
        elif node.op == "random" and (ends := constant_args(node)):
            possible = between(*sorted(each.number for each in ends))
        elif node.op == "var" and node.type != "text":
            variable = self.chart.variables[node.value]
            if self.trusting or not variable.game:
                possible = between(variable.minimum, variable.maximum)
        return Unknown(shape_of(node), node, possible, node.type != "float")

    def in_words(self, case: Case) -> str:
        return " and ".join(self._confinements(case))

    def _confinements(self, case: Case) -> Iterator[str]:
        for unknown, ranges in case.items():
            node = unknown.expression
            if ranges == unknown.possible:
                continue
            if unknown.is_number:
                yield f"{node.text} is {in_words(ranges)}"
            elif node.op == "compare" and not node.value:
                signs = [overlap(ranges, satisfying(op, 0, unknown.whole)) for op in ("<", "==", ">")]
                operator = "".join(sign for sign, found in zip("<=>", signs, strict=True) if found)
                operator = {"=": "==", "<>": "!=", "=>": ">="}.get(operator, operator)
                if operator != "<=>":
                    yield f"{node.args[0].text} {operator} {node.args[1].text}"
            elif node.type == "bool":
                yield f"{node.text} is {'true' if ranges[0][0][0] else 'false'}"
            else:
                others = bool(overlap(ranges, between(-1, -1)))
                texts = [
                    f'"{t}"' for t, n in self._texts.items() if bool(overlap(ranges, between(n, n))) != others
                ]
                yield f"{node.text} is {'not ' if others else ''}{' or '.join(texts)}"


def _confined(unknown: Unknown, operator: str, number: float) -> Cases:
    ranges = overlap(unknown.possible, satisfying(operator, number, unknown.whole))
    if not ranges:
        return []
    return ALWAYS if ranges == unknown.possible else [{unknown: ranges}]


def _combined(parts: list[Cases], every: bool) -> Cases:
    if len(parts) == 1:
        return parts[0]
    if not every:
        return either(case for cases in parts for case in cases)
    result = ALWAYS
    for cases in parts:
        result = both(result, cases)
    return result
