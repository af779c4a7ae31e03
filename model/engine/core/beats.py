"""Plays a scene's beats. Each is a microstep, so a transition can interrupt between any two."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.actions import raise_event, shown_values
from model.engine.core.dispatch import Dispatch, Option, dispatch_cause, done_event
from model.engine.core.machine import NO_FIELDS, PendingEffect, add_effect
from model.engine.core.plans import Plan, completed_by
from model.engine.core.scenes import (
    beat_of,
    calls_of,
    go_to_beat,
    is_resting,
    keep_line_values,
    scenes_have_ended,
    set_calls,
)
from model.engine.core.tasks import play_task_beat
from model.engine.core.unfinished_lines import is_said_now
from model.engine.core.variants import first_time

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.tables import Beat, SceneRow


def moving_scene(m: Machine) -> SceneRow | None:
    """The first that has a beat to play."""
    for scene in m.configuration.scenes:
        if not is_resting(m, scene):
            return scene
    return None


def play_beat(m: Machine, scene: SceneRow) -> Dispatch:
    """Gives the rest of the microstep: a jump's transition, or else nothing but a name for observers."""
    beat = beat_of(m, scene)
    m.variables[scene.resting_slot] = True
    if beat is None:
        _return(m, scene)
    elif beat.kind == "leave":
        return dispatch_cause(m.tables, m.configuration, m.tables.transitions_by_id[beat.id].index)
    elif beat.kind == "line":
        values = shown_values(m, m.tables.phrases[beat.id])
        if is_said_now(m, m.tables.phrases[beat.id], values):
            keep_line_values(m, scene, values)
            add_effect(m, PendingEffect(kind="line", name=beat.id, values=values))
        else:
            go_to_beat(m, scene, beat.following)
    elif beat.task is not None:
        play_task_beat(m, scene, beat, beat.task)
    elif beat.action is not None:
        beat.action(m, m.variables)
        if beat.kind != "command":
            go_to_beat(m, scene, beat.following)
    elif beat.kind != "menu" and beat.kind != "wait":
        _follow(m, scene, beat)
    staying = Option(guard=None, plan=Plan(target=m.configuration), otherwise=None)
    return Dispatch(cause="beat", beat=beat, first=staying)


def _follow(m: Machine, scene: SceneRow, beat: Beat) -> None:
    calls = calls_of(m, scene)
    if beat.kind == "return" or (beat.kind == "section" and calls):
        _return(m, scene)
    elif beat.route is not None:
        go_to_beat(m, scene, beat.route(m, m.variables))
    elif beat.kind == "end":
        set_calls(m, scene, [])
        go_to_beat(m, scene, "")
    elif beat.kind == "run" or (beat.kind == "once" and not first_time(m, beat.id)):
        go_to_beat(m, scene, beat.following)
    else:
        if beat.kind == "call":
            set_calls(m, scene, calls + [beat.id])
        go_to_beat(m, scene, beat.target)


def _return(m: Machine, scene: SceneRow) -> None:
    """With no call to return to, the scene is done."""
    calls = calls_of(m, scene)
    if calls:
        go_to_beat(m, scene, m.tables.beats[calls.pop(len(calls) - 1)].following)
        set_calls(m, scene, calls)
        return
    m.variables[scene.beat_slot] = ""
    for state in completed_by(m.tables.states[scene.state], m.configuration.active):
        if scenes_have_ended(m, state):
            raise_event(m, done_event(state), NO_FIELDS)
