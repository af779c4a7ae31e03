"""The features by which novelty is judged: where a situation is, and which values it holds."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from math import floor
from typing import Any, NamedTuple

from model.engine.errors import Fault
from model.explorer.environment import reads_only_chart
from model.explorer.proofs.data_flow import DataFlow
from model.explorer.proofs.evaluation import VISITS
from model.explorer.search import Situation, StateSpace
from model.script.nodes import Expr, ReadExpr

_BANDS = 32
"""Fractions are told apart by this many bands between their outermost landmarks."""
_NEAR = 3
_MAX_OPERANDS = 16


class Features(NamedTuple):
    places: list[Hashable]
    """Its innermost states, and for a scene the beat."""
    values: set[Hashable]
    """Its places, its offers, and the values of the variables and sums that conditions read."""
    marks: set[Hashable]
    """The `once` choices and lines that have been used."""


def _band(value: Any, low: float, high: float) -> Hashable:
    """All that lies beyond the landmarks is alike, so a counter that runs on is not new for ever."""
    if value < low or value > high:
        return "low" if value < low else "high"
    return floor(_BANDS * (value - low) / (high - low)) if isinstance(value, float) and high > low else value


class FeatureReader:
    def __init__(self, space: StateSpace, flow: DataFlow, conditions: list[Expr]) -> None:
        self._environment = space.environment
        self._spans = {key: (marks[0], marks[-1]) for key, marks in flow.landmarks.items()}
        counted = (key for key, each in space.program.states.items() if each.counted)
        self._visits = [
            (
                self._environment.tables.by_id[key].visits_slot,
                self._spans.get(("var", VISITS + key), (0, 1))[1],
            )
            for key in counted
        ]
        operands = {each.text: (each, edge) for root in conditions for each, edge in _compared_sums(root)}
        self._operands = [
            (self._environment.load(each), edge - _NEAR, edge + _NEAR)
            for each, edge in operands.values()
            if reads_only_chart(space.program, each)
        ][:_MAX_OPERANDS]
        """Such as `day - last_talk`, which comes round again though its parts never do."""

    def places(self, situation: Situation) -> list[Hashable]:
        data = situation.checkpoint.variables
        return [
            data.get(each.scene.beat_slot) or each.index if each.scene else each.index
            for each in situation.checkpoint.configuration.leaves
        ]

    def of(self, situation: Situation) -> Features:
        checkpoint, info, places = situation.checkpoint, situation.info, self.places(situation)
        data = checkpoint.variables
        values: set[Hashable] = {*places}
        for slot, source in info.variables:
            value = data[slot]
            is_number = type(value) in (int, float) and source in self._spans
            values.add((slot, _band(value, *self._spans[source]) if is_number else value))
        values.update((slot, min(int(data.get(slot, 0)), most)) for slot, most in self._visits)
        if self._operands:
            character = self._environment.character
            character.rewind(checkpoint)
            for number, (code, low, high) in enumerate(self._operands):
                # The operand may belong to a state that is not active.
                with suppress(Fault, KeyError):
                    values.add((number, _band(character.evaluate(code), low, high)))
        values.update(each.choice for each in checkpoint.offers)
        values.update(("history", n, each.key) for n, each in checkpoint.history.items())
        return Features(places, values, {*map(info.used_keys.get, checkpoint.used.items())})


def _compared_sums(root: Expr) -> Iterator[tuple[Expr, float]]:
    """Each calculation that is compared with a number, and that number."""
    for node in root.walk():
        if node.op != "compare":
            continue
        operand, limit = node.args[-2:]
        is_calculated = not isinstance(operand, ReadExpr) and operand.op not in ("float", "const")
        if is_calculated and limit.op == "const" and limit.type in ("int", "float"):
            yield operand, limit.number
