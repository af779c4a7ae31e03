"""A playthrough knows a task by the place of its scene, and a driver by how many have started since."""

from copy import deepcopy
from dataclasses import replace

from model.engine.facade.cues import Cue, TaskCue
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import EndTask, Input, NestedInput, Playthrough
from model.simulation.runner import ChartRunner


def numbered_by_age(playable: PlayableChart, playthrough: Playthrough) -> list[Input]:
    """The inputs, with the `number` of each `EndTask` counting back from the latest task of its name.

    It is 0 where the task is not running.
    """
    if not playable.tasks:
        return list(playthrough.inputs)
    # Answers are told apart by identity, so each needs an object of its own.
    inputs = [deepcopy(each) for each in playthrough.inputs]
    runner = ChartRunner(playable, playthrough.start)
    cues = list(runner.opening.cues)
    numbers: dict[int, int] = {}
    for input in inputs:
        step = runner.apply(input)
        for answer, task, delivered in runner.trace.answered:
            numbers[id(answer)] = 1 + _started_since([*cues, *step.cues[:delivered]], task.name, task.ticket)
        cues += (each for each in step.cues if isinstance(each, TaskCue))
    return [_numbered(each, numbers) for each in inputs]


def _numbered(input: Input, numbers: dict[int, int]) -> Input:
    if isinstance(input, NestedInput):
        return replace(input, input=_numbered(input.input, numbers))
    return replace(input, number=numbers.get(id(input), 0)) if isinstance(input, EndTask) else input


def _started_since(cues: list[Cue], name: str, ticket: int) -> int:
    count = 0
    for cue in reversed(cues):
        if (task := cue.effect.task) and task.ticket == ticket:
            break
        count += bool(task) and cue.effect.name == name
    return count
