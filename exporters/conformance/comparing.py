"""Finds the first step at which an export does not do what the simulator does."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from exporters.conformance.plans import plan_of
from exporters.conformance.runtimes import Runtime
from model.chart import Chart
from model.simulation.outcome import Done, Outcome, Said, contrast, outcome_of
from model.simulation.playable import Playable
from model.simulation.player import Player
from model.simulation.playthrough import Playthrough
from model.simulation.wording import call_text, event_text


class Trial(NamedTuple):
    chart: Chart
    path: Path | None
    playable: Playable
    playthrough: Playthrough


class Departure(NamedTuple):
    step: int
    how: str


def departures(trials: Sequence[Trial], runtime: Runtime) -> list[Departure | None]:
    """One answer for each trial. The runtime is started once, unless two charts share a key."""
    batches: list[dict[str, Trial]] = []
    places: list[int] = []
    for trial in trials:
        key = trial.chart.key.lower()
        fitting = (n for n, batch in enumerate(batches) if batch.get(key, trial).chart is trial.chart)
        places.append(place := next(fitting, len(batches)))
        batches += [{}] * (place == len(batches))
        batches[place][key] = trial
    found: dict[int, Departure | None] = {}
    for place, batch in enumerate(batches):
        own = {number: each for number, each in enumerate(trials) if places[number] == place}
        plans = [plan_of(each.playable, each.playthrough) for each in own.values()]
        runs = runtime([(each.chart, each.path) for each in batch.values()], plans)
        found |= {n: _departure(each, run) for (n, each), run in zip(own.items(), runs, strict=True)}
    return [found[number] for number in range(len(trials))]


def _departure(trial: Trial, run: list[dict[str, Any]]) -> Departure | None:
    playable, inputs = trial.playable, trial.playthrough.inputs
    player = Player(playable, trial.playthrough.start)
    for number, seen in enumerate(run):
        expected = outcome_of(player, player.give(inputs[number - 1]) if number else player.opening)
        if "error" in seen:
            return Departure(number, f"stops with {seen['error']}")
        if "states" not in seen:
            return None if seen["fault"] == expected.fault else Departure(0, f"cannot start: {seen['fault']}")
        actual = _outcome(playable, seen)
        if how := contrast((playable, expected), (playable, actual)):
            return Departure(number, how)
        if actual.values.keys() != expected.values.keys():
            return Departure(number, "has other variables or outputs")
    return None


def _outcome(playable: Playable, seen: dict[str, Any]) -> Outcome:
    game = {key: seen["game"][each.name] for key, each in playable.program.variables.items() if each.game}
    outputs = {
        k: seen["outputs"][x.name] for k, x in playable.chart.outputs.items() if x.name in seen["outputs"]
    }
    return Outcome(
        tuple(seen["states"]),
        tuple(_cue(playable, each) for each in seen["cues"]),
        tuple(Said(key, text, told=text) for key, text in seen["choices"]),
        seen["variables"] | game | outputs,
        seen["fault"],
    )


def _cue(playable: Playable, cue: dict[str, Any]) -> Said | Done:
    if "line" in cue:
        return Said(cue["line"], cue["text"], told=cue["text"])
    if "command" in cue:
        name, args = cue["command"], tuple(cue["args"])
        return Done(playable.tables.commands[name].id, args, call_text(name, args))
    event, fields = playable.events_by_name[cue["event"]], cue["fields"]
    return Done(
        event.id, tuple(fields.get(each.name) for each in event.fields), event_text(event.name, fields)
    )
