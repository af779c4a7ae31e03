"""Formats inputs, cues and values for the designer."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from model.chart import Value
from model.engine.core.values import show
from model.engine.facade.cues import Broadcast, Command, Cue, Direction, Line, TaskCue
from model.engine.inspection import SECOND, VARIANT_SLOT
from model.script.option_values import from_game_form, marked, options_text
from model.simulation.numbers import DIGITS, SHOWN_DIGITS, digits_to_tell_apart, rounded
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import (
    FAIL,
    SUCCEED,
    AdvanceTime,
    Answer,
    Choose,
    EndTask,
    ForceRolls,
    HoldCommands,
    NestedInput,
    NextLine,
    Refresh,
    Send,
    SetVariable,
    ShutDown,
    Tick,
)
from model.simulation.runner import resolve_event
from model.simulation.steps import Step, VariableChange

if TYPE_CHECKING:
    from model.simulation.countdowns import Countdown
    from model.simulation.timeline import Timeline


def value_text(value: Value) -> str:
    if (options := options_text(from_game_form(value))) is not None:
        return options
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else show(value)


def rounded_text(value: Value, digits: int = DIGITS) -> str:
    if digits > SHOWN_DIGITS and isinstance(value, float):
        return repr(value).removesuffix(".0")
    return value_text(rounded(value, digits))


def call_text(name: str, args: Iterable[Value] | None) -> str:
    return f"{name}({'any other' if args is None else ', '.join(map(value_text, args))})"


def event_text(name: str, fields: dict[str, Value]) -> str:
    given = ", ".join(f"{field} = {value_text(value)}" for field, value in fields.items())
    return f"{name}({given})" if given else name


def ticks_text(count: int, unit: str) -> str:
    """Formats a tick count in the chart's unit, such as "3 days"."""
    unit = unit.strip() or "tick"
    return f"{count:,} {unit}" + ("" if count == 1 or unit.endswith("s") or not unit.isascii() else "s")


def seconds_text(seconds: float) -> str:
    number = f"{round(seconds):,}" if seconds >= 1000 else rounded_text(round(seconds, 6))
    return "1 second" if number == "1" else f"{number} seconds"


def countdown_text(playable: PlayableChart, countdown: Countdown) -> str:
    """In seconds if they bring it nearer, and with digits that hold still as it runs."""
    if countdown.seconds is None:
        return ticks_text(countdown.left, playable.program.tick)
    return f"{countdown.seconds:,.2f} s"


def time_text(playable: PlayableChart, length: float) -> str:
    """Formats a length of time in the unit of `time_of`."""
    program = playable.program
    return seconds_text(length) if program.uses_seconds else ticks_text(int(length), program.tick)


def states_text(playable: PlayableChart, states: Iterable[str]) -> str:
    known = playable.program.states
    return ", ".join(known[each].name for each in states if each in known)


def transition_text(playable: PlayableChart, transition: str) -> str:
    row = playable.program.transitions[transition]
    ends = f" → {states_text(playable, row.targets)}" if row.targets else ""
    return f"{states_text(playable, [row.source])}{ends}: {row.name}"


def change_text(playable: PlayableChart, change: VariableChange) -> str:
    variable = playable.program.variables[change.variable]
    digits = digits_to_tell_apart((change.before, change.after))
    before, after = (rounded_text(marked(x, variable.type), digits) for x in (change.before, change.after))
    return f"{variable.name}: {before} → {after}"


def cue_text(cue: Cue) -> str:
    if isinstance(cue, Line):
        return f"{cue.speaker}: {cue.text}" if cue.speaker else cue.text
    if isinstance(cue, Direction):
        return " ".join([cue.name, *cue.args])
    if isinstance(cue, Broadcast):
        return f"broadcast {event_text(cue.event, cue.fields)}"
    assert isinstance(cue, Command)
    return ("await " if isinstance(cue, TaskCue) else "") + call_text(cue.name, cue.args)


def input_text(playable: PlayableChart, step: Step) -> str:
    program = playable.program
    match step.input:
        case None:
            variant = program.variants.get(str(step.after.variables.get(VARIANT_SLOT)))
            return f"Start as {variant.name}" if variant else "Start"
        case Send() as send:
            return event_text(*resolve_event(playable, send)) or "(a deleted event)"
        case Tick(count):
            return f"{ticks_text(count, program.tick)} later"
        case AdvanceTime(seconds):
            return f"{seconds_text(seconds)} later"
        case Choose(choice):
            offered = [each for each in playable.choices(step.before) if each.id == choice]
            row = program.transitions.get(choice)
            return f"“{offered[0].text}”" if offered else row.name if row else "(a deleted choice)"
        case NextLine():
            return "next line"
        case EndTask(key, _, failed, value):
            task = program.commands.get(key)
            name = task.name if task else "(a deleted task)"
            if task and task.result and value is not None:
                return f"{name} gives {rounded_text(marked(value, task.result))}"
            return f"{name} fails" if failed else f"{name} is done"
        case ShutDown():
            return "shut down"
        case Refresh(choices_only):
            return "refresh choices" if choices_only else "refresh"
        case SetVariable(key, value):
            variable = playable.tables.variables.get(key)
            held = step.after.variables.get(variable.slot, value) if variable and not step.refused else value
            held = marked(held, variable.type) if variable else held
            return f"{variable.name if variable else '(a deleted variable)'} set to {rounded_text(held)}"
        case Answer(key, args, value):
            name = program.queries[key].name if key in program.queries else "(a deleted query)"
            value = marked(value, program.queries[key].type) if key in program.queries else value
            bare = key in program.queries and not program.queries[key].parameters
            return f"{call_text(name, () if bare else args)} answers {rounded_text(value)}"
        case ForceRolls(rolls, repeat):
            text = ", ".join({SUCCEED: "succeed", FAIL: "fail"}.get(each, f"{each:.3g}") for each in rolls)
            return f"chances {'always' if repeat else 'will'} {text}" if rolls else "chances are left to luck"
        case HoldCommands(held):
            return "the game is busy with a command" if held else "the game has finished its command"
        case NestedInput():
            return "the game acts during the next step"


def status_text(timeline: Timeline, microstep: int | None = None) -> str:
    """Formats the position in the run, such as "Step 3 of 9" or "Day 14"."""
    step = timeline.current
    program = timeline.playable.program
    if microstep is not None:
        return f"Microstep {microstep + 1} of {len(step.microsteps)}"
    if timeline.position < timeline.last:
        return f"Step {timeline.position:,} of {timeline.last:,}"
    if step.after.configuration.finished:
        return "Finished"
    if program.uses_seconds and (program.ticks_per_second or not program.uses_ticks):
        return f"{step.after.time / SECOND:,.2f} s"
    if timeline.playable.uses_time:
        return f"{(program.tick.strip() or 'tick').capitalize()} {step.after.clock:,}"
    return f"Step {timeline.position:,}"
