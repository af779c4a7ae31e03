"""The observable outcome of a step, keyed by permanent id so that two runs can be compared."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from model.chart import Value
from model.engine.errors import Fault
from model.engine.facade.cues import Broadcast, Command, Cue, Direction, Line, Words
from model.engine.inspection import in_language
from model.script.option_values import marked
from model.simulation.option_renames import OptionRenames
from model.simulation.playable import PlayableChart
from model.simulation.runner import ChartRunner
from model.simulation.steps import Step
from model.simulation.wording import cue_text, states_text, value_text

DIRECTION = "\0direction"
"""The id of an `ObservedCall` that is a stage direction. Its arguments are the direction's words."""


@dataclass(frozen=True, slots=True)
class ObservedText:
    """A line or a choice."""

    id: str
    text: str
    speaker: str = field(default="", compare=False)
    """The speaker's id, or their name if it comes from a variable."""
    values: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The interpolated values, under keys that survive rewording."""
    display_text: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class ObservedCall:
    """A command with its arguments, or a broadcast event with its fields' values in declared order."""

    id: str
    args: tuple[Value, ...]
    display_text: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class StepOutcome:
    states: tuple[str, ...]
    cues: tuple[ObservedText | ObservedCall, ...]
    choices: tuple[ObservedText, ...]
    values: Mapping[str, Value]
    """The values of the outputs and of the variables in scope, by id."""
    fault: str = ""
    waiting: ObservedText | None = None
    """For a scenario's step: the line that a scene is left waiting at, unless that is a menu's prompt."""
    has_read: bool = False
    """Whether the step moved a scene on, and so would have read further had it not been stopped."""


def observe_text(words: Words) -> ObservedText:
    display_text = cue_text(words) if isinstance(words, Line) else words.text
    values = dict(zip(words.phrase.keys or (), words.values, strict=True))
    if words.phrase.keys and words.phrase.lead_in is not None:
        values[words.phrase.keys[words.phrase.lead_in]] = in_language(
            words.values[words.phrase.lead_in], None
        )
    speaker = words.phrase.speaker_id or (words.speaker if isinstance(words, Line) else "")
    return ObservedText(words.id, words.text, speaker or "", values, display_text)


def observe_cue(playable: PlayableChart, cue: Cue) -> ObservedText | ObservedCall:
    if isinstance(cue, Line):
        return observe_text(cue)
    if isinstance(cue, Direction):
        return ObservedCall(DIRECTION, (cue.name, *cue.args), cue_text(cue))
    if isinstance(cue, Broadcast):
        event = playable.events_by_name[cue.event]
        return ObservedCall(
            event.id, tuple(marked(cue.fields[x.name], x.type) for x in event.fields), cue_text(cue)
        )
    assert isinstance(cue, Command)
    command = playable.tables.commands[cue.name]
    args = tuple(marked(value, each.type) for value, each in zip(cue.args, command.parameters, strict=True))
    return ObservedCall(command.id, args, cue_text(cue))


def current_values(runner: ChartRunner) -> dict[str, Value]:
    """The values of variables and outputs by id. An output that faults is left out."""
    playable = runner.playable
    data = runner.run_state.variables
    values = {key: data[name] for name, key in playable.variable_ids.items() if name in data}
    if playable.program.enums:
        values = {key: marked(value, playable.program.variables[key].type) for key, value in values.items()}
    for output in playable.chart.outputs.values():
        try:
            values[output.id] = marked(
                runner.preview(playable.tables.outputs[output.name]),
                playable.program.outputs[output.name].type,
            )
        except Fault:
            continue
    return values


def outcome_of(runner: ChartRunner, step: Step) -> StepOutcome:
    playable = runner.playable
    with runner.at(step.after):
        values = current_values(runner)
    return StepOutcome(
        tuple(step.after.states),
        tuple(observe_cue(playable, each) for each in step.cues),
        tuple(map(observe_text, playable.choices(step.after))),
        values,
        step.fault.reason if step.fault else step.refused,
    )


def observations_text(items: tuple[ObservedText | ObservedCall, ...]) -> str:
    return (
        ", ".join(
            f"“{each.display_text}”" if isinstance(each, ObservedText) else each.display_text
            for each in items
        )
        or "nothing"
    )


def describe_difference(
    was: tuple[PlayableChart, StepOutcome], now: tuple[PlayableChart, StepOutcome]
) -> str:
    """Describes the first difference, such as "is in Wary instead of Calm". Empty if there is none."""
    (old_chart, old) = was
    (chart, new) = now
    if old.fault != new.fault:
        return f"fails: {new.fault}" if new.fault else f"no longer fails ({old.fault})"
    if set(old.states) != set(new.states):
        gained, lost = (
            [each for each in one.states if each not in other.states]
            for one, other in ((new, old), (old, new))
        )
        here = states_text(chart, gained or new.states)
        there = states_text(old_chart, lost or old.states)
        return f"is in {here} instead of {there}"
    for index in range(max(len(old.cues), len(new.cues))):
        before = old.cues[index : index + 1]
        after = new.cues[index : index + 1]
        if before != after:
            return f"gives {observations_text(after)} instead of {observations_text(before)}"
    if old.choices != new.choices:
        return f"offers {observations_text(new.choices)} instead of {observations_text(old.choices)}"
    for key, value in new.values.items():
        if old.values.get(key, value) == value:
            continue
        name = (chart.chart.variables.get(key) or chart.chart.outputs[key]).name
        kind = (chart.chart.variables.get(key) or chart.program.outputs[name]).type
        if OptionRenames(chart, old_chart.tables.option_names).value(old.values[key], kind) != value:
            return f"has {name} at {value_text(value)} instead of {value_text(old.values[key])}"
    return ""
