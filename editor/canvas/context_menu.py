"""The menu for whatever was right-clicked. It lists only what applies."""

from functools import partial

from PySide6.QtCore import QPoint

from editor.canvas.clipboard import Clipboard
from editor.canvas.commands.inserting import INSERTS
from editor.canvas.making import Making
from editor.canvas.scene.hits import parent_at
from editor.canvas.view import CanvasView
from editor.shell.window import MainWindow
from editor.widgets.controls import popup_menu

_CLIPBOARD = ("Cut", "Copy", "Duplicate", "Delete")
_FOR_BOXES = (
    ("Edit in Place", "Write Lines", "Start Here", "Turn Into", "Colour"),
    ("Add Arrow To…", "Add Response That Stays", "Add State Inside"),
    ("Go Inside", "Collapse", "Expand", "Group", "Ungroup", "Make Parallel", "Move Out", "Align"),
    _CLIPBOARD,
)
_FOR_ARROWS = (
    ("Edit in Place", "Try Earlier", "Try Later", "Lift to Parent"),
    ("Point At…", "Fork To…", "Drop Last Target", "Make It Stay (No Target)"),
    ("Reset Bends and Label", "Show as Stubs", "Show Whole Arrow"),
    _CLIPBOARD,
)
_FOR_SPACE = (("Select All", "Zoom to Fit", "Go Out"),)


def open_context_menu(window: MainWindow, making: Making, board: Clipboard, at: QPoint, key: str) -> None:
    view, menu = window.part(CanvasView), popup_menu(window)
    point = view.to_canvas(at)
    if key not in view.document.selection:
        view.document.select([key])
    if key not in view.chosen or parent_at(view.scene, point) == key:
        adding = menu.addMenu("Add Here") if key in view.chosen else menu
        here = {f"Add {title}": partial(making.state, kind, point) for kind, (title, _) in INSERTS.items()}
        here |= {"Add Note": partial(making.sticky, point), "Paste": partial(board.paste, point)}
        for title, run in here.items():
            adding.addAction(window.commands[title].icon(), title).triggered.connect(
                lambda _=False, run=run: run()
            )
    arrow = key in view.document.chart.transitions
    for group in _FOR_SPACE if key not in view.chosen else _FOR_ARROWS if arrow else _FOR_BOXES:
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
