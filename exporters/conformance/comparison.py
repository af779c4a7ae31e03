"""Differential testing: finds the first step at which an export does not do what the simulator does."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel, ValidationError

from exporters.conformance.plans import PlaythroughPlan, inspection_steps, plan_of
from exporters.conformance.protocol import (
    BroadcastEntry,
    ChartSource,
    CommandEntry,
    CueEntry,
    JsonObject,
    LineEntry,
    Runtime,
    StepObservation,
)
from model.chart import Chart
from model.script.option_values import from_game_form
from model.script.syntax.vocabulary import DirectionVerb
from model.simulation.outcome import (
    DIRECTION,
    ObservedCall,
    ObservedText,
    StepOutcome,
    describe_difference,
    outcome_of,
)
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Playthrough
from model.simulation.runner import ChartRunner
from model.simulation.wording import call_text, event_text

_DIRECTIONS = get_args(DirectionVerb)


class ComparedPlaythrough(NamedTuple):
    chart: Chart
    path: Path | None
    playable: PlayableChart
    playthrough: Playthrough


class Divergence(NamedTuple):
    step: int
    description: str


class _SnapshotParts(BaseModel):
    states: list[list[str]]
    variables: JsonObject


def divergences(compared: Sequence[ComparedPlaythrough], runtime: Runtime) -> list[Divergence | None]:
    """One answer for each playthrough. The runtime is started once."""
    sources = {id(each.chart): ChartSource(each.chart, each.path) for each in compared}
    plans = [plan_of(sources[id(each.chart)], each.playable, each.playthrough) for each in compared]
    runs = runtime([each.plan for each in plans]) if plans else []
    return [_divergence(*each) for each in zip(compared, plans, runs, strict=True)]


def _divergence(
    compared: ComparedPlaythrough, plan: PlaythroughPlan, run: list[StepObservation]
) -> Divergence | None:
    playable, playthrough = compared.playable, compared.playthrough
    runner = ChartRunner(playable, playthrough.start)
    observations = iter(run)
    for number, size in enumerate(plan.sizes):
        step = runner.apply(playthrough.inputs[number - 1]) if number else runner.opening
        expected = outcome_of(runner, step)
        group = list(islice(observations, size))
        count = len(inspection_steps(playable))
        acted, inspected = group[:-count], group[-count:]
        fault = next((each.fault for each in [*acted, inspected[0]] if each.fault), "")
        if number == 0 and fault and inspected[0].result is None:
            return None if fault == expected.fault else Divergence(0, f"cannot start: {fault}")
        if description := _problem(playable, group, inspected):
            return Divergence(number, description)
        actual = _outcome(playable, acted, inspected, fault)
        if description := describe_difference(
            *((playable, _directions_last(playable, x)) for x in (expected, actual))
        ):
            return Divergence(number, description)
        if actual.values.keys() != expected.values.keys():
            return Divergence(number, "has other variables or outputs")
    return None


def _directions_last(playable: PlayableChart, outcome: StepOutcome) -> StepOutcome:
    """A driver collects stage directions after the step, and cannot tell one from a command of its name."""
    namesakes = {
        each.id: each.name for each in playable.program.commands.values() if each.name in _DIRECTIONS
    }
    cues = [
        replace(each, id=DIRECTION, args=(namesakes[each.id], *each.args))
        if isinstance(each, ObservedCall) and each.id in namesakes
        else each
        for each in outcome.cues
    ]
    return replace(outcome, cues=tuple(sorted(cues, key=lambda each: each.id == DIRECTION)))


def _problem(playable: PlayableChart, group: list[StepObservation], inspected: list[StepObservation]) -> str:
    """Why the observations cannot be compared at all, if so."""
    look, snapshot = inspected[0], inspected[1]
    for each in group:
        if each.error:
            return f"stops with {each.message or 'an error'}"
    if look.result is None:
        return f"stops with {look.fault or 'no character to look at'}"
    try:
        paths = _SnapshotParts.model_validate(snapshot.result).states
    except ValidationError:
        return "gives a snapshot without states and variables"
    for path in paths:
        if not path or path[-1] not in playable.program.states:
            return f"is in {path}, which is no state of the chart"
    for cue in [*(entry for each in group for entry in each.log), *look.result.cues]:
        if isinstance(cue, CommandEntry) and not (
            cue.command in playable.tables.commands or cue.command in _DIRECTIONS
        ):
            return f"gives the unknown command {cue.command}"
        if isinstance(cue, BroadcastEntry) and cue.event not in playable.events_by_name:
            return f"broadcasts the unknown event {cue.event}"
    return ""


def _outcome(
    playable: PlayableChart, acted: list[StepObservation], inspected: list[StepObservation], fault: str
) -> StepOutcome:
    look = inspected[0].result
    snapshot = _SnapshotParts.model_validate(inspected[1].result)
    ids = {("output", each.name): key for key, each in playable.chart.outputs.items()}
    ids |= {("game", each.name): each.id for each in playable.program.game_variables}
    ids |= {("setting", each.name): each.id for each in playable.program.settings}
    values: dict[str, Any] = dict(snapshot.variables)
    for step, seen in zip(inspection_steps(playable), inspected, strict=True):
        if tuple(step) in ids and not seen.fault:
            values[ids[step[0], step[1]]] = seen.result
    delivered = [entry for each in acted for entry in each.log if isinstance(entry, CueEntry)]
    return StepOutcome(
        tuple(path[-1] for path in snapshot.states),
        tuple(_cue(playable, each) for each in [*delivered, *look.cues]),
        tuple(ObservedText(each.id, each.text, display_text=each.text) for each in look.choices),
        {key: from_game_form(value) for key, value in values.items()},
        fault,
    )


def _cue(playable: PlayableChart, cue: CueEntry) -> ObservedText | ObservedCall:
    if isinstance(cue, LineEntry):
        return ObservedText(cue.line, cue.text, display_text=cue.text)
    if isinstance(cue, CommandEntry):
        args = tuple(map(from_game_form, cue.args))
        if cue.command in _DIRECTIONS:
            return ObservedCall(DIRECTION, (cue.command, *args), " ".join(map(str, (cue.command, *args))))
        return ObservedCall(playable.tables.commands[cue.command].id, args, call_text(cue.command, args))
    event = playable.events_by_name[cue.event]
    fields: tuple[Any, ...] = tuple(from_game_form(cue.fields.get(each.name)) for each in event.fields)
    return ObservedCall(event.id, fields, event_text(event.name, cue.fields))
