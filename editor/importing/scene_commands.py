"""The commands that send the current scene to another program, and take it back."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from editor.shell.window import MainWindow
from editor.widgets.notices import Notices
from model.chart import State

if TYPE_CHECKING:
    from editor.importing.outside_editor import OutsideEditor


def current_scene(window: MainWindow) -> State | None:
    """The one in the writing view, or else the selected one, or else the only one."""
    workspace = window.workspace
    place, states = workspace.writing.cursor(), workspace.chart.states
    for keys in ([place.element] if place else [], workspace.document.selection, states):
        scenes = [states[key] for key in keys if key in states and states[key].kind == "scene"]
        if len(scenes) == 1:
            return scenes[0]
    return None


def install_scene_commands(window: MainWindow) -> None:
    @cache
    def editor() -> "OutsideEditor":
        from editor.importing.outside_editor import OutsideEditor

        return OutsideEditor(window)

    def add(title: str, icon: str, work: Callable[[State], None]) -> QAction:
        def run() -> None:
            if scene := current_scene(window):
                window.part(Notices).attempt(partial(work, scene))
            else:
                window.tell("Select a scene first.")

        return window.add_command("Dialogue", title, run, icon=f"mdi6.{icon}", group="outside")

    def offer(menu: QMenu, key: str) -> None:
        if (scene := current_scene(window)) and scene.id == key:
            menu.addAction(edit)

    edit = add("Edit in Another Program", "open-in-new", lambda scene: editor().edit(scene))
    add("Save Scene as Text…", "file-export-outline", lambda scene: editor().save(scene))
    add("Take Scene Back from Text…", "file-import-outline", lambda scene: editor().choose_and_take(scene))
    window.context_menu_opening.connect(offer)
    window.workspace.writing.context_menu_opening.connect(lambda menu, place: offer(menu, place.element))
