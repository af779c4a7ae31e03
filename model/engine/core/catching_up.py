"""Takes the transitions that an edit to the chart has made due in a restored machine."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.delivery import deliver_effects, host_method, set_aside
from model.engine.core.dispatch import ALWAYS, MENU, dispatch_cause, dispatch_event, done_event
from model.engine.core.failures import succeeded, take_failure
from model.engine.core.machine import NO_FIELDS, announce_machine
from model.engine.core.plans import is_done
from model.engine.core.queries import preview_value
from model.engine.core.restoring import put_back
from model.engine.core.scenes import can_continue, scenes_have_ended
from model.engine.core.stepping import run_step
from model.engine.core.tables import is_inside, transitions_of
from model.engine.core.tasks import awaited_task, start_effect
from model.engine.primitives import has_method, is_true

if TYPE_CHECKING:
    from model.engine.core.dispatch import Dispatch
    from model.engine.core.machine import Machine, PendingEffect
    from model.engine.core.restoring import Restoration
    from model.engine.core.snapshots import Snapshot
    from model.engine.core.tables import StateRow, TransitionRow
    from model.engine.primitives import Json


@dataclass(eq=False, slots=True)
class DueDone:
    """A complete state whose `done` has yet to fire."""

    state: StateRow
    transition: TransitionRow | None
    """One that is new. None if the state itself has only now become complete."""
    visits: int


@dataclass(eq=False, slots=True)
class Backlog:
    always: list[TransitionRow]
    done: list[DueDone]
    scenes: bool
    """Whether a scene has beats to play, or a menu to work out."""
    tasks: list[PendingEffect]
    """Those that were running, and start again."""


def restore_machine(m: Machine, snapshot: Json) -> None:
    """Takes a new machine, and carries on from a snapshot."""
    work = put_back(m, snapshot)
    if work is not None:
        catch_up(m, backlog_of(m, work))
        announce_machine(m)


def backlog_of(m: Machine, work: Restoration) -> Backlog:
    """Empty, but for tasks, if the chart is the one that the snapshot was made with."""
    backlog = Backlog([], [], work.displaced or can_continue(m), [])
    for scene in m.configuration.scenes:
        task = awaited_task(m, scene)
        if task is not None:
            backlog.tasks.append(start_effect(m, scene, task))
    # What an edit has made it read of others is not known until it joins a world, which then refreshes it.
    is_informed = True
    for reading in m.tables.readings:
        is_informed = is_informed and reading.variable in work.saved.variables
    for transition in m.configuration.always:
        if is_informed and (work.altered or _is_new(work, transition)):
            backlog.always.append(transition)
    for state in m.configuration.states[::-1]:
        if not m.configuration.finished and _is_complete(m, state):
            backlog.done.extend(_due_in(m, work, state))
    return backlog


def has_work(backlog: Backlog) -> bool:
    return backlog.scenes or len(backlog.always) + len(backlog.done) + len(backlog.tasks) > 0


def _is_complete(m: Machine, state: StateRow) -> bool:
    return is_done(state, m.configuration.active) and scenes_have_ended(m, state)


def _is_new(work: Restoration, transition: TransitionRow) -> bool:
    if work.saved.format > 1:
        return work.saved.tried.get(transition.id) != transition.stamp
    # Had it been there with no guard, the character would have left by it.
    return len(transition.targets) > 0 and (work.reshaped or transition.guard is None)


def _was_done(m: Machine, saved: Snapshot, state: StateRow) -> bool:
    if saved.format > 1:
        return state.id in saved.done
    for leaf in m.configuration.leaves:
        was_there = not is_inside(leaf, state)
        for path in saved.states:
            was_there = was_there or (
                len(path) > 1 and path[-1] == leaf.id and path[len(path) - 2] == leaf.ancestors[0].id
            )
        if not was_there:
            return False
    return True


def _due_in(m: Machine, work: Restoration, state: StateRow) -> list[DueDone]:
    if not _was_done(m, work.saved, state):
        return [DueDone(state, None, m.tallies[state.index])]
    due: list[DueDone] = []
    for transition in transitions_of([state], "done"):
        if _is_new(work, transition):
            due.append(DueDone(state, transition, m.tallies[state.index]))
        if transition.guard is None:
            break
    return due


def catch_up(m: Machine, backlog: Backlog) -> None:
    """A step that faults is undone with a warning, and the save still loads."""
    effects = backlog.tasks.copy()
    if _any_holds(m, backlog.always):
        _attempt(m, dispatch_cause(m.tables, m.configuration, ALWAYS), effects)
    handled: dict[int, bool] = {}
    for due in backlog.done:
        # An earlier step may have left the state, or have entered it and dealt with it again.
        index = due.state.index
        is_due = index not in handled and m.tallies[index] == due.visits
        if is_due and m.failure is None and _is_complete(m, due.state):
            dispatch = dispatch_event(m.tables, m.configuration, done_event(due.state))
            if due.transition is not None:
                dispatch = dispatch_cause(m.tables, m.configuration, due.transition.index)
            if _attempt(m, dispatch, effects):
                handled[index] = True
    if backlog.scenes and m.failure is None:
        _attempt(m, dispatch_cause(m.tables, m.configuration, MENU), effects)
    if _host_would_take_waiting_cue(m):
        set_aside(m, effects)
    elif m.failure is None and effects:
        m.effects = effects
        deliver_effects(m)
        _warn_of_fault(m)
    succeeded(m)


def _any_holds(m: Machine, transitions: list[TransitionRow]) -> bool:
    for transition in transitions:
        holds = transition.guard is None or is_true(preview_value(m, transition.guard, NO_FIELDS))
        if m.failure is not None:
            _warn_of_fault(m)
            return False
        if holds:
            return True
    return False


def _attempt(m: Machine, dispatch: Dispatch, effects: list[PendingEffect]) -> bool:
    taken = run_step(m, dispatch, NO_FIELDS)
    if m.effects is not None:
        effects.extend(m.effects)
        m.effects = None
    _warn_of_fault(m)
    return taken


def _warn_of_fault(m: Machine) -> None:
    failure = m.failure
    if failure is not None and failure.site is not None:
        take_failure(m)
        cause = f"{failure.site.expression}: {failure.reason}"
        m.facade.warn(f"{failure.chart}: a step was skipped while loading a save: {cause}")


def _host_would_take_waiting_cue(m: Machine) -> bool:
    """Then new cues must wait behind it."""
    if m.host is None or m.cues is None:
        return False
    for cue in m.cues:
        if cue.kind == "command" or has_method(m.host, host_method(cue)):
            return True
    return False
