"""Creates the canvas and its controllers, and adds them to the window."""

from functools import partial

from editor.canvas.clipboard import CanvasClipboard
from editor.canvas.commands.arrange_menu import add_arrange_commands
from editor.canvas.commands.edit_menu import add_edit_commands
from editor.canvas.commands.insert_menu import add_insert_commands
from editor.canvas.commands.registry import CommandRegistry
from editor.canvas.commands.transition_menu import add_transition_commands
from editor.canvas.commands.view_menu import add_view_commands
from editor.canvas.context_menu import open_context_menu
from editor.canvas.controls.breadcrumbs import Breadcrumbs
from editor.canvas.controls.hint import Hint, paint_empty_state
from editor.canvas.controls.minimap import Minimap
from editor.canvas.controls.palette import ToolPalette
from editor.canvas.element_factory import ElementFactory
from editor.canvas.inline_editor import InlineEditor
from editor.canvas.keyboard_actions import KeyboardActions
from editor.canvas.mouse_actions import MouseActions
from editor.canvas.pointer import PointerController
from editor.canvas.tooltips import describe_selection
from editor.canvas.view import CanvasView
from editor.files.files import Files
from editor.shell.window import MainWindow


def install(window: MainWindow) -> None:
    view = window.keep(CanvasView(window.workspace))
    window.part(Files).preparers.append(view.prepare)
    window.centre.addWidget(view, 1)
    editor = window.keep(InlineEditor(view))
    factory = ElementFactory(view, editor)
    mouse_actions = MouseActions(view, factory, editor, window.element_clicked.emit)
    pointer = window.keep(PointerController(view, mouse_actions, editor))
    clipboard = CanvasClipboard(view, pointer)
    keys, registry = KeyboardActions(view, pointer, mouse_actions), window.keep(CommandRegistry(window, view))
    add_edit_commands(registry, clipboard, editor, keys)
    add_insert_commands(registry, factory, keys)
    add_arrange_commands(registry, factory, keys)
    add_transition_commands(registry, keys)
    add_view_commands(registry, window.keep(Minimap(view)))
    registry.update_enabled()
    pointer.menu_requested.connect(partial(open_context_menu, window, factory, clipboard))
    hint = window.keep(Hint(view))
    pointer.hint_changed.connect(hint.show_text)
    view.edit_refused.connect(hint.show_briefly)
    view.overlays.append(partial(paint_empty_state, view))
    for signal in (view.shown, window.workspace.selection_changed):
        signal.connect(partial(describe_selection, view))
    window.keep(ToolPalette(view, window.commands))
    window.keep(Breadcrumbs(view))
    window.workspace.switched.connect(view.setFocus)
    window.canvas_focus_requested.connect(view.setFocus)
    view.setFocus()
