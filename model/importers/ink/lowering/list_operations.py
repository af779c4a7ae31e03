"""Ink's operators and functions on lists, written with what scripts can do to a set."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from model.chart.value_types import is_set
from model.importers.ink.lowering.lists import EMPTY, Item, literal
from model.importers.ink.lowering.operators import alike, negation, number, size, truth
from model.importers.ink.lowering.variables import UNKNOWN
from model.importers.ink.steps import Block, Branching, Case
from model.importers.ink.syntax.nodes import DottedName, ListDefinition
from model.importers.story.code import Code, call, conditional, constant, joined, operation
from model.importers.story.passages import UnsupportedError

if TYPE_CHECKING:
    from model.importers.ink.lowering.expressions import Evaluator

LIST_ARITIES = {
    **{f"LIST_{each}": 1 for each in ("COUNT", "VALUE", "MIN", "MAX", "ALL", "INVERT", "RANDOM")},
    "LIST_RANGE": 3,
}
_ZERO, _ONE = constant(0), constant(1)
_LATER = Code("later", UNKNOWN)
"""Stands in until the story is lowered again with its types known."""


class ListOperations:
    """For one operator or call. `key` names the variables that it may need."""

    def __init__(self, evaluator: Evaluator, key: object) -> None:
        self._evaluator, self._key, self._shared = evaluator, key, evaluator.frame.shared
        self._lists, self._variables = self._shared.lists, self._shared.variables

    def listing(self, paths: Sequence[DottedName]) -> Code:
        result = EMPTY
        for path in paths:
            if not (item := self._lists.find(path)):
                raise UnsupportedError(f"No list has an item called {'.'.join(path)}.")
            result = self.binary(result, "+", item.alone)
        return result

    def numbered(self, definition: ListDefinition, values: Sequence[Code]) -> Code:
        """`Mood(2)`, or `Mood()` for none."""
        kind, items = self._lists.type_of(definition), self._lists.listed(definition)
        if not values:
            return literal([], kind)
        wanted = self._steady(number(values[0]))
        if wanted.value is not None:
            return literal([each for each in items if each.value == wanted.value][:1], kind)
        cases = [(operation(wanted, "==", constant(x.value)), x.alone) for x in items]
        return _first_of(cases, literal([], kind))

    def shown(self, held: Code) -> Code:
        items = self._lists.possible(held)
        if held.value is not None:
            return constant(", ".join(each.name for each in items))
        if renamed := next((each for each in items if each.option != each.name), None):
            raise UnsupportedError(f"This would show {renamed.option} for {renamed.name}. Rename that item.")
        return held

    def binary(self, left: Code, operator: str, right: Code) -> Code:
        if UNKNOWN in (left.type, right.type):
            self._variables.expect_alike(left, right)
            return _LATER
        if operator in ("+", "-") and right.type == "int":
            return self._stepped(left, operator, right)
        if not (is_set(left.type) and is_set(right.type)):
            raise UnsupportedError("This mixes a list with another kind of value.")
        self._shared.facts.add("types", (left.type, right.type), left.type, right.type)
        left, right = alike(left, right)
        if operator in ("+", "-"):
            return self._combined(left, operator, right)
        if operator == "^":
            left = self._steady(left)
            return self._combined(left, "-", self._combined(left, "-", right))
        if operator in ("?", "!?"):
            return self._contains(left, right) if operator == "?" else self._lacks(left, right)
        if operator in ("==", "!="):
            if left.value is None or right.value is None:
                return operation(left, operator, right)
            return constant((left.value == right.value) == (operator == "=="))
        if operator in ("<", "<=", ">", ">="):
            return self._ordered(self._steady(left), operator, self._steady(right, 1))
        raise UnsupportedError(f"Ink allows no {operator} between lists.")

    def function(self, name: str, values: Sequence[Code]) -> Code:
        held = values[0]
        if any(each.type == UNKNOWN for each in values):
            return _LATER
        if not is_set(held.type):
            raise UnsupportedError(f"{name} needs a list, and may be given something else.")
        if name == "LIST_COUNT":
            return size(held)
        if name in ("LIST_ALL", "LIST_INVERT"):
            whole = self._all(held)
            return whole if name == "LIST_ALL" else self._combined(whole, "-", held)
        held = self._steady(held)
        if name == "LIST_VALUE":
            return self._bound(held, is_highest=True)
        if name == "LIST_RANGE":
            return self._range(held, self._steady(values[1], 1), self._steady(values[2], 2))
        return self._drawn(held) if name == "LIST_RANDOM" else self._extreme(held, name == "LIST_MAX")

    def _steady(self, code: Code, place: int = 0) -> Code:
        """Fit to be written many times."""
        is_simple = code.value is not None or code.text.isidentifier()
        return code if is_simple else self._evaluator.kept(code, (self._key, place))

    def _combined(self, left: Code, operator: str, right: Code) -> Code:
        added = self._lists.possible(right)
        if left.value is not None and right.value is not None:
            held = set(self._lists.possible(left))
            return literal(held.union(added) if operator == "+" else held.difference(added), left.type)
        if "" in (left.value, right.value):
            return right if left.value == "" and operator == "+" else left
        return operation(left, operator, added[0].code if right.value and len(added) == 1 else right)

    def _has(self, held: Code, item: Item, operator: str = "in") -> Code:
        if held.value is not None:
            return constant((item in self._lists.possible(held)) == (operator == "in"))
        return operation(item.code, operator, held)

    def _is_within(self, held: Code, allowed: Code) -> Code:
        return operation(size(self._combined(held, "-", allowed)), "==", _ZERO)

    def _contains(self, held: Code, wanted: Code) -> Code:
        if wanted.value is None:
            wanted = self._steady(wanted, 1)
            return operation(truth(self._variables, wanted), "and", self._is_within(wanted, held))
        items = self._lists.possible(wanted)
        held = self._steady(held) if len(items) > 1 else held
        return joined("and", [self._has(held, each) for each in items] or [constant(False)])

    def _lacks(self, held: Code, wanted: Code) -> Code:
        if wanted.value and len(items := self._lists.possible(wanted)) == 1:
            return self._has(held, items[0], "not in")
        return negation(self._contains(held, wanted))

    def _ordered(self, left: Code, operator: str, right: Code) -> Code:
        """The side that is said to be greater must hold something, and anything is greater than nothing."""
        is_greater, is_strict = operator[0] == ">", len(operator) == 1
        if right.value and len(items := self._lists.possible(right)) == 1:
            sign = 1 if is_greater else -1
            allowed = (
                x for x in self._lists.whole(left.type) if (x.value - items[0].value) * sign >= is_strict
            )
            within = self._is_within(left, literal(allowed, left.type))
            return operation(truth(self._variables, left), "and", within) if is_greater else within
        high, low = (left, right) if is_greater else (right, left)
        ends = [(False, True)] if is_strict else [(False, False), (True, True)]
        sign_of_order = ">" if is_strict else ">="
        tests = [operation(self._bound(high, x), sign_of_order, self._bound(low, y)) for x, y in ends]
        is_above = operation(operation(size(low), "==", _ZERO), "or", joined("and", tests))
        return operation(truth(self._variables, high), "and", is_above)

    def _bound(self, held: Code, is_highest: bool) -> Code:
        items = self._lists.possible(held)[:: -1 if is_highest else 1]
        return _first_of([(self._has(held, each), constant(each.value)) for each in items], _ZERO)

    def _extreme(self, held: Code, is_highest: bool) -> Code:
        items = self._lists.possible(held)[:: -1 if is_highest else 1]
        if len({each.value for each in items}) < len(items):
            raise UnsupportedError(
                "Several items that this list may hold have the same number. Number them apart."
            )
        return _first_of([(self._has(held, x), x.alone) for x in items], literal([], held.type))

    def _all(self, held: Code) -> Code:
        """Ink gives every item of the lists that the set's items came from."""
        whole = self._lists.whole(held.type)
        sources = {each.list for each in self._lists.possible(held)}
        own = self._shared.definitions.get(str(self._variables.key_of(held)))
        if isinstance(own, ListDefinition):
            is_sure = len(sources) == 1 or not self._shared.facts.of("changed", own.name)
            sources = {own.name}
        elif held.value is None:
            types = self._variables.types_in(held)
            is_sure = len(sources) == 1 and bool(types) and EMPTY.type not in types
        else:
            is_sure = bool(held.value) or not whole
        if not is_sure:
            raise UnsupportedError("Which list this means depends on what it holds. Name the list itself.")
        return literal((each for each in whole if each.list in sources), held.type)

    def _gathered(self, cases: Iterable[tuple[Code, Item]], kind: str) -> Code:
        """The set of the items whose tests pass."""
        result = literal([], kind)
        for test, item in cases:
            result = self._combined(result, "+", _first_of([(test, item.alone)], literal([], kind)))
        return result

    def _stepped(self, held: Code, operator: str, amount: Code) -> Code:
        if not isinstance(amount.value, int):
            raise UnsupportedError("A list can be stepped only by a number that is written out.")
        held, step = self._steady(held), amount.value if operator == "+" else -amount.value
        places = {(each.list, each.value): each for each in reversed(self._lists.whole(held.type))}
        moves = ((x, places.get((x.list, x.value + step))) for x in self._lists.possible(held))
        return self._gathered(((self._has(held, old), new) for old, new in moves if new), held.type)

    def _range(self, held: Code, low: Code, high: Code) -> Code:
        items = self._lists.possible(held)
        if is_set(high.type):
            top = constant(max((each.value for each in items), default=0))
            high = _first_of([(truth(self._variables, high), self._bound(high, is_highest=True))], top)
        low = self._steady(self._bound(low, is_highest=False) if is_set(low.type) else number(low), 3)
        high = self._steady(number(high), 4)
        if isinstance(low.value, int) and isinstance(high.value, int):
            outside = (each for each in items if not low.value <= each.value <= high.value)
            return self._combined(held, "-", literal(outside, held.type))

        def is_kept(item: Item) -> Code:
            value = constant(item.value)
            tests = [self._has(held, item), operation(low, "<=", value), operation(value, "<=", high)]
            return joined("and", [each for each in tests if each.value is None])

        return self._gathered(((is_kept(each), each) for each in items), held.type)

    def _drawn(self, held: Code) -> Code:
        """Draws a place among the items that it holds, and counts down to it."""
        origin, assign = self._evaluator.origin, self._variables.assign
        place = self._evaluator.kept(
            call("random", "int", _ONE, call("max", "int", size(held), _ONE)), self._key
        )
        result = self._evaluator.kept(literal([], held.type), (self._key, "drawn"))
        for item in self._lists.possible(held):
            found = Case(operation(place, "==", _ZERO), [assign(origin, result, item.alone)], origin)
            body: Block = [assign(origin, place, operation(place, "-", _ONE)), Branching(origin, [found])]
            test = self._has(held, item)
            self._evaluator.steps += body if test.value else [Branching(origin, [Case(test, body, origin)])]
        return result


def _first_of(cases: Sequence[tuple[Code, Code]], otherwise: Code) -> Code:
    """The value beside the first test that passes."""
    for test, value in reversed(cases):
        if test.value is not False:
            otherwise = value if test.value else conditional(value, test, otherwise)
    return otherwise
