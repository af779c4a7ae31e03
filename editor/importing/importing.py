"""Previews what is imported, then opens it as a new chart or adds it to the current one."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog

from editor.canvas.view import CanvasView
from editor.files.files import Files
from editor.files.questions import ask_for_files
from editor.window import MainWindow
from model.chart import Chart

if TYPE_CHECKING:
    from editor.importing.preview import ImportPreview
    from model.importers.imported import Imported

SUFFIXES = (".csv", ".tsv", ".txt", ".md", ".xlsx", ".scxml", ".xml")
_KINDS = f"Tables and SCXML (*{' *'.join(SUFFIXES)})"


class Importing(QObject):
    """The readers are loaded on first use, which keeps them out of the window's start."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._waiting: list[Path] = []
        self.preview: ImportPreview | None = None

    def choose(self) -> None:
        folder = self._window.part(Files).folder
        for path in ask_for_files(self._window, "Import a table or SCXML", folder, _KINDS):
            self.open(path)

    def open(self, path: Path) -> None:
        """The chart opens unsaved in a tab of its own, so that no file and no open chart is replaced."""
        from model.importers.sources import read_source

        def take(chart: Chart) -> None:
            document = self._window.workspace.add(chart)
            document.label = path.stem
            document.undo_stack.resetClean()
            document.path_changed.emit()

        if self.preview:
            self._waiting.append(path)
        else:
            encoded = path.suffix.lower() not in (".xlsx", ".scxml", ".xml")
            self._show(f"Import {path.name}", lambda encoding: read_source(path, encoding), encoded, take)

    def paste(self, text: str) -> None:
        from model.importers.pasting import add_table
        from model.importers.tables import COLUMNS
        from model.spreadsheets.table import pasted_table

        document = self._window.workspace.document
        before, path = self._window.part(CanvasView).placed_chart(), document.path

        def take(chart: Chart) -> None:
            added = [key for key in chart.states if key not in before.states]
            document.edit("Paste table", chart, select=added)
            self._window.part(CanvasView).zoom_to_selection()

        if "\n" in text.strip() or "\t" in text:
            self._show(
                "Paste a table", lambda _: add_table(before, path, pasted_table(text, COLUMNS)), False, take
            )
        else:
            self._window.tell("To paste a table, copy its cells with the headings From, To and Event.")

    def _show(
        self, title: str, read: Callable[[str], "Imported"], encoded: bool, take: Callable[[Chart], None]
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
                take(preview.outcome.chart)
            if self._waiting:
                self.open(self._waiting.pop(0))

        preview.finished.connect(finish)
        preview.open()
