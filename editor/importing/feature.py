"""Puts importing in the window: from the File menu, by dropping a file and by pasting cells."""

from editor.canvas.view import CanvasView
from editor.files.drops import DropHandler
from editor.importing.controller import ImportController
from editor.shell.window import MainWindow


def install(window: MainWindow) -> None:
    importing = window.keep(ImportController(window))
    window.add_command(
        "File", "Import…", importing.choose, "Ctrl+Shift+I", "mdi6.file-import-outline", "open"
    )
    window.part(DropHandler).other_file.connect(importing.open)
    window.part(CanvasView).text_pasted.connect(importing.paste)
