"""Puts the canvas in the window."""

from functools import partial

from editor.canvas.clipboard import Clipboard
from editor.canvas.commands.arranging import add_arranging
from editor.canvas.commands.arrows import add_arrows
from editor.canvas.commands.editing import add_editing
from editor.canvas.commands.inserting import add_inserting
from editor.canvas.commands.registry import Registry
from editor.canvas.commands.viewing import add_viewing
from editor.canvas.context_menu import open_context_menu
from editor.canvas.controls.breadcrumbs import Breadcrumbs
from editor.canvas.controls.hint import Hint, paint_first_steps
from editor.canvas.controls.minimap import Minimap
from editor.canvas.controls.palette import Palette
from editor.canvas.in_place import InPlace
from editor.canvas.keys import Keys
from editor.canvas.making import Making
from editor.canvas.pointer import Pointer
from editor.canvas.pressing import Pressing
from editor.canvas.tips import describe_selection
from editor.canvas.view import CanvasView
from editor.files.files import Files
from editor.shell.window import MainWindow


def install(window: MainWindow) -> None:
    view = window.keep(CanvasView(window.workspace))
    window.part(Files).preparers.append(view.prepare)
    window.centre.addWidget(view, 1)
    typing = window.keep(InPlace(view))
    making = Making(view, typing)
    pressing = Pressing(view, making, typing, window.element_clicked.emit)
    pointer = window.keep(Pointer(view, pressing, typing))
    board = Clipboard(view, pointer)
    keys, registry = Keys(view, pointer, pressing), window.keep(Registry(window, view))
    add_editing(registry, board, typing, keys)
    add_inserting(registry, making, keys)
    add_arranging(registry, making, keys)
    add_arrows(registry, keys)
    add_viewing(registry, window.keep(Minimap(view)))
    registry.enable()
    pointer.menu_wanted.connect(partial(open_context_menu, window, making, board))
    hint = window.keep(Hint(view))
    pointer.hint_changed.connect(hint.say)
    view.said.connect(hint.say_briefly)
    view.overlays.append(partial(paint_first_steps, view))
    for signal in (view.shown, window.workspace.selection_changed):
        signal.connect(partial(describe_selection, view))
    window.keep(Palette(view, window.commands))
    window.keep(Breadcrumbs(view))
    window.workspace.switched.connect(view.setFocus)
    window.canvas_focus_requested.connect(view.setFocus)
    view.setFocus()
