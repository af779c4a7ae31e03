"""A scenario's step reads on through a scene's lines, to a menu, the end, or the line that it `waits at`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from model.engine.facade.cues import Line
from model.scenarios.binding import ExpectationError, ScenarioBinding
from model.scenarios.scenario import ScenarioStep
from model.simulation.conversation import unread_line
from model.simulation.outcome import StepOutcome, observe_cue, observe_text, outcome_of
from model.simulation.playthrough import NextLine
from model.simulation.reading import MAX_LINES, read_on, starts_reading
from model.simulation.runner import ChartRunner
from model.simulation.steps import Step


def read_through(
    binding: ScenarioBinding, runner: ChartRunner, scenario_step: ScenarioStep, first: Step
) -> list[Step]:
    """Gives `first`, which has just been applied, and the steps that read on from it."""
    stops = [each.text for each in scenario_step.body if each.verb == "waits"]

    def stops_at(line: Line) -> bool:
        return any(binding.matches_text(each, observe_text(line)) for each in stops)

    if first.problem or not starts_reading(runner, first):
        return [first]
    steps = [first, *read_on(runner, stops_at)]
    if len(steps) > MAX_LINES:
        reason = f'the scene says over {MAX_LINES:,} lines with no choice; stop it with waits at "WORDS"'
        raise ExpectationError(scenario_step.head, reason)
    return steps


def outcome_of_reading(runner: ChartRunner, steps: list[Step]) -> StepOutcome:
    cues = tuple(observe_cue(runner.playable, cue) for step in steps for cue in step.cues)
    outcome = replace(outcome_of(runner, steps[-1]), cues=cues)
    with runner.at(steps[-1].after):
        line = unread_line(runner)
    has_read = starts_reading(runner, steps[0]) and not outcome.fault
    return replace(outcome, waiting=observe_text(line) if line else None, has_read=has_read)


def group_readings(runner: ChartRunner, steps: Iterable[Step]) -> Iterator[list[Step]]:
    """Groups a run's steps as `read_through` would. No group passes the same words twice."""
    group: list[Step] = []
    passed: set[str] = set()
    for step in steps:
        with runner.at(step.after):
            line = unread_line(runner)
        is_reading = bool(group) and starts_reading(runner, group[0]) and not group[-1].problem
        is_repeat = line is not None and line.text in passed
        if group and not (is_reading and isinstance(step.input, NextLine) and not is_repeat):
            yield group
            group, passed = [], set()
        group.append(step)
        passed.update([line.text] if line else [])
    yield group
