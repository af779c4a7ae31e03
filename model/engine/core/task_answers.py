"""What the game says about a task: that it is done, or that it has failed.

An answer that faults is undone like any step. The game will hardly answer again, so the task is stalled.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.delivery import deliver_effects
from model.engine.core.dispatch import Dispatch, planned
from model.engine.core.enums import as_declared, wrong_value
from model.engine.core.failures import fail, is_free, succeeded, take_failure, wake_in_world
from model.engine.core.machine import NO_FIELDS, PendingEffect
from model.engine.core.plans import Operation, Plan
from model.engine.core.recording import record_input
from model.engine.core.scenes import beat_of
from model.engine.core.stepping import run_step
from model.engine.core.tables import Site
from model.engine.core.tasks import GIVEN_UP, awaited_task, scene_awaiting, stall_task, take_back_task

if TYPE_CHECKING:
    from model.engine.core.machine import Fields, Machine
    from model.engine.core.tables import Beat, SceneRow, TaskRow, TransitionRow
    from model.engine.primitives import Json

FAILED: str = "failed"
UNHANDLED_FAILURE: str = "the task failed, and no arrow labelled failed takes that"


def result_field(name: str) -> str:
    """A task's result is read as a field of the step. No event can have one of this name."""
    return f"{name}()"


def finish_task(m: Machine, ticket: int, result: Json) -> bool:
    """False if the task is over already, and then nothing happens."""
    return _answer_task(m, ticket, True, result)


def fail_task(m: Machine, ticket: int) -> bool:
    """False if the task is over already, and then nothing happens."""
    return _answer_task(m, ticket, False, None)


def _answer_task(m: Machine, ticket: int, is_success: bool, result: Json) -> bool:
    wake_in_world(m)
    scene = scene_awaiting(m, ticket)
    beat = None if scene is None else beat_of(m, scene)
    if scene is None or beat is None or beat.task is None or not is_free(m):
        return False
    before = m.variables
    if is_success:
        _run_done(m, scene, beat, beat.task, result)
    else:
        _run_failed(m, scene, beat, beat.task)
    if m.failure is None:
        take_back_task(m, scene.state)
        deliver_effects(m)
        return succeeded(m)
    m.variables = before
    stall_task(m, ticket)
    if m.outbox is None or m.failure.site is None:
        return succeeded(m)
    # Reported from inside the host's method, the fault would hold up the cues behind.
    m.outbox.append(PendingEffect(kind="fault", name="", failure=take_failure(m)))
    return False


def _run_done(m: Machine, scene: SceneRow, beat: Beat, task: TaskRow, result: Json) -> None:
    state = m.tables.states[scene.state]
    entry = _described_answer(m, scene, task, False)
    fields: Fields = {}
    plan = Plan(target=m.configuration, unsettled=True)
    if task.result is not None:
        value = as_declared(m.tables, result, task.result)
        if value is None:
            reason = (
                "the game gave no result" if result is None else wrong_value(m.tables, result, task.result)
            )
            record_input(m, entry)
            _fail_at_await(m, scene, task, reason)
            return
        entry["value"] = value
        fields[result_field(task.command)] = value
        plan.operations.append(Operation(kind="run", state=state, action=beat.action))
    record_input(m, entry)
    plan.operations.append(Operation(kind="go to beat", state=state, id=beat.following))
    m.variables = m.variables.copy()
    m.variables.pop(scene.ticket_slot, None)
    dispatch = planned(plan)
    dispatch.cause = "task"
    dispatch.beat = beat
    run_step(m, dispatch, fields)


def _run_failed(m: Machine, scene: SceneRow, beat: Beat, task: TaskRow) -> None:
    record_input(m, _described_answer(m, scene, task, True))
    m.variables = m.variables.copy()
    m.variables[scene.ticket_slot] = GIVEN_UP
    m.variables[scene.resting_slot] = False
    dispatch = Dispatch(cause="task", event=FAILED, beat=beat, chains=[_failure_handlers(m, scene)])
    if not run_step(m, dispatch, NO_FIELDS):
        _fail_at_await(m, scene, task, UNHANDLED_FAILURE)


def _described_answer(m: Machine, scene: SceneRow, task: TaskRow, has_failed: bool) -> dict[str, Json]:
    """A recording tells apart the running tasks of one command by the order of their scenes."""
    number = 0
    for other in m.configuration.scenes:
        awaited = awaited_task(m, other)
        if other.state <= scene.state and awaited is not None and awaited.command == task.command:
            number += 1
    return {"task": m.tables.commands[task.command].id, "number": number, "failed": has_failed}


def _failure_handlers(m: Machine, scene: SceneRow) -> list[TransitionRow]:
    """The scene's own, then those of the states around it. Other regions do not hear of it."""
    leaf = m.tables.states[scene.state]
    handlers: list[TransitionRow] = []
    for state in [leaf] + leaf.ancestors:
        for transition in state.transitions:
            if FAILED in transition.events:
                handlers.append(transition)
    return handlers


def _fail_at_await(m: Machine, scene: SceneRow, task: TaskRow, reason: str) -> None:
    state = m.tables.states[scene.state]
    fail(m, "fault", reason, Site(state.id, state.path, f"await {task.command}()"))
