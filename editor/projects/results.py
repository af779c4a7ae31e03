"""Rows that each lead to an element of one of the project's charts."""

from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QTreeWidgetItem

from editor.files.files import Files
from editor.shell.window import MainWindow
from editor.widgets.messages import tooltip
from editor.widgets.rows import KEY, Rows
from model.chart.titles import one_line
from model.project.linker import own_id

MAX_RESULTS = 500
_PATH = KEY + 10


class ProjectResults(Rows):
    def __init__(self, window: MainWindow, name: str) -> None:
        super().__init__(name, with_details=True)
        self._files = window.part(Files)
        self.itemClicked.connect(self._go_to)
        self.itemActivated.connect(self._go_to)

    def add_result(
        self, path: Path, element: str, words: str, detail: str, picture: QIcon
    ) -> QTreeWidgetItem:
        item = self.add_row(None, one_line(words), one_line(detail), element)
        item.setData(0, _PATH, str(path))
        item.setIcon(0, picture)
        item.setToolTip(0, tooltip(f"{words}\n{detail}"))
        return item

    def _go_to(self, item: QTreeWidgetItem) -> None:
        if item.isDisabled():
            return
        path, element = Path(item.data(0, _PATH)), item.data(0, KEY)
        if (document := self._files.open(path)) and element:
            document.reveal(own_id(document.chart, element))
