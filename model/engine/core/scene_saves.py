"""A scene's position in a snapshot, and finding it again in a script that has been edited."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.enums import as_declared, restored_value
from model.engine.core.scenes import (
    beat_of,
    calls_of,
    go_to_beat,
    is_resting,
    line_values,
    set_calls,
    start_scene,
)
from model.engine.core.tasks import await_task, awaited_task, task_arguments, ticket_of
from model.engine.core.unfinished_lines import UNFINISHED, keep_unfinished, unfinished_words
from model.engine.primitives import text_in

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.tables import Beat, SceneRow, Tables
    from model.engine.primitives import Json

_MOST_FALLBACKS: int = 16
# What stands below one of these is not what would have come next.
_TURNS: list[str] = ["jump", "leave", "return", "end", "section"]


@dataclass(eq=False, slots=True)
class SavedTask:
    stamp: str
    arguments: list[Json]


@dataclass(eq=False, slots=True)
class ScenePosition:
    beat: str
    """Nothing at the end of the script."""
    played: bool
    values: dict[str, str]
    """Those of the line that it is waiting on, and the words of any that is unfinished."""
    after: str
    """The line directly above the beat."""
    fallbacks: list[str]
    """Where to go on if the beat is deleted: a menu's other choices, then what follows."""
    section: str
    """The last resort, before the scene's start."""
    calls: list[str]
    task: SavedTask | None = None
    """The one that is running."""


def scenes_to_save(m: Machine) -> list[SceneRow]:
    """Those that are active, and those that a deep history would come back to."""
    scenes = m.configuration.scenes.copy()
    for index in sorted(m.history):
        for state in m.history[index].states:
            scene = state.scene
            is_deep = m.tables.states[index].kind == "deep_history"
            if scene is not None and is_deep and scene.beat_slot in m.variables and scene not in scenes:
                scenes.append(scene)
    return scenes


def position_of(m: Machine, scene: SceneRow) -> ScenePosition:
    beat = beat_of(m, scene)
    position = ScenePosition("", is_resting(m, scene), {}, "", [], "", calls_of(m, scene))
    if beat is not None:
        position.beat = beat.id
        position.after = beat.after
        position.section = beat.section
        position.fallbacks = _fallbacks_of(m.tables, beat)
        keys = m.tables.phrases[beat.id].keys if beat.kind == "line" and position.played else None
        if keys is not None:
            values = line_values(m, scene, beat)
            for index in range(len(keys)):
                position.values[keys[index]] = values[index]
    if unfinished_words(m) != "":
        position.values[UNFINISHED] = unfinished_words(m)
    task = awaited_task(m, scene)
    if task is not None and ticket_of(m, scene) > 0:
        position.task = SavedTask(task.stamp, task_arguments(m, scene, task))
    return position


def _fallbacks_of(tables: Tables, beat: Beat) -> list[str]:
    ids: list[str] = []
    later: Beat | None = beat
    for _count in range(_MOST_FALLBACKS):
        if later is None:
            break
        if later is not beat:
            ids.append(later.id)
        if later.choices is not None:
            for choice in later.choices[1:]:
                ids.append(choice.id)
        if later.kind in _TURNS:
            break
        if later.following == "":
            ids.append("")
        later = tables.beats.get(later.following)
    return ids


def redirected_position(tables: Tables, scene: SceneRow, paths: list[list[str]]) -> ScenePosition | None:
    """For a save that was made in a state that has since become one of this scene's menus."""
    for path in paths:
        menu = _own_beat(tables, scene, tables.redirects.get(path[-1], ""))
        if menu is not None:
            return ScenePosition(menu.id, True, {}, "", [], "", [])
    return None


def return_to_position(m: Machine, scene: SceneRow, position: ScenePosition | None) -> bool:
    """True if the scene is just where it was. Otherwise it has a beat to play."""
    start_scene(m, scene)
    if position is None:
        return False
    keep_unfinished(m, position.values.get(UNFINISHED, ""))
    calls: list[str] = []
    for id in position.calls:
        call = _own_beat(m.tables, scene, id)
        if call is not None and call.kind == "call":
            calls.append(id)
    set_calls(m, scene, calls)
    beat = _own_beat(m.tables, scene, position.beat)
    if beat is not None or position.beat == "":
        go_to_beat(m, scene, "" if beat is None else beat.id)
        m.variables[scene.resting_slot] = position.played
        return True
    _go_to_fallback(m, scene, position)
    return False


def return_to_task(
    m: Machine, scene: SceneRow, saved: SavedTask | None, option_names: dict[str, str]
) -> None:
    """An `await` that is unchanged keeps the arguments that it had. Any other is played again."""
    task = awaited_task(m, scene)
    if task is None:
        return
    parameters = m.tables.commands[task.command].parameters
    if saved is None or saved.stamp != task.stamp or len(saved.arguments) != len(parameters):
        m.variables[scene.resting_slot] = False
        return
    arguments: list[Json] = []
    for index in range(len(parameters)):
        kind = parameters[index].type
        value = as_declared(m.tables, saved.arguments[index], kind)
        if kind in m.tables.enums:
            value = restored_value(m.tables, option_names, text_in(saved.arguments[index]), kind)
        if value is None:
            m.variables[scene.resting_slot] = False
            return
        arguments.append(value)
    await_task(m, scene, task, arguments)


def _go_to_fallback(m: Machine, scene: SceneRow, position: ScenePosition) -> None:
    """New lines in the deleted one's place are played, and nothing that has run is run again."""
    above = _own_beat(m.tables, scene, position.after)
    if above is not None and above.kind == "line" and _leads_by_lines(m.tables, above, position.fallbacks):
        go_to_beat(m, scene, above.following)
        return
    for id in position.fallbacks:
        beat = _own_beat(m.tables, scene, id)
        if beat is not None or id == "":
            go_to_beat(m, scene, "" if beat is None else beat.id)
            return
    heading = _own_beat(m.tables, scene, position.section)
    if heading is not None:
        go_to_beat(m, scene, heading.following)


def _leads_by_lines(tables: Tables, line: Beat, wanted: list[str]) -> bool:
    """Whether the line is still above what followed it, with only other lines between."""
    id = line.following
    while id not in wanted:
        beat = tables.beats.get(id)
        if beat is None or beat.kind != "line":
            return beat is not None and beat.kind == "menu"
        id = beat.following
    return True


def _own_beat(tables: Tables, scene: SceneRow, id: str) -> Beat | None:
    beat = tables.beats.get(id)
    return beat if beat is not None and beat.scene == scene.state else None
