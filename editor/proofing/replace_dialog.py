"""Find and Replace: shows each line as it is and as it would be, in every chart of the project."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
)

from editor.core.background import Background
from editor.core.debounce import Debouncer
from editor.core.document import Document
from editor.core.theme import SPACE
from editor.files.files import Files, name_of
from editor.files.open_project import OpenProject
from editor.proofing.replace_table import ReplaceModel, ReplaceRow
from editor.proofing.replacement import ChartSource, UndoableReplacement
from editor.shell.window import MainWindow
from editor.widgets.grid import GridView
from editor.widgets.messages import plain_label
from editor.widgets.refresh import RefreshWhileVisible
from model.chart import Chart
from model.chart.titles import one_line, place_of
from model.dialogue.replacing import ReplaceQuery, Rewording, TextChange, find_changes
from model.errors import InputError
from model.storage.chart_file import stem_of
from model.storage.library import SAVED
from model.wording import counted, listed


class _Found(NamedTuple):
    rows: list[ReplaceRow]
    unreadable: list[str]


class ReplaceDialog(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle("Find and Replace")
        self.resize(940, 520)
        self._window, self._project, self._background = window, window.part(OpenProject), Background(self)
        self._unreadable: list[str] = []
        self.find_field = QLineEdit(placeholderText="Words that players read")
        self.replace_field = QLineEdit()
        self.match_case, self.whole_words = QCheckBox("Match case"), QCheckBox("Whole words")
        self.notes, self.all_charts = QCheckBox("Notes too"), QCheckBox("Whole project")
        self.all_charts.setChecked(True)
        self.model = ReplaceModel(self)
        self.grid = GridView(self.model, (22, 39, 39))
        self.grid.setAccessibleName("Lines that would change")
        self.status = plain_label(role="muted", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.go = buttons.addButton("Replace", QDialogButtonBox.ButtonRole.ActionRole)
        self.go.setProperty("role", "primary")
        self.go.setEnabled(False)
        # Enter in a field must neither close the dialog nor replace what has not been looked at.
        for button in buttons.findChildren(QPushButton):
            button.setAutoDefault(False)
        options = self.match_case, self.whole_words, self.notes, self.all_charts
        self._arrange(options, buttons)

        self._debouncer = Debouncer(self, 150, self._find, self._background)
        typed = self.find_field.textChanged, self.replace_field.textChanged
        changed = self._project.changed, window.workspace.chart_changed
        RefreshWhileVisible(self, self._request, *typed, *changed, *(each.toggled for each in options))
        self.model.dataChanged.connect(self._show_count)
        self.grid.doubleClicked.connect(lambda index: self._go_to(self.model.rows[index.row()]))
        self.go.clicked.connect(self._replace)
        buttons.rejected.connect(self.reject)

    def _arrange(self, options: tuple[QCheckBox, ...], buttons: QDialogButtonBox) -> None:
        form, row, footer = QFormLayout(), QHBoxLayout(), QHBoxLayout()
        for title, field in (("Find", self.find_field), ("Replace with", self.replace_field)):
            field.setAccessibleName(title)
            form.addRow(title, field)
        for option in options:
            row.addWidget(option)
        row.addStretch()
        form.addRow("", row)
        footer.addWidget(self.status, 1)
        footer.addWidget(buttons)
        layout = QVBoxLayout(self)
        layout.setSpacing(SPACE)
        layout.addLayout(form)
        layout.addWidget(self.grid, 1)
        layout.addLayout(footer)

    def present(self) -> None:
        self.show()
        for button in self.findChildren(QPushButton):
            button.setDefault(False)
        self.raise_()
        self.activateWindow()
        self.find_field.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.find_field.selectAll()

    def _request(self) -> None:
        """Until the preview has caught up, there is nothing to agree to."""
        self.go.setEnabled(False)
        self._debouncer.request()

    def _find(self) -> None:
        texts = self.find_field.text(), self.replace_field.text()
        query = ReplaceQuery(
            *texts, self.match_case.isChecked(), self.whole_words.isChecked(), self.notes.isChecked()
        )
        current, files = self._window.workspace.document, self._window.part(Files)
        in_project = current in self._project.documents()
        self.all_charts.setEnabled(in_project)
        paths = self._project.charts if in_project and self.all_charts.isChecked() and query.find else {}
        sources = dict.fromkeys([current, *(files.document_at(path) or path for path in paths)])
        charts = {each: (name_of(each), each.chart) for each in sources if isinstance(each, Document)}
        closed = [each for each in sources if isinstance(each, Path)]
        self._background.start(lambda _: _search(charts, closed, query), self._show)

    def _show(self, found: _Found) -> None:
        self._unreadable = found.unreadable
        self.model.fill(found.rows)
        self._show_count()

    def _show_count(self) -> None:
        chosen, rows = self.model.chosen(), self.model.rows
        closed = len({row.source for row in chosen if isinstance(row.source, Path)})
        parts = [
            f"{len(chosen):,} of {counted(len(rows), 'line')} will change." if rows else "Nothing found."
        ]
        if closed:
            parts.append(f"{counted(closed, 'closed chart')} will be saved.")
        if self._unreadable:
            parts.append(f"Left out, as unreadable: {listed(self._unreadable, most=3)}.")
        self.status.setText(" ".join(parts) if self.find_field.text() else "")
        self.go.setEnabled(bool(chosen) and not self._debouncer.pending)

    def _replace(self) -> None:
        self._window.workspace.finish_typing.emit()
        changes, chosen = defaultdict[ChartSource, list[TextChange]](list), self.model.chosen()
        for row in chosen:
            changes[row.source].append(row.change)
        title = f"Replace “{one_line(self.find_field.text(), 30)}”"
        try:
            UndoableReplacement(self._window, title, {x: Rewording(changes[x]) for x in changes}).apply()
        except InputError as error:
            self.status.setText(f"Nothing was replaced. {error}")
            return
        self.accept()
        self._window.tell(f"Changed {counted(len(chosen), 'line')} in {counted(len(changes), 'chart')}")

    def _go_to(self, row: ReplaceRow) -> None:
        workspace, change = self._window.workspace, row.change
        document = self._window.part(Files).open(row.source) if isinstance(row.source, Path) else row.source
        if document in workspace.documents and document:
            workspace.switch_to(document)
            document.reveal(change.address.element)
            if change.address.field == "text":
                workspace.writing.select(change.address.element, change.slot, change.number, *change.columns)


def _search(documents: dict[Document, tuple[str, Chart]], closed: list[Path], query: ReplaceQuery) -> _Found:
    found, charts = _Found([], []), dict[ChartSource, tuple[str, Chart]](documents.items())
    for path in closed:
        try:
            charts[path] = stem_of(path), SAVED.chart(path)
        except InputError:
            found.unreadable.append(path.name)
    for source, (name, chart) in charts.items():
        for change in find_changes(chart, query):
            element = chart.find(change.address.element)
            assert element is not None
            place = place_of(chart, element, change.slot) + (
                ", note" if change.address.field == "note" else ""
            )
            found.rows.append(ReplaceRow(source, name, place, change))
    return found
