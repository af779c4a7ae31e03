"""Finds words in every chart of the project."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from editor.assist.search import SearchHit, search
from editor.core.background import Background
from editor.core.debounce import Debouncer
from editor.core.theme import SPACE
from editor.files.open_project import NO_PROJECT, OpenProject
from editor.projects.results import MAX_RESULTS, ProjectResults
from editor.shell.window import MainWindow
from editor.widgets.controls import side_by_side
from editor.widgets.kinds import element_icon
from editor.widgets.messages import plain_label
from editor.widgets.refresh import RefreshWhileVisible
from model.chart import Chart
from model.chart.titles import one_line, place_of
from model.errors import InputError
from model.storage.chart_file import stem_of
from model.storage.library import Library

Found = tuple[Path, Chart, SearchHit]


class ProjectSearch(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._project, self._background = window.part(OpenProject), Background(self)
        self._workspace = window.workspace
        self.field = QLineEdit(placeholderText="Search every chart of the project", clearButtonEnabled=True)
        self.field.setAccessibleName("Search the project")
        self.setFocusProxy(self.field)
        self.count, self.rows = plain_label(role="muted"), ProjectResults(window, "Results in the project")
        self._shown: list[tuple[Path, SearchHit]] = []
        column = QVBoxLayout(self)
        column.setContentsMargins(SPACE, SPACE // 2, SPACE, 0)
        column.addWidget(side_by_side(self.field, self.count))
        column.addWidget(self.rows)
        self._debouncer = Debouncer(self, 150, self._find, self._background)
        signals = self.field.textChanged, self._project.changed, window.workspace.chart_changed
        RefreshWhileVisible(self, self._debouncer.request, *signals)

    def _find(self) -> None:
        paths, words = list(self._project.charts), self.field.text()
        library = self._workspace.library()
        self._background.start(
            lambda _: list(islice(_hits(paths, words, library), MAX_RESULTS + 1)), self._fill
        )

    def _fill(self, found: list[Found]) -> None:
        if (hits := [(path, hit) for path, _, hit in found]) != self._shown:
            self._shown = hits
            self.rows.clear()
            for path, chart, (element, slot, line) in found[:MAX_RESULTS]:
                place = f"{stem_of(path)}: {place_of(chart, element, slot)}"
                self.rows.add_result(
                    path, element.id, one_line(line, 90), place, element_icon(chart, element)
                )
        self.count.setText(
            f"The first {MAX_RESULTS}" if len(found) > MAX_RESULTS else f"{len(found)} found" if found else ""
        )
        nothing = "Nothing found." if self.field.text() else ""
        self.rows.say_when_empty(nothing if self._project.root else NO_PROJECT)


def _hits(paths: list[Path], words: str, library: Library) -> Iterator[Found]:
    for path in paths if words.strip() else ():
        with suppress(InputError):  # The project's problems name it.
            chart = library.chart(path)
            yield from ((path, chart, hit) for hit in search(chart, words))
