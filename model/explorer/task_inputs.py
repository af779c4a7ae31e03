"""The inputs that end a running task: it may finish with any result that matters, or fail."""

from collections.abc import Iterator
from functools import partial

from model.engine.inspection import FAILED, Checkpoint, Tables, result_field, zero_of
from model.explorer.environment import Environment
from model.explorer.search_input import SearchInput
from model.simulation.playthrough import EndTask
from model.simulation.tasks import AwaitedTask, running_tasks, task_ended_by


def task_endings(environment: Environment, state: Checkpoint) -> Iterator[SearchInput]:
    """A failure that no transition listens for is left out, since a static check reports it."""
    for task in running_tasks(environment.tables, state):
        is_heard = failure_is_heard(environment.tables, task)
        for ending in [task.finishing(), task.failing()] if is_heard else [task.finishing()]:
            yield SearchInput(partial(_end, environment, ending), ending)


def failure_is_heard(tables: Tables, task: AwaitedTask) -> bool:
    scene = tables.by_id[task.scene]
    return any(FAILED in row.events for each in (scene, *scene.ancestors) for row in each.transitions)


def _end(environment: Environment, ending: EndTask) -> bool:
    """The ticket is looked up afresh, as it depends on the path that led here."""
    task = task_ended_by(ending, environment.tables, environment.machine)
    assert task, "The task is running wherever this input is tried."
    return environment.character.end_task(task.ticket, ending.failed, _result(environment, task, ending))


def _result(environment: Environment, task: AwaitedTask, ending: EndTask) -> object:
    row = environment.tables.beats[task.line].task
    if ending.failed or not row or not row.result:
        return None
    return environment.supply(
        ("field", result_field(task.name)), row.result, zero_of(environment.tables, row.result)
    )
