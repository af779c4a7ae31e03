"""One designer's debugging of one chart: the timeline, and all that is kept around it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from model.chart import Value
from model.chart.titles import rule_text
from model.simulation.breakpoints import first_hit
from model.simulation.clock import pass_time, stretches
from model.simulation.playthrough import (
    Answer,
    Dice,
    Input,
    Playthrough,
    Refresh,
    Setting,
    SetVariable,
    Start,
)
from model.simulation.steps import Microstep, Moment, Step
from model.simulation.timeline import Timeline
from model.simulation.watches import broken_rules, follow_renames

_MOST_BRANCHES = 12


class Remark(NamedTuple):
    """What the simulator has to say, and where that leads."""

    text: str
    level: Literal["muted", "warning", "error"] = "muted"
    step: int | None = None
    element: str = ""


class Session:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.microstep: int | None = None
        """Which of the present step's microsteps is being looked at."""
        self.remark: Remark | None = None
        self.typed: dict[str, Value] = {}
        self.breakpoints: dict[str, str] = {}
        self.watches: list[str] = []
        self.branches: list[Playthrough] = []
        """The runs that were left behind by branching, newest first."""
        self._before_edits: Timeline | None = None

    @property
    def micro(self) -> Microstep | None:
        return None if self.microstep is None else self.timeline.current.microsteps[self.microstep]

    @property
    def moment(self) -> Moment:
        return (self.micro or self.timeline.current).after

    @property
    def dice(self) -> Dice:
        """What is forced at present."""
        return self.timeline.player.forced

    def give(self, input: Input) -> bool:
        """False if the run should stop here: at a breakpoint, a fault or a broken rule."""
        self._branch(input)
        return self._arrive(self.timeline.give(input))

    def adjust(self, setting: Setting) -> None:
        """Changes what the chart sees, and refreshes its menu if that would otherwise be out of date."""
        self.give(setting)
        player = self.timeline.player
        has_menu = player.moment.configuration.choices and not isinstance(setting, Dice)
        if has_menu and not player.attempt(Refresh()).quiet:
            self.give(Refresh())

    def wait(self, count: int) -> Iterator[bool]:
        """Lets time pass, a stretch at a time. Each answer is that of `give`."""
        for ticks in stretches(self.timeline.player, count):
            self._branch(ticks)
            pass_time(self.timeline, ticks)
            yield self._arrive(self.timeline.current)

    def run_on(self) -> Iterator[bool]:
        """Goes forward through the steps that are ahead."""
        while self.timeline.position < self.timeline.last:
            yield self._arrive(self.timeline.go_to(self.timeline.position + 1))

    def go_to(self, step: int, microstep: int | None = None) -> None:
        self.timeline.go_to(step)
        self.microstep = microstep
        self.remark = self._trouble(self.timeline.current)

    def next_microstep(self) -> None:
        """From a settled step, goes into the one ahead, or else into this one from its beginning."""
        timeline = self.timeline
        if self.microstep is not None:
            more = self.microstep + 1 < len(timeline.current.microsteps)
            self.go_to(timeline.position, self.microstep + 1 if more else None)
        else:
            number = min(timeline.position + 1, timeline.last)
            self.go_to(number, 0 if timeline.step(number).microsteps else None)

    def previous_microstep(self) -> None:
        timeline = self.timeline
        place = len(timeline.current.microsteps) if self.microstep is None else self.microstep
        self.go_to(timeline.position, place - 1) if place else self.go_to(timeline.position - 1)

    @property
    def restarting(self) -> Start:
        """The last start, with the answers and the luck that have been chosen since."""
        start, dice = self.timeline.start, self.dice
        values = [each for each in start.settings if isinstance(each, SetVariable)]
        answers = [Answer(*key, value) for key, value in self.moment.answers.items()]
        return replace(start, settings=(*values, *answers, *([dice] if dice.repeat else [])))

    def restart(self, start: Start | None = None) -> None:
        self.open(Timeline(self.timeline.playable, start or self.restarting))

    def open(self, timeline: Timeline) -> None:
        """Shows another run. The present one is kept as a branch."""
        if timeline is not self.timeline:
            self._keep_branch()
        self._follow(timeline)
        self._before_edits = None
        self.go_to(timeline.position)

    def adopt(self, replayed: Timeline) -> None:
        """Takes the same inputs replayed on an edited chart, and says where they first differ."""
        earlier = self._before_edits = self._before_edits or self.timeline
        position = self.timeline.position
        self._follow(replayed)
        self.go_to(position)
        difference = replayed.first_difference(earlier) if replayed.last else None
        if difference:
            step, how = difference
            where = f"step {step:,}" if step else "the start"
            self.remark = Remark(f"Since your edit, {where} {how}.", "warning", step)

    def bookmark(self) -> Callable[[], None]:
        """Gives a function that takes back whatever is done from now on, leaving no branch."""
        timeline, position, branches = self.timeline, self.timeline.position, self.branches
        # Waiting may lengthen the present step, so that is put back too.
        first = max(0, position - 1)
        inputs = timeline.inputs[first:]

        def take_back() -> None:
            if self.timeline is timeline:
                timeline.go_to(first)
                timeline.cut()
                for each in inputs:
                    timeline.give(each)
                self.branches = branches
                self.go_to(position)

        return take_back

    def toggle_breakpoint(self, element: str) -> None:
        if self.breakpoints.pop(element, None) is None:
            self.breakpoints[element] = ""

    def _follow(self, timeline: Timeline) -> None:
        old, chart = self.timeline.playable, timeline.playable.chart
        if old is not timeline.playable:
            self.watches = [follow_renames(each, "", old, chart) for each in self.watches]
            self.breakpoints = {
                k: follow_renames(text, k, old, chart) for k, text in self.breakpoints.items()
            }
        self.timeline = timeline

    def _branch(self, input: Input) -> None:
        timeline, self._before_edits = self.timeline, None
        if timeline.position < timeline.last and timeline.inputs[timeline.position] != input:
            self._keep_branch()

    def _keep_branch(self) -> None:
        if self.timeline.last:
            left = self.timeline.playthrough()
            self.branches = [left, *(each for each in self.branches if each != left)][:_MOST_BRANCHES]

    def _arrive(self, step: Step) -> bool:
        self.microstep, self.remark = None, self._trouble(step)
        if not self.remark and (hit := first_hit(self.timeline.player, step, self.breakpoints)):
            self.remark = Remark(f"Breakpoint: {hit.reason}.", "warning", element=hit.element)
            self.microstep = hit.microstep if hit.microstep + 1 < len(step.microsteps) else None
        return self.remark is None

    def _trouble(self, step: Step) -> Remark | None:
        if step.fault:
            return Remark(f"{step.problem}. The step was undone.", "error", element=step.fault.element)
        if step.refused:
            return Remark(f"This step was skipped: {step.refused}.", "warning")
        rules = self.timeline.playable.chart.rules
        for rule in map(rules.__getitem__, broken_rules(self.timeline.player)):
            wording = rule_text(rule)
            return Remark(f"A rule is broken: {wording}.", "error", element=rule.id)
        return None
