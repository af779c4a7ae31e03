"""The canvas's context menu, which lists only the commands that apply to the clicked element."""

from functools import partial

from PySide6.QtCore import QPoint

from editor.canvas.clipboard import CanvasClipboard
from editor.canvas.commands.insert_menu import INSERTS
from editor.canvas.element_factory import ElementFactory
from editor.canvas.scene.hit_testing import parent_at
from editor.canvas.view import CanvasView
from editor.shell.window import MainWindow
from editor.widgets.controls import popup_menu

_CLIPBOARD = ("Cut", "Copy", "Duplicate", "Delete")
_BOX_COMMANDS = (
    ("Edit Name or Label", "Write Lines", "Start Here", "Turn Into", "Colour"),
    ("Add Arrow To…", "Add Response That Stays", "Add State Inside"),
    ("Go Inside", "Collapse", "Expand", "Group", "Ungroup", "Make Parallel", "Move Out", "Align"),
    ("Combine into Scene",),
    _CLIPBOARD,
)
_TRANSITION_COMMANDS = (
    ("Edit in Place", "Try Earlier", "Try Later", "Lift to Parent"),
    ("Point At…", "Fork To…", "Drop Last Target", "Make It Stay (No Target)"),
    ("Reset Bends and Label", "Show as Stubs", "Show in Card", "Show Whole Arrow"),
    _CLIPBOARD,
)
_BACKGROUND_COMMANDS = (("Select All", "Zoom to Fit", "Go Out"),)


def open_context_menu(
    window: MainWindow, factory: ElementFactory, clipboard: CanvasClipboard, at: QPoint, key: str
) -> None:
    view, menu = window.part(CanvasView), popup_menu(window)
    point = view.to_canvas(at)
    if view.scene.is_jump(key):
        key = view.scene.shown.transitions[key].source
    if key not in view.document.selection:
        view.document.select([key])
    if key not in view.selected_ids or parent_at(view.scene, point) == key:
        add_menu = menu.addMenu("Add Here") if key in view.selected_ids else menu
        actions_at_point = {
            f"Add {title}": partial(factory.add_state, kind, point) for kind, (title, _) in INSERTS.items()
        }
        actions_at_point |= {
            "Add Note": partial(factory.add_sticky, point),
            "Paste": partial(clipboard.paste, point),
        }
        for title, run in actions_at_point.items():
            add_menu.addAction(window.commands[title].icon(), title).triggered.connect(
                lambda _=False, run=run: run()
            )
    is_transition = key in view.document.chart.transitions
    for group in (
        _BACKGROUND_COMMANDS
        if key not in view.selected_ids
        else _TRANSITION_COMMANDS
        if is_transition
        else _BOX_COMMANDS
    ):
        menu.addSeparator()
        for title in group:
            if submenu := window.menus.by_name.get(title):
                if any(action.isEnabled() and not action.isSeparator() for action in submenu.actions()):
                    menu.addMenu(submenu)
            elif window.commands[title].isEnabled():
                menu.addAction(window.commands[title])
    menu.addSeparator()
    window.context_menu_opening.emit(menu, key)
    menu.popup(view.mapToGlobal(at))
