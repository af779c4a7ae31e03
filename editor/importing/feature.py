"""Puts importing in the window: from the File menu, by dropping a file and by pasting cells or prose."""

from functools import partial

from editor.canvas.view import CanvasView
from editor.files.drops import DropHandler
from editor.importing.controller import ImportController
from editor.importing.pasting import convert_pasted
from editor.importing.scene_commands import install_scene_commands
from editor.shell.window import MainWindow


def install(window: MainWindow) -> None:
    importing = window.keep(ImportController(window))
    window.add_command(
        "File", "Import…", importing.choose, "Ctrl+Shift+I", "mdi6.file-import-outline", "open"
    )
    window.add_command("File", "Import Story Folder…", importing.choose_folder, "", "", "open")
    window.part(DropHandler).others_dropped.connect(importing.open)
    window.part(CanvasView).text_pasted.connect(importing.paste)
    window.workspace.writing.paste_filters.append(partial(convert_pasted, window))
    install_scene_commands(window)
