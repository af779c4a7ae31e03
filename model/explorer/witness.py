"""Turns a path of the search into a witness: a playthrough that the simulator can replay."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from model import limits
from model.chart import Command
from model.engine.errors import Fault
from model.engine.inspection import DICE, next_roll, result_field, zero_of
from model.explorer.choice_points import StepAbandonedError
from model.explorer.search import SearchEdge, StateSpaceSearch
from model.explorer.symbolic_dice import ANY_ROLL, UNCONSTRAINED, RollRanges
from model.simulation.playthrough import (
    FAIL,
    SUCCEED,
    Answer,
    EndTask,
    ForceRolls,
    Input,
    Playthrough,
    Send,
    Setting,
    SetVariable,
    Start,
    Tick,
)


class WitnessStep(NamedTuple):
    edge: SearchEdge
    reached: list[str]
    supplied: dict[tuple[str, str, tuple[Any, ...]], Any]
    written: dict[str, Any]
    rolls: list[int]
    """The identifiers of the step's rolls, in order."""


class Witness:
    """Replays a path from the start, and records the game's values and the rolls in each step."""

    def __init__(self, search: StateSpaceSearch, last: SearchEdge) -> None:
        self.search = search
        environment = search.environment
        edges = [last]
        while edges[-1].situation:
            edges.append(search.edge_to(edges[-1].situation))
        self.variant = edges[-1].search_input.variant
        environment.character.rewind(search.origin)
        environment.after_microstep = None
        environment.dice.roll_ranges = UNCONSTRAINED
        self._rolled: set[int] = set()
        self.steps = [self._play(edge) for edge in reversed(edges)]
        self.roll_ranges: RollRanges = environment.dice.roll_ranges
        self.states = [each.id for each in environment.character.configuration.leaves]
        """The innermost active states at the end of the path."""

    def _play(self, edge: SearchEdge) -> WitnessStep:
        environment = self.search.environment
        rolled = environment.character.checkpoint().dice
        known = environment.dice.roll_ranges
        environment.choice_points.planned = edge.picks
        after = None
        with suppress(Fault, StepAbandonedError):
            environment.play(edge.search_input.play)
            after = environment.character.checkpoint().dice
            for invariant in self.search.game_invariants:
                invariant.violation(environment)
        played = WitnessStep(
            edge, environment.reached[:], dict(environment.supplied), dict(environment.written), []
        )
        # A fault takes its rolls back, so then they are counted up to the last one that mattered.
        unseen = environment.dice.roll_ranges.keys() - known.keys() - self._rolled
        while unseen if after is None else rolled != after:
            rolled = next_roll(rolled)
            played.rolls.append(rolled)
            unseen.discard(rolled)
        self._rolled.update(played.rolls)
        environment.reached.clear()
        environment.end_input()
        environment.choice_points.planned = ()
        environment.choice_points.widths.clear()
        return played

    def playthrough(self, title: str = "") -> Playthrough:
        program = self.search.program
        current = {("var", key, ()): each.default for key, each in program.variables.items()}
        opening, *rest = self.steps
        start = Start(settings=tuple(self._settings(opening, current)), variant=self.variant)
        inputs: list[Input] = []
        for step in rest:
            inputs += self._settings(step, current)
            supplied = self._input(step)
            earlier = inputs[-1] if inputs else None
            if (
                isinstance(supplied, Tick)
                and isinstance(earlier, Tick)
                and earlier.count + supplied.count <= limits.TICKS
            ):
                inputs[-1] = Tick(earlier.count + supplied.count)
            else:
                inputs.append(supplied)
        return Playthrough(tuple(inputs), start, title)

    def _settings(self, step: WitnessStep, current: dict[Any, Any]) -> Iterator[Setting]:
        """Yields the settings that differ from the simulated game's `current` values, and updates these."""
        for (op, key, args), value in step.supplied.items():
            if op == "var" and current[op, key, args] != value:
                yield SetVariable(key, value)
            elif (
                op == "query"
                and current.get((op, key, args), self.search.program.queries[key].default) != value
            ):
                yield Answer(key, args or None, value)
        current.update(step.supplied)
        current.update({("var", key, ()): value for key, value in step.written.items()})
        if any(each in self.roll_ranges for each in step.rolls):
            yield ForceRolls(tuple(_fraction(self.roll_ranges.get(each, ANY_ROLL)) for each in step.rolls))

    def _input(self, step: WitnessStep) -> Input:
        supplied = step.edge.search_input.input
        assert supplied is not None
        if isinstance(supplied, EndTask) and not supplied.failed:
            return replace(supplied, value=self._result(step, self.search.program.commands[supplied.command]))
        if not isinstance(supplied, Send):
            return supplied
        fields = next((each.fields for each in self.search.program.events if each.id == supplied.event), ())
        tables = self.search.environment.tables
        values = (
            (each.id, step.supplied.get(("field", each.name, ()), zero_of(tables, each.type)))
            for each in fields
        )
        return replace(supplied, fields=tuple(values))

    def _result(self, step: WitnessStep, task: Command) -> Any:
        zero = task.result and zero_of(self.search.environment.tables, task.result)
        return step.supplied.get(("field", result_field(task.name), ()), zero)


def _fraction(span: Sequence[int]) -> float:
    low, high = span
    return SUCCEED if low == 1 else FAIL if high == DICE else ((low + high) // 2 - 0.5) / DICE
