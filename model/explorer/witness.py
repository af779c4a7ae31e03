"""Turns paths of the search into witnesses: playthroughs that the simulator can replay.

Paths share their beginnings, so their steps are kept as one tree, from which a playthrough is put together
only when it is asked for.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from model import limits
from model.engine.errors import Fault
from model.engine.inspection import DICE, next_roll, result_field, zero_of
from model.explorer.choice_points import StepAbandonedError
from model.explorer.search import SearchEdge, StateSpace
from model.explorer.search_input import CastChange
from model.explorer.symbolic_dice import ANY_ROLL, RollRanges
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

_Supplied = dict[tuple[str, str, tuple[Any, ...]], Any]


class WitnessStep(NamedTuple):
    before: int | None
    """The number of the step before it."""
    input: Input | None
    variant: str
    cast_change: CastChange | None
    reached: list[str]
    supplied: _Supplied
    written: dict[str, Any]
    rolls: list[int]
    """The identifiers of the step's rolls, in order."""
    roll_ranges: RollRanges
    """What it showed of those rolls, and of held ones."""


@dataclass
class Witnesses:
    """Plain data, which can be sent to another process."""

    defaults: dict[tuple[str, str], Any] = field(default_factory=dict)
    """The simulated game's variables and answers, by source."""
    steps: list[WitnessStep] = field(default_factory=list)

    def path(self, last: int) -> list[WitnessStep]:
        found = [self.steps[last]]
        while found[-1].before is not None:
            found.append(self.steps[found[-1].before])
        return found[::-1]

    def playthrough(self, last: int, title: str = "") -> Playthrough:
        opening, *rest = path = self.path(last)
        ranges = {roll: span for step in path for roll, span in step.roll_ranges.items()}
        current: _Supplied = {}
        start = Start(settings=tuple(self._settings(opening, current, ranges)), variant=opening.variant)
        inputs: list[Input] = []
        for step in rest:
            inputs += self._settings(step, current, ranges)
            given, earlier = step.input, inputs[-1] if inputs else None
            assert given is not None
            if (
                isinstance(given, Tick)
                and isinstance(earlier, Tick)
                and earlier.count + given.count <= limits.TICKS
            ):
                inputs[-1] = Tick(earlier.count + given.count)
            else:
                inputs.append(given)
        return Playthrough(tuple(inputs), start, title)

    def _settings(self, step: WitnessStep, current: _Supplied, ranges: RollRanges) -> Iterator[Setting]:
        """Yields the settings that differ from the simulated game's `current` values, and updates these."""
        for key, value in step.cast_change.values if step.cast_change else ():
            yield SetVariable(key, value)
        for (op, key, args), value in step.supplied.items():
            if op != "field" and value != current.get((op, key, args), self.defaults[op, key]):
                yield SetVariable(key, value) if op == "var" else Answer(key, args or None, value)
        current.update(step.supplied)
        current.update({("var", key, ()): value for key, value in step.written.items()})
        if any(each in ranges for each in step.rolls):
            yield ForceRolls(tuple(_fraction(ranges.get(each, ANY_ROLL)) for each in step.rolls))


class WitnessRecorder:
    def __init__(self, space: StateSpace) -> None:
        self._space = space
        self._numbers: dict[tuple[int, int, tuple[int, ...]], int] = {}
        self._edges: list[SearchEdge] = []
        """Kept, so that no other input can take the identity of one of theirs."""
        defaults = {("var", key): each.default for key, each in space.program.variables.items()}
        defaults |= {("query", key): each.default for key, each in space.program.queries.items()}
        self.witnesses = Witnesses(defaults)

    def record(self, last: SearchEdge) -> int:
        """Replays what is new of the path that ends with this edge. Returns its step's number."""
        missing: list[SearchEdge] = []
        edge: SearchEdge | None = last
        while edge and _identity(edge) not in self._numbers:
            missing.append(edge)
            edge = edge.situation.edge
        steps, number = self.witnesses.steps, self._numbers[_identity(edge)] if edge else None
        for each in reversed(missing):
            steps.append(self._replay(each, number))
            number = self._numbers[_identity(each)] = len(steps) - 1
        self._edges += missing
        assert number is not None
        return number

    def playthrough(self, last: SearchEdge, title: str = "") -> Playthrough:
        return self.witnesses.playthrough(self.record(last), title)

    def last_step(self, last: SearchEdge) -> WitnessStep:
        number = self.record(last)
        return self.witnesses.steps[number]

    def states_after(self, edge: SearchEdge) -> list[str]:
        """The innermost active states."""
        self._replay(edge, None)
        return [each.id for each in self._space.environment.character.configuration.leaves]

    def _replay(self, edge: SearchEdge, before: int | None) -> WitnessStep:
        environment, origin, given = self._space.environment, edge.situation, edge.search_input
        environment.character.rewind(origin.checkpoint)
        environment.dice.roll_ranges = origin.roll_ranges
        environment.choice_points.reset(edge.picks)
        watcher, environment.after_microstep = environment.after_microstep, None
        after = None
        with suppress(Fault, StepAbandonedError):
            environment.play(given.play)
            after = environment.machine.dice
            for invariant in self._space.game_invariants:
                invariant.violation(environment)
        supplied = dict(environment.supplied)
        ranges, rolled, rolls = environment.dice.roll_ranges, origin.checkpoint.dice, []
        # A fault takes its rolls back, so then they are counted up to the last one that mattered.
        unseen = ranges.keys() - {origin.checkpoint.variables.get(slot) for slot in origin.info.rolls}
        while unseen if after is None else rolled != after:
            rolls.append(rolled := next_roll(rolled))
            unseen.discard(rolled)
        step = WitnessStep(
            before, self._completed(given.input, supplied), given.variant, given.cast_change,
            environment.reached[-1000:] if after is None else environment.reached[:], supplied,
            dict(environment.written), rolls, ranges,
        )  # fmt: skip
        environment.end_input()
        environment.choice_points.reset()
        environment.after_microstep = watcher
        return step

    def _completed(self, given: Input | None, supplied: _Supplied) -> Input | None:
        """With the event's fields or the task's result."""
        program, tables = self._space.program, self._space.environment.tables
        if isinstance(given, EndTask) and not given.failed:
            task = program.commands[given.command]
            zero = task.result and zero_of(tables, task.result)
            return replace(given, value=supplied.get(("field", result_field(task.name), ()), zero))
        if not isinstance(given, Send):
            return given
        fields = next((each.fields for each in program.events if each.id == given.event), ())
        values = ((x.id, supplied.get(("field", x.name, ()), zero_of(tables, x.type))) for x in fields)
        return replace(given, fields=tuple(values))


def _identity(edge: SearchEdge) -> tuple[int, int, tuple[int, ...]]:
    return edge.situation.number, id(edge.search_input), edge.picks


def _fraction(span: Sequence[int]) -> float:
    low, high = span
    return SUCCEED if low == 1 else FAIL if high == DICE else ((low + high) // 2 - 0.5) / DICE
