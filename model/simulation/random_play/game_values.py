"""Finds what a game supplies to a chart, and guesses a pool for each from how the chart compares it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from model import limits
from model.chart import Value, ValueType
from model.chart.value_types import is_set
from model.engine.inspection import result_field
from model.script.nodes import Assign, Expr, ReadExpr, constant_args, expressions_in, statements_in
from model.simulation.playable import PlayableChart
from model.simulation.random_play.pools import ListPool, Pool, RangePool, SubsetPool
from model.simulation.wording import call_text

_Read = tuple[str, str]
"""The `op` and `value` of a `ReadExpr`."""
_UNCOMPARED = 1, 10


@dataclass(frozen=True)
class GameValue:
    kind: Literal["query", "variable", "start", "field", "result"]
    """A `start` is a game variable that scripts change, so the game gives only its first value."""
    id: str
    """Of the query, variable, field or task."""
    title: str
    type: ValueType
    pool: Pool
    args: tuple[Value, ...] | None = None
    """For a query: its constant arguments, or None for any others."""

    @property
    def key(self) -> str:
        return f"{self.id}{self.args!r}" if self.args else self.id


def game_values(playable: PlayableChart) -> Iterator[GameValue]:
    program, usage = playable.program, _Usage(playable)
    calls = [(key, args or None) for key, args in playable.constant_query_calls]
    for key, args in dict.fromkeys([*calls, *((key, None) for key in usage.open_queries)]):
        query = program.queries[key]
        default = playable.tables.queries[query.name].default
        is_only_call = args is None and all(each != key for each, _ in calls)
        title = (
            f"{query.name}(…)" if is_only_call else call_text(query.name, args if query.parameters else ())
        )
        yield GameValue(
            "query", key, title, query.type, usage.pool(("query", key), query.type, default), args
        )
    for each in program.variables.values():
        if each.game:
            default = playable.tables.variables[each.id].default
            if each.id in usage.assigned:
                yield GameValue("start", each.id, each.name, each.type, ListPool((default,)))
            else:
                pool = usage.pool(("var", each.id), each.type, default, each.minimum, each.maximum)
                yield GameValue("variable", each.id, each.name, each.type, pool)
    for event in playable.game_events:
        for field in event.fields:
            pool = usage.pool(("field", field.name), field.type)
            yield GameValue("field", field.id, f"{event.name}.{field.name}", field.type, pool)
    for task in playable.tasks:
        if task.result:
            pool = usage.pool(("field", result_field(task.name)), task.result)
            yield GameValue("result", task.id, f"{task.name}.result", task.result, pool)


class _Usage:
    def __init__(self, playable: PlayableChart) -> None:
        self._playable = playable
        program = playable.program
        self.assigned = set[str]()
        self.open_queries: dict[str, None] = {}
        """Those that are asked with arguments that vary."""
        self._compared = defaultdict[_Read, list[tuple[str, Value]]](list)
        self._copies = defaultdict[_Read, list[_Read]](list)
        for statement in (each for block in program.blocks for each in statements_in(block)):
            if isinstance(statement, Assign):
                self.assigned.add(statement.variable)
                if isinstance(source := _unconverted(statement.value), ReadExpr):
                    self._copies[source.op, source.value].append(("var", statement.variable))
        roots = [root for block in program.blocks for root in expressions_in(block)]
        roots += [root for each in program.transitions.values() for root in each.expressions]
        roots += [root for each in program.phrases.values() for root in each.values]
        for node in (node for root in roots for node in root.walk()):
            if node.op == "query" and constant_args(node) is None:
                self.open_queries[node.value] = None
            elif node.op == "compare":
                for operator, (left, right) in zip(node.value, pairwise(node.args), strict=True):
                    self._note(operator, left, right)
                    self._note(operator, right, left)

    def _note(self, operator: str, side: Expr, other: Expr) -> None:
        if (value := self._typical(other)) is not None:
            for node in side.walk():
                if isinstance(node, ReadExpr):
                    self._compared[node.op, node.value].append((operator, value))

    def _typical(self, node: Expr) -> Value | None:
        """A constant's value, or a variable's default."""
        node = _unconverted(node)
        if node.op == "neg":
            value = self._typical(node.args[0])
            return -value if isinstance(value, int | float) else None
        if node.op == "var" and node.value in self._playable.program.variables:
            return self._playable.program.variables[node.value].default
        return node.value if node.op == "const" else None

    def pool(
        self,
        read: _Read,
        kind: ValueType,
        default: Value | None = None,
        least: float | None = None,
        most: float | None = None,
    ) -> Pool:
        if options := self._playable.options_of(kind):
            return SubsetPool(options) if is_set(kind) else ListPool(options)
        if kind == "bool":
            return ListPool((True, False))
        tests = [test for each in (read, *self._copies[read]) for test in self._compared[each]]
        if kind not in ("int", "float"):
            texts = [value for _, value in tests if isinstance(value, str)]
            return ListPool(tuple(dict.fromkeys([default or "", *texts])))
        convert = int if kind == "int" else float
        numbers = [value for _, value in tests if not isinstance(value, str)]
        if not numbers:
            return RangePool(*_UNCOMPARED, kind == "int") if default is None else ListPool((default,))
        least = -limits.NUMBER if least is None else least
        most = limits.NUMBER if most is None else most
        if all(operator in ("==", "!=") for operator, _ in tests):
            values = [float(default or 0), *numbers, max(numbers) + 1]
            return ListPool(tuple(dict.fromkeys(convert(x) for x in values if least <= x <= most)))
        low = min(0, 2 * min(numbers))
        high = 2 * max(numbers) if max(numbers) > 0 else -low or 1
        low, high = (convert(min(max(each, least), most)) for each in (low, high))
        return RangePool(low, high, kind == "int")


def _unconverted(node: Expr) -> Expr:
    return node.args[0] if node.op == "float" else node
