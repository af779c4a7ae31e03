"""Tasks: the commands that a scene awaits. Starting one, cancelling it, and what the game holds of it.

A scene's slots say which task it waits for, by a ticket that is never used again. So a step that is undone
has started and cancelled nothing, and an answer with any other ticket is late.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from model.engine.core.enums import as_declared, for_game, zero_of
from model.engine.core.machine import STALLED, PendingEffect, RunningTask, add_effect, watch_timers
from model.engine.core.scenes import go_to_beat, value_slot, waits_on
from model.engine.core.values import show
from model.engine.primitives import split, whole

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.tables import Beat, SceneRow, TaskRow
    from model.engine.primitives import Json

LAST_TICKET: str = "last ticket"
# In place of a ticket: the task has failed, and the scene goes on unless a transition leaves it.
GIVEN_UP: int = -1


def ticket_of(m: Machine, scene: SceneRow) -> int:
    """0 if it waits for no task."""
    return whole(m.variables.get(scene.ticket_slot, 0))


def scene_awaiting(m: Machine, ticket: int) -> SceneRow | None:
    for scene in m.configuration.scenes:
        if ticket > 0 and ticket_of(m, scene) == ticket:
            return scene
    return None


def awaited_task(m: Machine, scene: SceneRow) -> TaskRow | None:
    beat = waits_on(m, scene, "task")
    return None if beat is None else beat.task


def play_task_beat(m: Machine, scene: SceneRow, beat: Beat, task: TaskRow) -> None:
    if ticket_of(m, scene) == GIVEN_UP:
        m.variables.pop(scene.ticket_slot, None)
        go_to_beat(m, scene, beat.following)
        return
    arguments: list[Json] = []
    if task.arguments is not None:
        arguments = task.arguments(m, m.variables)
    await_task(m, scene, task, arguments)
    add_effect(m, start_effect(m, scene, task))


def await_task(m: Machine, scene: SceneRow, task: TaskRow, arguments: list[Json]) -> None:
    ticket = whole(m.variables.get(LAST_TICKET, 0)) + 1
    m.variables[LAST_TICKET] = ticket
    m.variables[scene.ticket_slot] = ticket
    parameters = m.tables.commands[task.command].parameters
    for index in range(len(parameters)):
        value = as_declared(m.tables, arguments[index], parameters[index].type)
        m.variables[value_slot(scene, index)] = (
            zero_of(m.tables, parameters[index].type) if value is None else value
        )


def task_arguments(m: Machine, scene: SceneRow, task: TaskRow) -> list[Json]:
    """As they were when the scene reached its `await`."""
    arguments: list[Json] = []
    parameters = m.tables.commands[task.command].parameters
    for index in range(len(parameters)):
        arguments.append(for_game(m.tables, m.variables[value_slot(scene, index)], parameters[index].type))
    return arguments


def start_effect(m: Machine, scene: SceneRow, task: TaskRow) -> PendingEffect:
    running = RunningTask(ticket=ticket_of(m, scene), scene=scene.state)
    return PendingEffect(
        kind="task", name=task.command, arguments=task_arguments(m, scene, task), task=running
    )


def stop_task(m: Machine, scene: SceneRow) -> None:
    """The scene waits no longer. Once the step stands, a task that is still running is cancelled."""
    ticket = ticket_of(m, scene)
    m.variables.pop(scene.ticket_slot, None)
    if ticket > 0:
        add_effect(m, PendingEffect(kind="cancel", name="", task=RunningTask(ticket, scene.state)))


def hand_over_task(m: Machine, task: RunningTask) -> bool:
    """False if the scene has moved on already, in which case the game never hears of the task."""
    if scene_awaiting(m, task.ticket) is None:
        return False
    if m.tasks is None:
        m.tasks = {}
    m.tasks[task.scene] = task
    return True


def take_back_task(m: Machine, scene: int) -> RunningTask | None:
    """None unless the game has it. Effects keep their order, so the game has no later task of that scene."""
    if m.tasks is None:
        return None
    task = m.tasks.get(scene)
    m.tasks.pop(scene, None)
    return task


def cancel_task(m: Machine, scene: int) -> None:
    task = take_back_task(m, scene)
    if task is not None:
        task.cancelled = True
        for callback in task.callbacks:
            callback()


def withdraw_cancelled_cues(m: Machine) -> None:
    """The game never hears of a task that was cancelled while its cue waited."""
    if m.cues is not None and m.tasks is not None:
        kept: list[PendingEffect] = []
        for cue in m.cues:
            if cue.task is None or not cue.task.cancelled:
                kept.append(cue)
        m.cues = kept


def when_cancelled(task: RunningTask, callback: Callable[[], None]) -> None:
    """If that has happened already, it is called at once."""
    if task.cancelled:
        callback()
    else:
        task.callbacks.append(callback)


def stall_task(m: Machine, ticket: int) -> None:
    """The game may never answer this task, so it starts again when time next passes, unless it is over."""
    earlier = show(m.variables.get(STALLED, ""))
    m.variables = m.variables.copy()
    m.variables[STALLED] = f"{earlier} {ticket}"
    watch_timers(m)


def entrust_task(m: Machine, ticket: int) -> None:
    """The game has collected this task's cue, so it is stalled no longer."""
    if STALLED in m.variables:
        others = ""
        for each in split(show(m.variables[STALLED]), " "):
            if each != show(ticket):
                others = f"{others} {each}"
        m.variables = m.variables.copy()
        m.variables[STALLED] = others


def restart_stalled_tasks(m: Machine) -> None:
    stalled = split(show(m.variables.get(STALLED, "")), " ")
    m.variables.pop(STALLED, None)
    watch_timers(m)
    for scene in m.configuration.scenes:
        if show(ticket_of(m, scene)) in stalled:
            stop_task(m, scene)
            m.variables[scene.resting_slot] = False
