"""A run as lines over time: the active state of each region, and the value of each number."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Iterable, MutableSequence
from functools import cache
from typing import Any, Generic, TypeVar

from model.chart import Value
from model.engine.inspection import SECOND
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Answer, SetVariable
from model.simulation.steps import RunState, Step

T = TypeVar("T")
ROOT = ""
"""The region of the states that are in no parallel state."""
_MAX_SAMPLES = 2_000_000
"""Beyond this many, every second sample of the longest plot is dropped."""


class Track(Generic[T]):
    """A value that holds from each sample until the next."""

    def __init__(self, values: MutableSequence[T]) -> None:
        self.steps = array("i")
        self.times = array("d")
        self.values = values

    def add(self, step: int, time: float, value: T) -> None:
        self.steps.append(step)
        self.times.append(time)
        self.values.append(value)

    def drop(self, samples: slice) -> None:
        del self.steps[samples], self.times[samples], self.values[samples]

    def after_step(self, step: int) -> T | None:
        index = bisect_right(self.steps, step)
        return self.values[index - 1] if index else None


class Tracks:
    def __init__(self, playable: PlayableChart, opening: Step) -> None:
        self._playable = playable
        self.times = array("d", [time_of(playable, opening.after)])
        """The time after each step."""
        self.regions: dict[str, Track[str]] = {}
        """By region: its innermost active state, or the parallel state in it, or "" while it is left."""
        self.numbers: dict[str, Track[float]] = {}
        """By variable, or by query that has no parameters. True is 1."""
        self._samples = 0
        self._parents = {each.parent for each in playable.program.states.values()}
        self._owned: dict[str | None, list[str]] = {}
        for variable in playable.program.variables.values():
            self._owned.setdefault(variable.state, []).append(variable.id)
        self._region_of = cache(self._find_region)
        self._move(0, self.times[0], (), opening.after.active)
        for slot, key in playable.variable_ids.items():
            self._sample(0, self.times[0], key, opening.after.variables.get(slot, ""))
        for key, query in playable.program.queries.items():
            if not query.parameters:
                default = playable.tables.queries[query.name].default
                self._sample(0, self.times[0], key, opening.after.answers.get((key, ()), default))

    def add(self, step: Step) -> None:
        number, playable = len(self.times), self._playable
        self.times.append(time_of(playable, step.after))
        for micro in step.microsteps:
            time = time_of(playable, micro.after)
            self._move(number, time, micro.exits, micro.entries)
            for change in micro.changes:
                self._sample(number, time, change.variable, change.after)
            for key in (key for state in micro.entries for key in self._owned.get(state, ())):
                self._sample_variable(number, micro.after, key)
        if isinstance(step.input, SetVariable) and not step.refused:
            self._sample_variable(number, step.after, step.input.variable)
        elif isinstance(step.input, Answer) and step.input.query in self.numbers:
            self._sample(number, self.times[-1], step.input.query, step.input.value)

    def truncate(self, last: int) -> None:
        del self.times[last + 1 :]
        tracks: list[Track[Any]] = [*self.regions.values(), *self.numbers.values()]
        for track in tracks:
            if track.steps and track.steps[-1] > last:
                track.drop(slice(bisect_right(track.steps, last), None))

    def _find_region(self, state: str) -> str | None:
        """The region in whose bar a state is shown, or None if its children are shown instead."""
        states = self._playable.program.states
        if state in self._parents and states[state].kind != "parallel":
            return None
        while (parent := states[state].parent) is not None and states[parent].kind != "parallel":
            state = parent
        return ROOT if parent is None else state

    def _move(self, step: int, time: float, exits: Iterable[str], entries: Iterable[str]) -> None:
        shown = dict.fromkeys(map(self._region_of, exits), "")
        shown |= {self._region_of(each): each for each in entries}
        for region, state in shown.items():
            if region is not None:
                if region not in self.regions:
                    self.regions[region] = Track([])
                self.regions[region].add(step, time, state)

    def _sample_variable(self, step: int, run_state: RunState, key: str) -> None:
        value = run_state.variables.get(self._playable.tables.variables[key].slot, "")
        self._sample(step, time_of(self._playable, run_state), key, value)

    def _sample(self, step: int, time: float, key: str, value: Value) -> None:
        if not isinstance(value, int | float):
            return
        if key not in self.numbers:
            self.numbers[key] = Track(array("d"))
        self.numbers[key].add(step, time, value)
        self._samples += 1
        if self._samples > _MAX_SAMPLES:
            max(self.numbers.values(), key=lambda each: len(each.steps)).drop(slice(1, -1, 2))
            self._samples = sum(len(each.steps) for each in self.numbers.values())


def time_of(playable: PlayableChart, run_state: RunState) -> float:
    """In seconds if the chart counts any, and otherwise in ticks."""
    return run_state.time / SECOND if playable.program.uses_seconds else run_state.clock
