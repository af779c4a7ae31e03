"""Turns a playthrough into a plan for a driver: by name, through an export's public methods."""

from typing import NamedTuple

from exporters.conformance.protocol import ChartSource, DriverPlan, HostDescription, PlanStep
from exporters.conformance.task_ages import numbered_by_age
from model.engine.inspection import clamped, members_of
from model.errors import InputError
from model.script.option_values import OptionSet, game_form
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import (
    AdvanceTime,
    Answer,
    Choose,
    EndTask,
    ForceRolls,
    HoldCommands,
    Input,
    NestedInput,
    NextLine,
    Playthrough,
    Refresh,
    Send,
    SetVariable,
    ShutDown,
    SteppingInput,
    Tick,
)
from model.simulation.runner import ChartRunner, resolve_event


class PlaythroughPlan(NamedTuple):
    plan: DriverPlan
    sizes: list[int]
    """How many of the plan's steps stand for the start, and for each input."""


def inspection_steps(playable: PlayableChart) -> list[PlanStep]:
    """These follow the start and each input."""
    program = playable.program
    game = [["game", each.name] for each in program.game_variables]
    settings = [["setting", each.name] for each in program.settings]
    return [["look"], ["snapshot"], *(["output", name] for name in program.outputs), *game, *settings]


def holds_commands(playthrough: Playthrough) -> bool:
    """Whether a command outlasts its input. A driver's host finishes each at once, so there is no plan."""
    inputs = (*playthrough.start.settings, *playthrough.inputs)
    return any(isinstance(x.input if isinstance(x, NestedInput) else x, HoldCommands) for x in inputs)


def plan_of(source: ChartSource, playable: PlayableChart, playthrough: Playthrough) -> PlaythroughPlan:
    program, start = playable.program, playthrough.start
    game_variables = program.game_variables
    host = HostDescription(
        queries={each.name: game_form(each.default, each.type) for each in program.queries.values()},
        variables={each.name: game_form(each.default, each.type) for each in game_variables},
        commands=[each.name for each in program.commands.values() if not each.task],
        tasks=[each.name for each in playable.tasks],
        takes=["say", "broadcast"],
    )
    steps = [_step(playable, each) for each in start.settings]
    settings = [each for each in steps if each[0] != "tune"]
    overrides = {each[1]: each[2] for each in steps if each[0] == "tune"}
    variant = program.variants[start.variant].name if start.variant in program.variants else ""
    opening = [*settings, ["start", 0, start.seed, *([variant, overrides] if variant or overrides else [])]]
    saves = {}
    if (
        start.states
        or start.line
        or start.snapshot is not None
        or any(x[0] not in ("answer", "game") for x in settings)
    ):
        # No game can begin like this, so the export takes over from where the simulator's start left off.
        runner = ChartRunner(playable, start)
        saves["start"] = runner.character.snapshot_with(runner.opening.cues)
        host.variables = {each.name: saves["start"]["variables"][each.id] for each in game_variables}
        answers = [each for each in settings if each[0] == "answer"]
        opening = [*answers, ["restore", 0, "start"], _step(playable, runner.forced)]
    inspection = inspection_steps(playable)
    groups = [each + inspection for each in [opening, *_input_steps(playable, playthrough)]]
    plan = DriverPlan([source], [step for group in groups for step in group], host, saves)
    return PlaythroughPlan(plan, [len(group) for group in groups])


def _input_steps(playable: PlayableChart, playthrough: Playthrough) -> list[list[PlanStep]]:
    """What the game does during a call is scheduled just before the next input that can call it."""
    groups: list[list[PlanStep]] = []
    scheduled: list[PlanStep] = []
    for input in numbered_by_age(playable, playthrough):
        step = _step(playable, input)
        if isinstance(input, NestedInput):
            scheduled.append(step)
            groups.append([])
        elif isinstance(input, SteppingInput):
            groups.append([*scheduled, step])
            scheduled = []
        else:
            groups.append([step])
    return groups


def _step(playable: PlayableChart, input: Input) -> PlanStep:
    match input:
        case Send():
            name, fields = resolve_event(playable, input)
            return [
                "send",
                name,
                {k: members_of(v) if isinstance(v, OptionSet) else v for k, v in fields.items()},
            ]
        case Tick(count):
            return ["tick", count]
        case AdvanceTime(seconds):
            return ["advance", seconds]
        case Choose(choice):
            return ["choose", choice]
        case NextLine():
            return ["next"]
        case EndTask(number=0):
            return ["echo", None]
        case EndTask(key, number, failed, result):
            task = playable.program.commands[key]
            given = [game_form(result, task.result)] if task.result and result is not None else []
            return ["fail" if failed else "done", task.name, number - 1, *given]
        case ShutDown():
            return ["shut_down"]
        case Refresh(choices_only):
            return ["refresh", choices_only]
        case SetVariable(key, value):
            variable = playable.tables.variables[key]
            is_hosts = variable.game and key not in playable.program.readings
            verb = "game" if is_hosts else "tune" if variable.setting else "set"
            return [verb, variable.name, game_form(clamped(variable, value), variable.type)]
        case Answer(key, args, value):
            query = playable.program.queries[key]
            step: PlanStep = ["answer", query.name, game_form(value, query.type)]
            types = (each.type for each in query.parameters)
            return step if args is None else [*step, list(map(game_form, args, types))]
        case ForceRolls(rolls, repeat):
            return ["force", list(rolls), repeat]
        case HoldCommands():
            raise InputError("A scenario that has hold lines runs only in the simulator.")
        case NestedInput(call, inner):
            return ["at" if isinstance(inner, Answer) else "at_cue", call, _step(playable, inner)]
