"""Undo and Redo, which say what they would do."""

from editor.core.document import Document
from editor.shell.window import MainWindow
from editor.widgets.messages import menu_text


def add_undo_commands(window: MainWindow) -> None:
    workspace = window.workspace
    undo = window.add_command(
        "Edit", "Undo", lambda: workspace.document.undo_stack.undo(), "Ctrl+Z", "mdi6.undo", "history"
    )
    redo = window.add_command(
        "Edit",
        "Redo",
        lambda: workspace.document.undo_stack.redo(),
        "Ctrl+Shift+Z; Ctrl+Y",
        "mdi6.redo",
        "history",
    )

    def refresh() -> None:
        stack = workspace.document.undo_stack
        undo.setEnabled(stack.canUndo())
        undo.setText(menu_text(f"Undo {stack.undoText()}"))
        redo.setEnabled(stack.canRedo())
        redo.setText(menu_text(f"Redo {stack.redoText()}"))

    def watch(document: Document) -> None:
        document.history_changed.connect(refresh)

    workspace.opened.connect(watch)
    workspace.switched.connect(refresh)
    for document in workspace.documents:
        watch(document)
    refresh()
