"""Runs a scenario on the simulator."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from threading import Event

from model.engine.facade.cues import Line
from model.scenarios.binding import ExpectationError, ScenarioBinding
from model.scenarios.reading import outcome_of_reading, read_through
from model.scenarios.scenario import Scenario
from model.scenarios.verifier import Verifier
from model.simulation.outcome import StepOutcome
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Input, NextLine, Playthrough, Start
from model.simulation.runner import ChartRunner


@dataclass(frozen=True)
class ScenarioFailure:
    reason: str
    step: int = 0
    line: int = 0
    """The line number in the file, or 0."""

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}" if self.line else self.reason


@dataclass
class ScenarioResult:
    scenario: Scenario
    """The scenario with the current text and ids of its lines, up to the failure."""
    playthrough: Playthrough = field(default_factory=Playthrough)
    """The inputs that could be applied, which may go past the failure."""
    failure: ScenarioFailure | None = None
    is_playable: bool = True
    """False if one of the inputs could not be applied."""
    reached: set[str] = field(default_factory=set)
    """The ids of the states, transitions and lines reached before any failure."""
    lines: list[int] = field(default_factory=list)
    """The line number of each step."""


def run_scenario(
    scenario: Scenario, playable: PlayableChart, cancelled: Event | None = None
) -> ScenarioResult:
    binding = ScenarioBinding(scenario, playable)
    scenario = binding.scenario
    result = ScenarioResult(scenario)
    verifier = Verifier(binding)
    (preamble, scenario_steps) = scenario.parts()
    start, inputs = Start(), list[Input]()
    before: StepOutcome | None = None
    try:
        start = binding.start(preamble, scenario_steps[0].head)
        runner = ChartRunner(playable, start)
        for number, scenario_step in enumerate(scenario_steps):
            if cancelled and cancelled.is_set():
                break
            if number:
                if scenario_step.head.verb == "choose" and not scenario_step.head.call:
                    verifier.matched(scenario_step.head, [binding.choice(scenario_step.head, runner)])
                inputs.append(binding.input(scenario_step.head, runner))
            first = runner.apply(inputs[-1]) if number else runner.opening
            result.lines.append(scenario_step.head.line)
            steps = read_through(binding, runner, scenario_step, first)
            inputs += [NextLine()] * (len(steps) - 1)
            result.lines += [scenario_step.head.line] * (len(steps) - 1)
            if result.failure:
                continue
            outcome = outcome_of_reading(runner, steps)
            try:
                verifier.verify(scenario_step, before, outcome)
            except ExpectationError as error:
                result.failure = ScenarioFailure(str(error), len(inputs), error.statement.line)
                continue
            before = outcome
            for step in steps:
                result.reached.update(step.after.active, (x.id for x in step.cues if isinstance(x, Line)))
                result.reached.update(
                    key for x in step.microsteps for key in (*x.transitions, *x.entries, x.beat) if key
                )
    except ExpectationError as error:
        result.failure = result.failure or ScenarioFailure(str(error), len(inputs), error.statement.line)
        result.is_playable = False
    result.playthrough = Playthrough(tuple(inputs), start)
    result.scenario = replace(
        scenario,
        statements=tuple(verifier.reworded.get(each.line, each) for each in scenario.statements),
        phrase_references={
            **scenario.phrase_references,
            **{key: tuple(each) for key, each in verifier.phrase_references.items()},
        },
    )
    return result
