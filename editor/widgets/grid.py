"""A table of wrapped text that stays quick however many rows it has."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QTableView

from editor.core.debounce import Debouncer
from editor.core.theme import SPACE, theme
from editor.widgets.messages import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
_SHOWN_LENGTH = 600


class Cell(NamedTuple):
    text: str
    colour: str = ""
    """A field of the theme's colours."""
    tip: str = ""


class GridModel(QAbstractTableModel):
    """Shows `rows`. A subclass may work its cells out instead."""

    def __init__(self, parent: QObject, headings: Sequence[str] = ()) -> None:
        super().__init__(parent)
        self.headings = headings
        self.rows: Sequence[Any] = ()

    def fill(self, rows: Sequence[Any], headings: Sequence[str] = ()) -> None:
        self.beginResetModel()
        self.rows, self.headings = rows, headings or self.headings
        self.endResetModel()

    def renew(self, rows: Sequence[Any], id_of: Callable[[Any], str]) -> None:
        """Where the same ids stand in the same order, the view keeps its place and any open editor."""
        if list(map(id_of, rows)) != list(map(id_of, self.rows)):
            self.fill(rows)
        elif rows:
            self.rows = rows
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(self.headings) - 1))

    def cell(self, row: int, column: int) -> Cell:
        found: Cell = self.rows[row][column]
        return found

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        wanted = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.headings[section] if wanted and section < len(self.headings) else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.EditRole, Role.ForegroundRole, Role.ToolTipRole):
            return None
        text, colour, tip = self.cell(index.row(), index.column())
        if role == Role.ForegroundRole:
            return QColor(getattr(theme().colours, colour, colour)) if colour else None
        if role == Role.ToolTipRole:
            return tooltip(tip) or None
        return text if role == Role.EditRole or len(text) <= _SHOWN_LENGTH else text[:_SHOWN_LENGTH] + "…"


class GridView(QTableView):
    """Columns share the width by `shares`. Only the rows in view are measured."""

    def __init__(self, model: GridModel, shares: Sequence[float] = ()) -> None:
        super().__init__()
        self.shares = shares
        self.setModel(model)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + SPACE)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        self._debouncer = Debouncer(self, 0, self._fit_rows)
        scrolled = self.verticalScrollBar().valueChanged
        for signal in (scrolled, header.sectionResized, model.modelReset, model.dataChanged):
            signal.connect(self._debouncer.request)
        model.modelReset.connect(self._share_width)
        theme().changed.connect(self.viewport().update)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._share_width()
        self._debouncer.request()

    def _share_width(self) -> None:
        for column, share in enumerate(self.shares):
            self.setColumnWidth(column, int(self.viewport().width() * share / sum(self.shares)))

    def _fit_rows(self) -> None:
        row, room = max(self.rowAt(0), 0), self.viewport().height()
        while row < self.model().rowCount() and room > 0:
            height = SPACE + max(
                self._text_height(row, column) for column in range(self.model().columnCount())
            )
            self.setRowHeight(row, height)
            row, room = row + 1, room - height

    def _text_height(self, row: int, column: int) -> int:
        """Qt's own hint forgets the stylesheet's padding, and so cuts off the last words."""
        width, text = max(self.columnWidth(column) - 2 * SPACE, SPACE), self.model().index(row, column).data()
        return self.fontMetrics().boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text or " ").height()
