"""Previews what is imported, then opens it as a new chart or adds it to the current one."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog

from editor.canvas.view import CanvasView
from editor.files.files import Files
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import wait_for
from editor.widgets.file_dialogs import ask_for_files, ask_for_folder
from model.chart import Chart
from model.importers.registry import IMPORTERS, SUFFIXES, can_choose_encoding, source_stem
from model.importers.selection import Selection, group_files
from model.storage.library import SAVED

if TYPE_CHECKING:
    from editor.importing.preview import ImportPreview
    from model.importers.imported import Imported

_KINDS = f"{', '.join(each.title for each in IMPORTERS.values())} (*{' *'.join(SUFFIXES)})"


class ImportController(QObject):
    """The readers are loaded on first use, which keeps them out of the window's start."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._queue: list[Selection] = []
        self.preview: ImportPreview | None = None

    def choose(self) -> None:
        folder = self._window.part(Files).folder
        self.open(ask_for_files(self._window, "Import a story, a scene, a table or SCXML", folder, _KINDS))

    def choose_folder(self) -> None:
        folder = self._window.part(Files).folder
        if path := ask_for_folder(self._window, "Import the folder of one story's files", folder):
            self.open([path])

    def open(self, paths: Sequence[Path]) -> None:
        for selection in wait_for(self._window, lambda: "Reading…", lambda: group_files(paths)):
            self._open(selection)

    def _open(self, selection: Selection) -> None:
        """The chart opens unsaved in a tab of its own, so that no file and no open chart is replaced."""
        from model.importers.sources import find_previous, key_for, read_source

        path = selection.path
        documents = self._window.workspace.documents
        opened = next((each.chart for each in documents if each.chart.key == key_for(path)), None)
        folders = [self._window.part(Files).folder, path.parent]

        def read(encoding: str) -> "Imported":
            saved = None if opened else find_previous(path, folders)
            return read_source(path, encoding, SAVED.chart(saved) if saved else opened, selection.files)

        def apply(chart: Chart) -> None:
            document = self._window.workspace.add(chart)
            document.label = source_stem(path)
            document.undo_stack.resetClean()
            document.path_changed.emit()

        if self.preview:
            self._queue.append(selection)
        else:
            encoded = can_choose_encoding(path)
            self._show(f"Import {path.name}", read, encoded, apply)

    def paste(self, text: str) -> None:
        from model.importers.matrix import read_transitions
        from model.importers.table_paste import add_table
        from model.storage.spreadsheets.table import pasted_table

        document = self._window.workspace.document
        before, shared = self._window.part(CanvasView).placed_chart(), document.context.shared

        def apply(chart: Chart) -> None:
            added = [key for key in chart.states if key not in before.states]
            document.edit("Paste table", chart, select=added)
            self._window.part(CanvasView).zoom_to_selection()

        if "\n" in text.strip() or "\t" in text:
            read = partial(pasted_table, text)
            self._show(
                "Paste a table", lambda _: add_table(before, shared, read_transitions(read)), False, apply
            )
        else:
            self._window.tell("To paste a table, copy its cells with the headings From, To and Event.")

    def _show(
        self, title: str, read: Callable[[str], "Imported"], encoded: bool, apply: Callable[[Chart], None]
    ) -> None:
        from editor.importing.preview import ImportPreview
        from model.importers.sources import laid_out

        preview = self.preview = ImportPreview(
            self._window, title, lambda encoding: laid_out(read(encoding)), encoded
        )

        def finish(result: int) -> None:
            self.preview = None
            preview.deleteLater()
            if result == QDialog.DialogCode.Accepted and preview.outcome:
                apply(preview.outcome.chart)
            if self._queue:
                self._open(self._queue.pop(0))

        preview.finished.connect(finish)
        preview.open()
