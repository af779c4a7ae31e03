"""A playthrough that can be rewound. It keeps the inputs and a few moments, and replays the rest."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections import OrderedDict
from threading import Event

from model.engine.facade.cues import Command, Line
from model.errors import InputError
from model.simulation.outcome import contrast, outcome_of
from model.simulation.playable import Playable
from model.simulation.player import Player
from model.simulation.playthrough import Input, Playthrough, Start
from model.simulation.steps import Moment, Step

MOST_STEPS = 1_000_000
_MOST_KEPT = 400_000
"""The budget for kept moments, in variables. When it is spent, every other moment is dropped."""
_RECENT = 512


class Timeline:
    """Step 0 is the start, and step n is what the nth input did."""

    def __init__(self, playable: Playable, start: Start | None = None) -> None:
        self.playable, self.start = playable, start or Start()
        self.player = Player(playable, self.start)
        """Always at `position`."""
        self.inputs: list[Input] = []
        self.position = 0
        self.revision = 0
        self._digests = array("q", [_digest(self.player.opening)])
        self._kept_at, self._kept = [0], [self.player.moment]
        self._spacing, self._work = 32, 0
        self._recent = OrderedDict[int, Step]()
        self._shared: dict[str, Input] = {}

    @property
    def last(self) -> int:
        return len(self.inputs)

    @property
    def current(self) -> Step:
        return self.step(self.position)

    def playthrough(self, up_to: int | None = None) -> Playthrough:
        return Playthrough(tuple(self.inputs[:up_to]), self.start)

    def give(self, input: Input) -> Step:
        """Adds a step after the present one, and drops those that were ahead unless it repeats them."""
        if self.inputs[self.position : self.position + 1] == [input]:
            return self.go_to(self.position + 1)
        if self.position >= MOST_STEPS:
            raise InputError(f"The timeline is full at {MOST_STEPS:,} steps. Restart, or rewind.")
        self.cut()
        step = self.player.give(input)
        if len(self._shared) > _RECENT:
            self._shared.clear()
        self.inputs.append(self._shared.setdefault(repr(input), input))
        self._digests.append(_digest(step))
        self.position, self.revision = self.last, self.revision + 1
        self._remember(self.position, step)
        ticked = step.after.clock - step.before.clock if step.before.configuration.restless else 0
        self._work += max(1, len(step.microsteps), ticked // 4)
        if self._work >= self._spacing:
            self._keep(step.after)
        return step

    def cut(self) -> None:
        """Drops the steps after the present one."""
        if self.position < self.last:
            del self.inputs[self.position :], self._digests[self.position + 1 :]
            kept = bisect_right(self._kept_at, self.position)
            del self._kept_at[kept:], self._kept[kept:]
            for number in [each for each in self._recent if each > self.position]:
                del self._recent[number]
            self._work, self.revision = self.position - self._kept_at[-1], self.revision + 1

    def go_to(self, number: int) -> Step:
        self.position = max(0, min(number, self.last))
        step = self.current
        self.player.moment = step.after
        return step

    def step(self, number: int) -> Step:
        if number == 0:
            return self.player.opening
        if number not in self._recent:
            place = bisect_right(self._kept_at, number - 1) - 1
            first, moment = self._kept_at[place], self._kept[place]
            if previous := self._recent.get(number - 1):
                first, moment = number - 1, previous.after
            with self.player.at(moment):
                for each in range(first, number):
                    self._remember(each + 1, self.player.give(self.inputs[each]))
        return self._recent[number]

    def first_difference(self, earlier: Timeline) -> tuple[int, str] | None:
        """The first step at which this run departs from an earlier one with the same inputs, and how."""
        for number, (old, new) in enumerate(zip(earlier._digests, self._digests, strict=False)):
            if old != new:
                was, now = ((t.playable, outcome_of(t.player, t.step(number))) for t in (earlier, self))
                if how := contrast(was, now):
                    return number, how
        return None

    def _remember(self, number: int, step: Step) -> None:
        self._recent[number] = step
        self._recent.move_to_end(number)
        if len(self._recent) > _RECENT:
            self._recent.popitem(last=False)

    def _keep(self, moment: Moment) -> None:
        self._kept_at.append(self.position)
        self._kept.append(moment)
        self._work = 0
        if len(self._kept) * (len(moment.variables) + 40) > _MOST_KEPT:
            self._kept_at, self._kept, self._spacing = self._kept_at[::2], self._kept[::2], self._spacing * 2


def _digest(step: Step) -> int:
    """The same for steps that look the same. A rename may change it too, which costs only a closer look."""
    lines = [each.text for each in step.cues if isinstance(each, Line)]
    commands = [(each.name, each.args) for each in step.cues if isinstance(each, Command)]
    offers = [(each.choice.id, each.choice.name, each.values) for each in step.after.offers]
    changes = [each.changes for each in step.microsteps] if step.input else step.after.variables
    return hash(repr((step.after.states, lines, commands, offers, changes, step.problem)))


def played(playable: Playable, playthrough: Playthrough, cancelled: Event | None = None) -> Timeline:
    """At its last step."""
    timeline = Timeline(playable, playthrough.start)
    for input in playthrough.inputs:
        if cancelled and cancelled.is_set():
            break
        timeline.give(input)
    return timeline
