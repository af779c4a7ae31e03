"""The timeline as a table. A row is replayed only when it is drawn."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from editor.theme import theme
from model.assist.titles import one_line
from model.simulation.details import summary_of
from model.simulation.timeline import Timeline
from model.simulation.wording import input_text, states_text

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()


class StepTable(QAbstractTableModel):
    """The columns are the number, the trigger, the states that it led to and what it did."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._timeline: Timeline | None = None
        self._rows = 0

    def show_timeline(self, timeline: Timeline | None) -> None:
        rows, self._timeline = timeline.last + 1 if timeline else 0, timeline
        if rows > self._rows:
            self.beginInsertRows(_TOP, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        elif rows < self._rows:
            self.beginRemoveRows(_TOP, rows, self._rows - 1)
            self._rows = rows
            self.endRemoveRows()
        if rows:
            self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, 3))

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = _TOP) -> int:
        return 4

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        timeline = self._timeline
        if role not in _ROLES or timeline is None or index.row() > timeline.last:
            return None
        number, place = index.row(), index.column()
        step, colours = timeline.step(number), theme().colours
        if role == Qt.ItemDataRole.ForegroundRole:
            quiet = place == 0 or number > timeline.position
            return QColor(colours.error if step.problem else colours.muted if quiet else colours.text)
        if place == 0:
            return str(number)
        if place == 2:
            return states_text(timeline.playable, step.after.states[:6])
        return one_line((input_text if place == 1 else summary_of)(timeline.playable, step))


_ROLES = (Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.ForegroundRole.value)
