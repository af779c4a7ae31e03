"""A debugging session for one chart: its timeline, branches, breakpoints and watches."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal, NamedTuple

from model import limits
from model.chart import Chart, Value
from model.chart.titles import rule_text
from model.errors import InputError
from model.simulation.breakpoints import first_hit
from model.simulation.clock import pass_time
from model.simulation.conversation import can_read_on
from model.simulation.live_tuning import pinned_start, values_for_run, without_overrides
from model.simulation.option_renames import OptionRenames
from model.simulation.outcome import outcome_of
from model.simulation.playthrough import (
    AdvanceTime,
    Answer,
    EndTask,
    ForceRolls,
    Input,
    NextLine,
    Playthrough,
    Refresh,
    Send,
    Setting,
    SetVariable,
    Start,
    Tick,
    TimeInput,
)
from model.simulation.reading import MAX_LINES, starts_reading
from model.simulation.steps import Microstep, RunState, Step
from model.simulation.task_times import split_time_at_tasks
from model.simulation.timeline import Timeline
from model.simulation.watches import broken_rules, rename_in_expression

_MAX_BRANCHES = 12
_SHORTEST_TASK = 0.01
_MAX_TICKS_TO_CHANGE = 3600
_MAX_SECONDS_TO_CHANGE = 600


class SimulatorMessage(NamedTuple):
    """A message for the designer, with the step or element that it links to."""

    text: str
    level: Literal["muted", "warning", "error"] = "muted"
    step: int | None = None
    element: str = ""


@dataclass(eq=False)
class GameFeed:
    """A character in a running game, which adds the steps to a session's timeline."""

    name: str
    send: Callable[[Send | SetVariable], object]
    is_followed: bool = True
    """Whether the position keeps up with the game."""
    transitions: Sequence[str] = ()
    """Those that it took last, which the frames since would hide."""


def _only_reads_differently(earlier: Timeline, replayed: Timeline, number: int) -> bool:
    """Whether a step differs in a scene's words, which the writer can see, and the run ends the same."""
    runs = (earlier, replayed)
    was, now = (outcome_of(each.runner, each.step(each.last)) for each in runs)
    is_reading = any(starts_reading(each.runner, each.step(number)) for each in runs)
    return is_reading and (was.states, was.values, was.fault) == (now.states, now.values, now.fault)


