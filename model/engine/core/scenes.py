"""Where a scene stands in its script, and what it is waiting for.

A scene's script is compiled to beats. Its position is a few slots among the machine's variables, so that
checkpoints and undoing need nothing more.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.unfinished_lines import keep_unfinished
from model.engine.core.values import show
from model.engine.primitives import is_true, split

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.tables import Beat, SceneRow, StateRow, TransitionRow


def beat_of(m: Machine, scene: SceneRow) -> Beat | None:
    """None at the end of the script."""
    return m.tables.beats.get(show(m.variables.get(scene.beat_slot, "")))


def is_resting(m: Machine, scene: SceneRow) -> bool:
    """Whether it has played its beat and waits there. Between steps, every active scene does."""
    return is_true(m.variables.get(scene.resting_slot, False))


def has_ended(m: Machine, scene: SceneRow) -> bool:
    return is_resting(m, scene) and beat_of(m, scene) is None


def go_to_beat(m: Machine, scene: SceneRow, id: str) -> None:
    m.variables[scene.beat_slot] = id
    m.variables[scene.resting_slot] = False


def start_scene(m: Machine, scene: SceneRow) -> None:
    go_to_beat(m, scene, scene.first)
    set_calls(m, scene, [])


def resume_scene(m: Machine, scene: SceneRow) -> None:
    """After an interruption it says its line again. One that left by its own jump starts afresh."""
    beat = beat_of(m, scene)
    if scene.beat_slot not in m.variables or (
        beat is not None and beat.kind == "leave" and is_resting(m, scene)
    ):
        start_scene(m, scene)
    elif beat is not None and beat.kind == "command" and is_resting(m, scene):
        go_to_beat(m, scene, beat.following)
    else:
        _take_back_lead_in(m, scene)
        m.variables[scene.resting_slot] = False


def _take_back_lead_in(m: Machine, scene: SceneRow) -> None:
    line = waits_on(m, scene, "line")
    index = None if line is None else m.tables.phrases[line.id].lead_in
    if index is not None:
        keep_unfinished(m, show(m.variables[value_slot(scene, index)]))


def calls_of(m: Machine, scene: SceneRow) -> list[str]:
    """The ids of the `call` beats that have yet to be returned to, outermost first."""
    joined = show(m.variables.get(scene.calls_slot, ""))
    return [] if joined == "" else split(joined, "\n")


def set_calls(m: Machine, scene: SceneRow, calls: list[str]) -> None:
    m.variables[scene.calls_slot] = "\n".join(calls)


def value_slot(scene: SceneRow, index: int) -> str:
    """Where it keeps a value of the line that it is waiting on."""
    return f"{scene.beat_slot}:{index}"


def line_values(m: Machine, scene: SceneRow, line: Beat) -> list[str]:
    keys = m.tables.phrases[line.id].keys
    values: list[str] = []
    for index in range(0 if keys is None else len(keys)):
        values.append(show(m.variables[value_slot(scene, index)]))
    return values


def keep_line_values(m: Machine, scene: SceneRow, values: list[str]) -> None:
    for index in range(len(values)):
        m.variables[value_slot(scene, index)] = values[index]


def waits_on(m: Machine, scene: SceneRow, kind: str) -> Beat | None:
    beat = beat_of(m, scene)
    return beat if beat is not None and beat.kind == kind and is_resting(m, scene) else None


def menu_of(m: Machine, scene: SceneRow) -> Beat | None:
    """The menu that it waits at, or whose prompt it waits on."""
    line = waits_on(m, scene, "line")
    if line is not None and line.is_prompt:
        return m.tables.beats[line.following]
    return waits_on(m, scene, "menu")


def open_choices(m: Machine) -> list[TransitionRow]:
    """All that may be in the menu now, in its order: a scene's own come before those on its transitions."""
    choices = m.configuration.choices
    for scene in m.configuration.scenes:
        menu = menu_of(m, scene)
        if menu is not None and menu.choices is not None:
            place = 0
            while place < len(choices) and m.tables.states[choices[place].source].last < scene.state:
                place += 1
            choices = choices[:place] + menu.choices + choices[place:]
    return choices


def speaking_scene(m: Machine) -> SceneRow | None:
    """The first that is waiting on a line."""
    for scene in m.configuration.scenes:
        if waits_on(m, scene, "line") is not None:
            return scene
    return None


def scenes_have_ended(m: Machine, state: StateRow) -> bool:
    """What `is_done` cannot know from the active states alone."""
    if state.scene is not None:
        return has_ended(m, state.scene)
    for region in state.children:
        if state.kind == "parallel" and not scenes_have_ended(m, region):
            return False
    return True


def continue_after_commands(m: Machine) -> bool:
    """Lets each scene that gave a command go on. True if there was one."""
    found = False
    for scene in m.configuration.scenes:
        beat = waits_on(m, scene, "command")
        if beat is not None:
            go_to_beat(m, scene, beat.following)
            found = True
    return found


def can_continue(m: Machine) -> bool:
    """Whether a scene waits for a command that the game has now carried out."""
    return _waits_for_command(m) and not _is_performing(m)


def is_held(m: Machine) -> bool:
    """Whether a scene waits for a command that has been delivered, and that the game has yet to finish."""
    return _waits_for_command(m) and _is_performing(m)


def _waits_for_command(m: Machine) -> bool:
    waiting = False
    for scene in m.configuration.scenes:
        waiting = waiting or waits_on(m, scene, "command") is not None
    return waiting and m.outbox is None


def _is_performing(m: Machine) -> bool:
    if m.host is not None and m.cues is not None:
        for cue in m.cues:
            if cue.kind == "command":
                return True
    return m.facade.is_performing is not None and m.facade.is_performing(m)
