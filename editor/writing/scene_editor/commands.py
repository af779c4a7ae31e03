"""Puts the writing view and its commands in the window."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from editor.core.home import settings
from editor.shell.window import MainWindow
from editor.writing.scene_editor.controller import BESIDE_CANVAS, WritingController
from editor.writing.scene_editor.navigation import go_to_definition, pick_section
from editor.writing.scene_editor.slots import writable_slots

_BESIDE_SETTING = "writing/beside_canvas"


def add_writing_view(window: MainWindow) -> None:
    workspace, controller = window.workspace, window.keep(WritingController(window))

    def open_selected() -> None:
        if key := next(
            (x for x in workspace.document.selection if writable_slots(workspace.chart.find(x))), ""
        ):
            workspace.writing.open(key)
        else:
            window.tell("Select a scene, state or arrow to write in.")

    def add_to_canvas_menu(menu: QMenu, key: str) -> None:
        if writable_slots(workspace.chart.find(key)):
            menu.addAction(write)

    def rearrange() -> None:
        settings().setValue(_BESIDE_SETTING, beside.isChecked())
        controller.arrange()

    write = window.add_command(
        "Dialogue",
        "Open in Writing View",
        open_selected,
        "Ctrl+Shift+W",
        "mdi6.text-box-edit-outline",
        "scene text",
    )
    window.add_submenu("Dialogue", "Writing View", "mdi6.text-long", "scene text")
    beside = window.add_command("Writing View", BESIDE_CANVAS, rearrange, icon="mdi6.view-split-vertical")
    beside.setCheckable(True)
    beside.setChecked(bool(settings().value(_BESIDE_SETTING, False, bool)))
    window.context_menu_opening.connect(add_to_canvas_menu)
    _add_text_commands(window, controller)


def _add_text_commands(window: MainWindow, controller: WritingController) -> None:
    def add(title: str, keys: str, run: Callable[[], object]) -> QAction:
        return window.add_command("Writing View", title, run, keys, group="text")

    def define() -> None:
        go_to_definition(window, controller.view)

    def enable() -> None:
        for action in actions:
            action.setEnabled(controller.is_open)

    def connect_editor() -> None:
        controller.view.editor.addActions(actions)
        controller.view.editor.definition_requested.connect(define)

    actions = [
        add("Go to Definition", "Ctrl+B", define),
        add("Go to Section…", "Ctrl+J", lambda: pick_section(window, controller.view)),
        add("Fold or Unfold", "Ctrl+[", lambda: controller.view.editor.folding.toggle_at_cursor()),
        add("Fold or Unfold All", "Ctrl+]", lambda: controller.view.editor.folding.toggle_all()),
    ]
    controller.built.connect(connect_editor)
    controller.open_changed.connect(enable)
    enable()
