"""Generates a scenario from a playthrough, and updates one to expect a chart's current behaviour."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from model import limits
from model.errors import InputError
from model.scenarios.binding import ExpectationError, ScenarioBinding
from model.scenarios.frames import parts_of, steps_of
from model.scenarios.names import ScenarioNames
from model.scenarios.reading import group_readings, outcome_of_reading, read_through
from model.scenarios.recorder import ScenarioRecorder
from model.scenarios.scenario import Scenario, ScenarioStep, Statement
from model.scenarios.verifier import Verifier
from model.simulation.outcome import StepOutcome
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Input, Playthrough, SetVariable, Tick, TimeInput
from model.simulation.runner import ChartRunner
from model.simulation.steps import Step


def record_scenario(playable: PlayableChart, playthrough: Playthrough) -> Scenario:
    """Records an exact scenario. Inputs that the chart refuses are left out."""
    recorder = ScenarioRecorder(playable)
    runner = ChartRunner(playable, playthrough.start)
    steps = steps_of(runner, playthrough.inputs)
    groups = group_readings(runner, chain([runner.opening], (each for each in steps if not each.refused)))
    before = outcome_of_reading(runner, next(groups))
    note = [Statement("", text="# " + " ".join(playthrough.title.split()))] if playthrough.title else []
    statements = [
        *note,
        Statement("exact"),
        *recorder.start(playthrough.start),
        *recorder.changes(None, before),
    ]
    for group in groups:
        input = group[0].input
        if input and (head := recorder.input(input, group[0].before)):
            outcome = outcome_of_reading(runner, group)
            statements += [head, *recorder.changes(before, outcome, _assigned_variable(input))]
            before = outcome
        if len(statements) > limits.SCENARIO_LINES - 20:
            raise InputError(
                f"This run is too long for a scenario, which holds {limits.SCENARIO_LINES:,} lines."
            )
    return recorder.scenario(statements)


def _assigned_variable(input: Input) -> str:
    return input.variable if isinstance(input, SetVariable) else ""


def accept_current_behaviour(scenario: Scenario, playable: PlayableChart) -> Scenario:
    """Updates a scenario to expect what the chart does now. It is cut at the first input that fails."""
    scenario = ScenarioNames(playable.chart).with_current_names(scenario)
    recorder = ScenarioRecorder(playable)
    try:
        statements = list(_accepted_statements(ScenarioBinding(scenario, playable), recorder))
    except ExpectationError as error:
        raise InputError(f"It cannot be accepted: {error}", None, f"line {error.statement.line}") from error
    return recorder.scenario(statements, scenario)


def _accepted_statements(binding: ScenarioBinding, recorder: ScenarioRecorder) -> Iterator[Statement]:
    preamble, (opening, *scenario_steps) = binding.scenario.parts()
    try:
        runner = ChartRunner(binding.playable, binding.start(preamble, opening.head))
    except ExpectationError as error:
        raise InputError(
            f"It cannot start, so there is nothing to accept: {error}", None, f"line {error.statement.line}"
        ) from error

    def finish(scenario_step: ScenarioStep, first: Step) -> StepOutcome:
        return outcome_of_reading(runner, read_through(binding, runner, scenario_step, first))

    before = finish(opening, runner.opening)
    verifier = Verifier(binding)
    yield from preamble
    if opening.head.line:
        yield opening.head
    yield from _updated_body(binding, verifier, recorder, opening, None, before, "")
    for scenario_step in scenario_steps:
        try:
            input = binding.input(scenario_step.head, runner)
        except ExpectationError:
            return
        with runner.at(runner.run_state):
            passes = _passes(verifier, scenario_step, before, finish(scenario_step, runner.apply(input)))
        for part in parts_of(runner, input) if binding.scenario.exact and not passes else [input]:
            outcome = finish(scenario_step, runner.apply(part))
            if isinstance(part, TimeInput) and part != input:
                amount = part.count if isinstance(part, Tick) else round(part.seconds, 9)
                yield replace(scenario_step.head, value=amount, source_text="")
                yield from recorder.changes(before, outcome)
            else:
                yield scenario_step.head
                yield from _updated_body(
                    binding, verifier, recorder, scenario_step, before, outcome, _assigned_variable(input)
                )
                scenario_step = scenario_step._replace(body=[])
            before = outcome
        yield from (each for each in scenario_step.body if not each.verb)


def _passes(
    verifier: Verifier, scenario_step: ScenarioStep, before: StepOutcome | None, outcome: StepOutcome
) -> bool:
    try:
        verifier.verify(scenario_step, before, outcome)
    except ExpectationError:
        return False
    return True


def _updated_body(
    binding: ScenarioBinding,
    verifier: Verifier,
    recorder: ScenarioRecorder,
    scenario_step: ScenarioStep,
    before: StepOutcome | None,
    outcome: StepOutcome,
    given: str,
) -> list[Statement]:
    """The updated expectations of a step. A non-exact step keeps only the kinds that it already had."""
    if _passes(verifier, scenario_step, before, outcome):
        return scenario_step.body
    comments = [each for each in scenario_step.body if not each.verb]
    ids = binding.scenario.ids
    values = [
        binding.name_table.find("value", x.names[0], ids) or "" for x in scenario_step.body if x.verb == "now"
    ]
    if binding.scenario.exact:
        updated = recorder.changes(before, outcome, given)
        kept = [each for each in recorder.expectations(outcome, (), values) if each not in updated]
        return [*updated, *kept, *comments]
    verbs = {"says" if each.verb == "silent" else each.verb for each in scenario_step.body}
    updated = list(recorder.expectations(outcome, verbs, values))
    if "says" in verbs and all(each.verb != "says" for each in updated):
        updated.append(Statement("silent"))
    return [*updated, *comments]
