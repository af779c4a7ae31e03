"""Reads on through a scene's lines, and keeps a playthrough's place in them when the scene is edited."""

from collections.abc import Callable, Iterator

from model.engine.facade.cues import Line
from model.simulation.conversation import unread_line
from model.simulation.playthrough import NextLine
from model.simulation.runner import ChartRunner
from model.simulation.steps import Step

MAX_LINES = 10_000
"""The most lines that are read in one go. Beyond it the scene is assumed to talk for ever."""


def starts_reading(runner: ChartRunner, step: Step) -> bool:
    """Whether the step moved a scene on to a line. A tick that passes during a line does not."""
    scene_lines = runner.playable.scene_lines
    said = any(isinstance(each, Line) and each.id in scene_lines for each in step.cues)
    return said or isinstance(step.input, NextLine)


def read_on(runner: ChartRunner, stops_at: Callable[[Line], bool]) -> Iterator[Step]:
    """Goes from line to line until a menu, the end of the scene, a fault, or a line to stop at."""
    for _ in range(MAX_LINES):
        line = unread_line(runner)
        if line is None or stops_at(line):
            return
        yield (step := runner.apply(NextLine()))
        if step.problem:
            return


def reading_place(runner: ChartRunner) -> str:
    """The id of the line that the player has yet to dismiss, or ""."""
    line = unread_line(runner) if runner.run_state.configuration.scenes else None
    return line.id if line else ""


def lines_to_reach(runner: ChartRunner, place: str, before: int) -> int:
    """Counts the `NextLine` inputs that lead to a reading place, which took `before` before an edit."""
    with runner.at(runner.run_state):
        same = sum(not runner.apply(NextLine()).refused for _ in range(before))
        if reading_place(runner) == place:
            return same
    with runner.at(runner.run_state):
        count = sum(1 for _ in read_on(runner, lambda line: line.id == place))
        return count if reading_place(runner) == place else same
