"""Settles the conflicts that a merge left in the chart, with the two versions side by side."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QPushButton, QVBoxLayout, QWidget

from editor.core.theme import SPACE
from editor.core.workspace import Workspace
from editor.shell.window import MainWindow
from editor.widgets.controls import side_by_side, stacked
from editor.widgets.kinds import kind_icon
from editor.widgets.messages import plain_label, tooltip
from editor.widgets.refresh import RefreshWhileVisible
from editor.widgets.rows import KEY, Rows
from model.chart import Chart, Conflict
from model.chart.titles import title_of
from model.errors import InputError
from model.project.linker import resolve
from model.versions.conflicts import WITHOUT_VERSIONS, resolve_conflict
from model.versions.wording import (
    choice_words,
    conflict_words,
    field_words,
    value_words,
    with_parameter_names,
)


class Conflicts(QWidget):
    def __init__(self, window: MainWindow, workspace: Workspace | None = None) -> None:
        super().__init__()
        self._window, self._workspace = window, workspace or window.workspace
        self._shown: dict[str, str] = {}
        self.rows = Rows("Conflicts")
        self.rows.say_when_empty("No conflicts. If this came from a git merge, save it and git add the file.")
        self.versions = {side: QPlainTextEdit(readOnly=True) for side in ("ours", "theirs")}
        self._by_hand = self._button("Leave It as It Is Now", None)
        self._sentence = plain_label(wrap=True)
        self._sides = []
        self._choices = {side: self._button("", side) for side in self.versions}
        for side, button in self._choices.items():
            self.versions[side].setAccessibleName(side.capitalize())
            self._sides.append(stacked(self.versions[side], button))
        self._details, row = QWidget(), QHBoxLayout(self)
        column = QVBoxLayout(self._details)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._sentence, alignment=Qt.AlignmentFlag.AlignTop)
        column.addWidget(side_by_side(*self._sides), 1)
        row.setContentsMargins(SPACE, SPACE // 2, SPACE, SPACE)
        row.addWidget(stacked(self.rows, self._by_hand), 1)
        row.addWidget(self._details, 2)
        for widget in (self.rows, *self.versions.values()):
            widget.setMinimumSize(80, 50)
        self.rows.currentItemChanged.connect(self._show_versions)
        self.rows.itemClicked.connect(self._reveal)
        RefreshWhileVisible(self, self._fill, self._workspace.chart_changed)
        RefreshWhileVisible(self, self._follow_selection, self._workspace.selection_changed)

    def _button(self, title: str, side: str | None) -> QPushButton:
        button = QPushButton(title)
        button.clicked.connect(lambda: self._settle(side))
        return button

    def _current(self) -> Conflict | None:
        item = self.rows.currentItem()
        return self._workspace.chart.conflicts.get(item.data(0, KEY)) if item else None

    def _fill(self) -> None:
        chart = self._workspace.chart
        words = {key: _title(chart, each) for key, each in chart.conflicts.items()}
        if words != self._shown:
            self._shown, place = words, max(self.rows.currentIndex().row(), 0)
            self.rows.clear()
            for key, text in words.items():
                item = self.rows.add_row(None, text, key=key)
                item.setIcon(0, kind_icon("conflict"))
                item.setToolTip(0, tooltip(text))
            self.rows.setCurrentIndex(self.rows.model().index(min(place, len(words) - 1), 0))
        self._show_versions()

    def _show_versions(self) -> None:
        found = self._current()
        self._by_hand.setVisible(found is not None)
        self._details.setVisible(found is not None)
        if found is None:
            return
        chart, context = self._workspace.chart, self._workspace.document.context
        named_in = resolve(chart, context) if found.field == "values" else chart
        self._sentence.setText(conflict_words(chart, found))
        for holder, side, title in zip(self._sides, self.versions, choice_words(found), strict=True):
            value = with_parameter_names(
                chart.find(found.element), found.field, getattr(found, side), context
            )
            holder.setVisible(found.field not in WITHOUT_VERSIONS)
            self.versions[side].setPlainText(value_words(named_in, found.field, value))
            self._choices[side].setText(title)

    def _follow_selection(self) -> None:
        selection, current = self._workspace.document.selection, self._current()
        if not (current and current.element in selection):
            for place, each in enumerate(self._workspace.chart.conflicts.values()):
                if each.id in selection or each.element in selection:
                    self.rows.setCurrentIndex(self.rows.model().index(place, 0))
                    return

    def _reveal(self) -> None:
        if (found := self._current()) and found.element:
            self._workspace.document.reveal(found.element)

    def _settle(self, side: str | None) -> None:
        self._workspace.finish_typing.emit()
        if found := self._current():
            try:
                settled = resolve_conflict(self._workspace.chart, found.id, side)
                self._workspace.document.edit("Settle a Conflict", settled)
            except InputError as error:
                self._window.tell(str(error))
            self._reveal()


def _title(chart: Chart, conflict: Conflict) -> str:
    element = chart.find(conflict.element)
    return f"{title_of(chart, element) if element else 'Chart'}: {field_words(conflict.field)}"