class DebugSession:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.microstep: int | None = None
        """The index of the microstep being inspected, or None for the whole step."""
        self.message: SimulatorMessage | None = None
        self.field_values: dict[str, Value] = {}
        self.task_times: dict[str, float] = {}
        self.breakpoints: dict[str, str] = {}
        self.watches: list[str] = []
        self.plotted: list[str] = []
        """The ids of the variables and queries that the timeline plots."""
        self.branches: list[Playthrough] = []
        """The playthroughs that were abandoned by branching, newest first."""
        self.game: GameFeed | None = None
        """While it is set, events and values go to the game, and other inputs are refused."""
        self._before_edits: Timeline | None = None
        self._retuned: dict[str, Value] = {}
        """The values of settings that edits have given to the run since its chart was compiled."""
        self._unpinned_start: Start | None = None

    @property
    def micro(self) -> Microstep | None:
        return None if self.microstep is None else self.timeline.current.microsteps[self.microstep]

    @property
    def run_state(self) -> RunState:
        return (self.micro or self.timeline.current).after

    @property
    def forced_rolls(self) -> ForceRolls:
        """The rolls that are currently forced."""
        return self.timeline.runner.forced

    def apply(self, input: Input) -> bool:
        """Applies an input. Returns False at a breakpoint, a fault or a broken rule."""
        if self.game and self.game.is_followed and isinstance(input, Send | SetVariable):
            self.message = None
            self.game.send(input)
            return True
        self._branch_if_diverging(input)
        return self._show_step(self.timeline.apply(input))

    def apply_setting(self, setting: Setting) -> None:
        """Applies a setting, and refreshes the menu if the setting makes it out of date."""
        self.apply(setting)
        runner = self.timeline.runner
        has_menu = runner.character.open_choices() and not isinstance(setting, ForceRolls)
        if has_menu and not self.game and not runner.dry_run(Refresh()).quiet:
            self.apply(Refresh())

    def retune(self, chart: Chart) -> bool:
        """Gives the run, from now on, the settings that an edit has changed. True if that made a step."""
        timeline = self.timeline
        known = values_for_run(timeline, timeline.playable.chart) | self._retuned
        changed = {key: x for key, x in values_for_run(timeline, chart).items() if known.get(key) != x}
        if not changed or timeline.runner.opening.problem:
            return False
        self._retuned |= changed
        self._unpinned_start = without_overrides(self._unpinned_start or timeline.start, changed)
        if not timeline.last:
            timeline.start = self._unpinned_start
            return False
        timeline.start = pinned_start(timeline, changed)
        for key, value in changed.items():
            latest = timeline.current.input
            if (
                timeline.position == timeline.last
                and isinstance(latest, SetVariable)
                and latest.variable == key
            ):
                timeline.go_to(timeline.position - 1)
                timeline.truncate()
            self.apply_setting(SetVariable(key, value))
        return True

    def wait(self, time: int | TimeInput) -> Iterator[bool]:
        """Passes time, or so many ticks, step by step. Yields False where the run should stop."""
        time = Tick(time) if isinstance(time, int) else time
        for part in split_time_at_tasks(self.timeline.runner, time, self.task_times, self.field_values):
            if isinstance(part, EndTask):
                yield self.apply(part)
                continue
            self._branch_if_diverging(part)
            pass_time(self.timeline, part)
            yield self._show_step(self.timeline.current)

    def read_on(self) -> Iterator[bool]:
        """Reads a scene's lines up to its next menu or its end. Yields False where the run should stop."""
        for _ in range(MAX_LINES):
            if not can_read_on(self.timeline.runner):
                return
            yield self.apply(NextLine())

    def run_forward(self) -> Iterator[bool]:
        """Replays the steps after the current one. Yields False where the run should stop."""
        while self.timeline.position < self.timeline.last:
            yield self._show_step(self.timeline.go_to(self.timeline.position + 1))
        if self.game:
            self.game.is_followed = True

    def run_to_change_of_state(self) -> Iterator[bool]:
        """Goes to the next change of state. Past the end of the run, time passes until there is one."""
        timeline = self.timeline
        found = timeline.index.change_of_state(timeline.position, 1)
        self.go_to(timeline.last if found is None else found)
        if found is not None or self.game:
            return
        start, undo = timeline.last, self.bookmark()
        playable = timeline.playable
        by_seconds = playable.program.uses_seconds and not playable.program.ticks_per_second
        in_seconds = self.wait(AdvanceTime(_MAX_SECONDS_TO_CHANGE if by_seconds else 0))
        for can_go_on in chain(
            in_seconds, self.wait(_MAX_TICKS_TO_CHANGE if playable.program.uses_ticks else 0)
        ):
            if timeline.index.change_of_state(max(start, timeline.last - 1), 1) is not None:
                return
            yield can_go_on
        undo()
        self.message = SimulatorMessage("Waiting would change no state, so no time has passed.")

    def go_to_previous_change_of_state(self) -> None:
        self.go_to(self.timeline.index.change_of_state(self.timeline.position, -1) or 0)

    def go_to(self, step: int, microstep: int | None = None) -> None:
        self.timeline.go_to(step)
        self.microstep = microstep
        self.message = self._problem_message(self.timeline.current)
        if self.game:
            self.game.is_followed = step >= self.timeline.last and microstep is None

    def next_microstep(self) -> None:
        """Moves one microstep forward.

        At the end of the timeline, goes to the last step's first microstep.
        """
        timeline = self.timeline
        if self.microstep is not None:
            more = self.microstep + 1 < len(timeline.current.microsteps)
            self.go_to(timeline.position, self.microstep + 1 if more else None)
        else:
            number = min(timeline.position + 1, timeline.last)
            self.go_to(number, 0 if timeline.step(number).microsteps else None)

    def previous_microstep(self) -> None:
        timeline = self.timeline
        index = len(timeline.current.microsteps) if self.microstep is None else self.microstep
        if index:
            self.go_to(timeline.position, index - 1)
        else:
            self.go_to(timeline.position - 1)

    @property
    def restart_point(self) -> Start:
        """The start for a restart: the last one, with the current answers and any repeating forced roll."""
        start = replace(self._unpinned_start or self.timeline.start, variant=self.timeline.variant)
        dice = self.forced_rolls
        values = [each for each in start.settings if isinstance(each, SetVariable)]
        answers = [Answer(*key, value) for key, value in self.run_state.answers.items()]
        return replace(start, settings=(*values, *answers, *([dice] if dice.repeat else [])))

    def restart(self, start: Start | None = None) -> None:
        self.open(Timeline(self.timeline.playable, start or self.restart_point))

    def open(self, timeline: Timeline, game: GameFeed | None = None, keeps_branch: bool = True) -> None:
        """Switches to another timeline, which is `game`'s if that is given."""
        if timeline is not self.timeline and keeps_branch:
            self._keep_branch()
        self.game = game
        self._set_timeline(timeline)
        self._unpinned_start = None
        self._before_edits = None
        self.go_to(timeline.position)

    def adopt_replay(self, replayed: Timeline) -> None:
        """Switches to a replay of the same inputs on an edited chart, and reports the first difference."""
        earlier = self._before_edits = self._before_edits or self.timeline
        position = replayed.last if self.timeline.position == self.timeline.last else self.timeline.position
        self._set_timeline(replayed)
        self.go_to(position)
        difference = replayed.first_difference(earlier) if replayed.last else None
        if difference and not _only_reads_differently(earlier, replayed, difference[0]):
            step, description = difference
            where = f"step {step:,}" if step else "the start"
            self.message = SimulatorMessage(f"Since your edit, {where} {description}.", "warning", step)

    def bookmark(self) -> Callable[[], None]:
        """Returns a function that undoes all later changes to the run, without keeping a branch."""
        timeline = self.timeline
        position = self.timeline.position
        branches = self.branches
        # Waiting may lengthen the present step, so that is put back too.
        first = max(0, position - 1)
        inputs = timeline.inputs[first:]

        def restore() -> None:
            if self.timeline is timeline:
                timeline.go_to(first)
                timeline.truncate()
                for each in inputs:
                    timeline.apply(each)
                self.branches = branches
                self.go_to(position)

        return restore

    def set_task_time(self, task: str, time: float) -> None:
        """With 0 the task waits to be answered."""
        if time and not _SHORTEST_TASK <= time <= limits.SECONDS:
            raise InputError(f"A task's time must be from {_SHORTEST_TASK} to {limits.SECONDS:,}.")
        self.task_times = {key: each for key, each in {**self.task_times, task: time}.items() if each}

    def toggle_breakpoint(self, element: str) -> None:
        if self.breakpoints.pop(element, None) is None:
            self.breakpoints[element] = ""

    def toggle_plot(self, key: str) -> None:
        if key in self.plotted:
            self.plotted.remove(key)
        else:
            self.plotted.append(key)

    def _set_timeline(self, timeline: Timeline) -> None:
        old = self.timeline.playable
        chart = timeline.playable.chart
        if old is not timeline.playable:
            renames = OptionRenames(timeline.playable, old.tables.option_names)
            self.branches = [renames.playthrough(each) for each in self.branches]
            types = {x.id: x.type for event in chart.events.values() for x in event.fields}
            types |= {each.id: each.result for each in chart.commands.values() if each.result}
            self.field_values = {
                k: renames.value(v, types.get(k, "text")) for k, v in self.field_values.items()
            }
            self.watches = [rename_in_expression(each, "", old, chart) for each in self.watches]
            self.breakpoints = {
                k: rename_in_expression(text, k, old, chart) for k, text in self.breakpoints.items()
            }
        self._retuned = {}
        self.timeline = timeline

    def _branch_if_diverging(self, input: Input) -> None:
        if self.game:
            why = (
                "Only the game can do that" if self.game.is_followed else "The game's past cannot be changed"
            )
            raise InputError(f"{why}. Choose Carry On Here to try it in the simulator.")
        timeline = self.timeline
        self._before_edits = None
        if timeline.position < timeline.last and timeline.inputs[timeline.position] != input:
            self._keep_branch()

    def _keep_branch(self) -> None:
        if self.timeline.last:
            abandoned = self.timeline.playthrough()
            self.branches = [abandoned, *(each for each in self.branches if each != abandoned)][
                :_MAX_BRANCHES
            ]

    def _show_step(self, step: Step) -> bool:
        self.microstep, self.message = None, self._problem_message(step)
        if not self.message and (hit := first_hit(self.timeline.runner, step, self.breakpoints)):
            self.message = SimulatorMessage(f"Breakpoint: {hit.reason}.", "warning", element=hit.element)
            self.microstep = hit.microstep if hit.microstep + 1 < len(step.microsteps) else None
        return self.message is None

    def _problem_message(self, step: Step) -> SimulatorMessage | None:
        if step.fault:
            return SimulatorMessage(
                f"{step.problem}. The step was undone.", "error", element=step.fault.element
            )
        if step.refused:
            return SimulatorMessage(f"This step was skipped: {step.refused}.", "warning")
        rules = self.timeline.playable.chart.rules
        for rule in map(rules.__getitem__, broken_rules(self.timeline.runner)):
            wording = rule_text(rule)
            return SimulatorMessage(f"A rule is broken: {wording}.", "error", element=rule.id)
        return None
