"""Finishes tasks by themselves, once they have run for a time that the designer has set."""

from collections.abc import Iterator, Mapping
from math import ceil

from model.engine.inspection import SECOND
from model.simulation.clock import NO_TIME, split_time
from model.simulation.enabled_transitions import FieldValues, finishing_input
from model.simulation.playthrough import AdvanceTime, EndTask, Tick, TimeInput
from model.simulation.runner import ChartRunner
from model.simulation.tasks import AwaitedTask
from model.simulation.tracks import time_of

TaskTimes = Mapping[str, float]
"""How long each task takes, by its id, in the unit of `time_of`. Any other waits to be answered."""
_HALF_MICROSECOND = 0.5 / SECOND


def time_left(runner: ChartRunner, task: AwaitedTask, times: TaskTimes) -> float | None:
    """None if it waits to be answered."""
    if not times.get(task.command):
        return None
    run_state = runner.run_state
    started = time_of(runner.playable, run_state.task_starts[task.ticket])
    left = started + times[task.command] - time_of(runner.playable, run_state)
    return left if left > _HALF_MICROSECOND else 0


def due_endings(runner: ChartRunner, times: TaskTimes, results: FieldValues) -> Iterator[EndTask]:
    """Finishes each task whose time is up, once. Apply each before taking the next."""
    for ticket in [each.ticket for each in runner.tasks if time_left(runner, each, times) == 0]:
        yield from (finishing_input(runner.playable, x, results) for x in runner.tasks if x.ticket == ticket)


def wait_for_task(runner: ChartRunner, times: TaskTimes) -> TimeInput | None:
    """The time until the next task finishes by itself, if one will."""
    waits = [left for each in runner.tasks if (left := time_left(runner, each, times)) is not None]
    if not waits:
        return None
    if not runner.playable.program.uses_seconds:
        return Tick(max(1, ceil(min(waits))))
    # One that is overdue may have had its answer undone, and starts again only when a tick passes.
    return AdvanceTime(round(min(waits), 6) or 1 / (runner.run_state.ticks_per_second or SECOND))


def split_time_at_tasks(
    runner: ChartRunner, time: TimeInput, times: TaskTimes, results: FieldValues
) -> Iterator[TimeInput | EndTask]:
    """As `split_time`, with the endings of the tasks that fall due on the way."""
    left: float = time.count if isinstance(time, Tick) else time.seconds
    while left > NO_TIME:
        most = min(left, _in_unit_of(time, wait_for_task(runner, times), runner) or left)
        part = next(split_time(runner, Tick(int(most)) if isinstance(time, Tick) else AdvanceTime(most)))
        yield part
        yield from due_endings(runner, times, results)
        left -= part.count if isinstance(part, Tick) else part.seconds


def _in_unit_of(time: TimeInput, wait: TimeInput | None, runner: ChartRunner) -> float:
    """0 if such time brings the end of the wait no nearer."""
    match time, wait:
        case Tick(), Tick(count):
            return count
        case Tick(), AdvanceTime(seconds):
            return ceil((seconds - _HALF_MICROSECOND) * runner.run_state.ticks_per_second)
        case AdvanceTime(), AdvanceTime(seconds):
            return seconds
    return 0
