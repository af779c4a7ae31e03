"""A rewindable playthrough. It stores the inputs and periodic checkpoints, and replays between them."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Sequence
from threading import Event

from model.engine.facade.cues import Command, Line
from model.engine.inspection import VARIANT_SLOT
from model.errors import InputError
from model.simulation.outcome import describe_difference, outcome_of
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Input, NextLine, Playthrough, Start
from model.simulation.reading import lines_to_reach, reading_place
from model.simulation.runner import ChartRunner
from model.simulation.scenery import Scenery
from model.simulation.step_index import StepIndex
from model.simulation.steps import RunState, Step
from model.simulation.tracks import Tracks

MAX_STEPS = 1_000_000
_MAX_KEPT = 400_000
"""The memory budget for checkpoints, in variables. Beyond it, every second checkpoint is dropped."""
_CACHE_SIZE = 512


class Timeline:
    """The steps of one run. Step 0 is the start, and step n is the effect of the nth input."""

    def __init__(self, playable: PlayableChart, start: Start | None = None) -> None:
        self.playable = playable
        self.start = start or Start()
        self.runner = ChartRunner(playable, self.start)
        """The runner, whose state is always that of step `position`."""
        self.inputs: list[Input] = []
        self.position = 0
        self.revision = 0
        self.reading_places = [reading_place(self.runner)]
        """For each step, the id of the scene's line that is left to dismiss, or ""."""
        self.scenery = [Scenery().after(self.runner.opening.cues)]
        """For each step, the pictures on the screen after it."""
        self.index = StepIndex(playable, self.runner.opening)
        self.tracks = Tracks(playable, self.runner.opening)
        self._digests = array("q", [_digest(self.runner.opening)])
        self._checkpoint_steps = [0]
        self._checkpoints = [self.runner.run_state]
        self._spacing = 32
        self._work = 0
        self._recent = OrderedDict[int, Step]()
        self._interned_inputs: dict[str, Input] = {}

    @property
    def last(self) -> int:
        return len(self.inputs)

    @property
    def current(self) -> Step:
        return self.step(self.position)

    @property
    def variant(self) -> str:
        """The id of the variant that is being played, or ""."""
        return str(self.runner.opening.after.variables.get(VARIANT_SLOT, ""))

    def playthrough(self, up_to: int | None = None) -> Playthrough:
        return Playthrough(tuple(self.inputs[:up_to]), self.start)

    def apply(self, input: Input) -> Step:
        """Adds a step after the current one. Later steps are dropped, unless the input repeats the next."""
        if self.inputs[self.position : self.position + 1] == [input]:
            return self.go_to(self.position + 1)
        if self.position >= MAX_STEPS:
            raise InputError(f"The timeline is full at {MAX_STEPS:,} steps. Restart, or rewind.")
        self.truncate()
        step = self.runner.apply(input)
        if len(self._interned_inputs) > _CACHE_SIZE:
            self._interned_inputs.clear()
        self.inputs.append(self._interned_inputs.setdefault(repr(input), input))
        self._digests.append(_digest(step))
        self.reading_places.append(reading_place(self.runner))
        self.scenery.append(self.scenery[-1].after(step.cues))
        self.index.add(step, self.inputs)
        self.tracks.add(step)
        self.position = self.last
        self.revision = self.revision + 1
        self._cache_step(self.position, step)
        ticked = step.after.clock - step.before.clock if step.before.configuration.restless else 0
        self._work += max(1, len(step.microsteps), ticked // 4)
        if self._work >= self._spacing:
            self._add_checkpoint(step.after)
        return step

    def truncate(self) -> None:
        """Drops the steps after the current one."""
        if self.position < self.last:
            del self.inputs[self.position :], self._digests[self.position + 1 :]
            del self.reading_places[self.position + 1 :], self.scenery[self.position + 1 :]
            self.index.truncate(self.position)
            self.tracks.truncate(self.position)
            kept = bisect_right(self._checkpoint_steps, self.position)
            del self._checkpoint_steps[kept:], self._checkpoints[kept:]
            for number in [each for each in self._recent if each > self.position]:
                del self._recent[number]
            self._work = self.position - self._checkpoint_steps[-1]
            self.revision = self.revision + 1

    def go_to(self, number: int) -> Step:
        self.position = max(0, min(number, self.last))
        step = self.current
        self.runner.run_state = step.after
        return step

    def step(self, number: int) -> Step:
        if number == 0:
            return self.runner.opening
        if number not in self._recent:
            index = bisect_right(self._checkpoint_steps, number - 1) - 1
            first = self._checkpoint_steps[index]
            run_state = self._checkpoints[index]
            if previous := self._recent.get(number - 1):
                first, run_state = number - 1, previous.after
            with self.runner.at(run_state):
                for each in range(first, number):
                    self._cache_step(each + 1, self.runner.apply(self.inputs[each]))
        return self._recent[number]

    def first_difference(self, earlier: Timeline) -> tuple[int, str] | None:
        """Finds and describes the first step that differs from an earlier run of the same inputs."""
        for number, (old, new) in enumerate(zip(earlier._digests, self._digests, strict=False)):
            if old != new:
                was, now = ((t.playable, outcome_of(t.runner, t.step(number))) for t in (earlier, self))
                if description := describe_difference(was, now):
                    return number, description
        return None

    def _cache_step(self, number: int, step: Step) -> None:
        self._recent[number] = step
        self._recent.move_to_end(number)
        if len(self._recent) > _CACHE_SIZE:
            self._recent.popitem(last=False)

    def _add_checkpoint(self, run_state: RunState) -> None:
        self._checkpoint_steps.append(self.position)
        self._checkpoints.append(run_state)
        self._work = 0
        if len(self._checkpoints) * (len(run_state.variables) + 40) > _MAX_KEPT:
            self._checkpoint_steps = self._checkpoint_steps[::2]
            self._checkpoints = self._checkpoints[::2]
            self._spacing = self._spacing * 2


def _digest(step: Step) -> int:
    """Hashes a step's visible effects. A rename may change the hash, which only costs a full comparison."""
    lines = [each.text for each in step.cues if isinstance(each, Line)]
    commands = [(each.name, each.args) for each in step.cues if isinstance(each, Command)]
    offers = [(each.choice.id, each.choice.name, each.values) for each in step.after.offers]
    changes = [each.changes for each in step.microsteps] if step.input else step.after.variables
    return hash(repr((step.after.states, lines, commands, offers, changes, step.problem)))


def build_timeline(
    playable: PlayableChart, playthrough: Playthrough, cancelled: Event | None = None
) -> Timeline:
    """Replays a playthrough, and returns a timeline positioned at its last step."""
    timeline = Timeline(playable, playthrough.start)
    for input in playthrough.inputs:
        if cancelled and cancelled.is_set():
            break
        timeline.apply(input)
    return timeline


def replay_edited(
    playable: PlayableChart, playthrough: Playthrough, places: Sequence[str], cancelled: Event | None = None
) -> Timeline:
    """Replays a run on an edited chart. `places` are the run's `reading_places`.

    Each input is given at the same line of a scene as before, though lines have been added or deleted.
    """
    if not (playable.tables.beats and playthrough.inputs):
        return build_timeline(playable, playthrough, cancelled)
    timeline = Timeline(playable, playthrough.start)
    read = 0
    for input, place in zip((*playthrough.inputs, None), places, strict=True):
        if cancelled and cancelled.is_set():
            break
        if isinstance(input, NextLine):
            read += 1
            continue
        for _ in range(lines_to_reach(timeline.runner, place, read)):
            timeline.apply(NextLine())
        read = 0
        if input:
            timeline.apply(input)
    return timeline
