"""The table of a game's characters and their present states."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSortFilterProxyModel, Qt
from PySide6.QtWidgets import QHeaderView, QTreeView

from editor.live.controller import LiveLink
from editor.widgets.kinds import severity_icon
from editor.widgets.messages import tooltip
from model.live.messages import CastUpdate, LiveCharacter
from model.live.running_charts import version_id

Index = QModelIndex | QPersistentModelIndex
_SEARCHED = Qt.ItemDataRole.UserRole
_NO_PARENT = QModelIndex()


class CastModel(QAbstractTableModel):
    def __init__(self, link: LiveLink) -> None:
        super().__init__(link)
        self._link = link
        self.characters: list[LiveCharacter] = []
        self.rows: dict[int, int] = {}
        """By a character's number."""
        link.cast_changed.connect(self._follow)
        self._follow(None)

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.characters)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return 2

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        return ("Character", "State")[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        character, game = self.characters[index.row()], self._link.game
        fault = game.faults.get(character.id) if game else None
        if role == Qt.ItemDataRole.DisplayRole:
            return self._states(character) if index.column() else character.name
        if role == _SEARCHED:
            return f"{character.name} {character.chart} {self._states(character)}"
        if role == Qt.ItemDataRole.ToolTipRole:
            lines = [f"{character.name} ({character.chart})", self._states(character)]
            return tooltip("\n".join([*lines, fault.reason] if fault else lines))
        if role == Qt.ItemDataRole.DecorationRole and fault and not index.column():
            return severity_icon("error")
        return None

    def _states(self, character: LiveCharacter) -> str:
        chart = self._link.charts.find(version_id(character))
        return "" if chart is None else chart.states_text(character) if chart.path else "(chart not found)"

    def _follow(self, update: CastUpdate | None) -> None:
        present = self._link.game.characters if self._link.game else {}
        changed = list(present) if update is None else [x.id for x in update.characters if x.id in present]
        gone = self.rows.keys() - present.keys() if update is None else self.rows.keys() & update.gone
        self._remove(sorted((self.rows[each] for each in gone), reverse=True))
        known = [self.rows[each] for each in changed if each in self.rows]
        for row in known:
            self.characters[row] = present[self.characters[row].id]
        if known:
            self.dataChanged.emit(self.index(min(known), 0), self.index(max(known), 1))
        if new := [present[each] for each in dict.fromkeys(changed) if each not in self.rows]:
            first = len(self.characters)
            self.beginInsertRows(_NO_PARENT, first, first + len(new) - 1)
            self.characters += new
            self.rows |= {each.id: row for row, each in enumerate(new, first)}
            self.endInsertRows()

    def _remove(self, rows: list[int]) -> None:
        """The last first."""
        is_all = len(rows) == len(self.characters)
        for first, last in [(0, rows[0])] if rows and is_all else zip(rows, rows, strict=True):
            self.beginRemoveRows(_NO_PARENT, first, last)
            del self.characters[first : last + 1]
            self.endRemoveRows()
        if rows:
            self.rows = {each.id: row for row, each in enumerate(self.characters)}


class CastTable(QTreeView):
    def __init__(self, link: LiveLink) -> None:
        super().__init__(uniformRowHeights=True, rootIsDecorated=False, allColumnsShowFocus=True)
        self.setAccessibleName("The game's characters")
        self._link, self._cast = link, CastModel(link)
        self._filtered = QSortFilterProxyModel(self, filterRole=_SEARCHED)
        self._filtered.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._filtered.setSourceModel(self._cast)
        self.setModel(self._filtered)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.header().resizeSection(0, 104)
        self.clicked.connect(self._watch)
        self.activated.connect(self._watch)
        link.changed.connect(self._select_watched)

    def set_filter(self, text: str) -> None:
        """Matches a name, a chart's key or a present state."""
        self._filtered.setFilterFixedString(text.strip())
        self._select_watched()

    def _watch(self, index: QModelIndex) -> None:
        self._link.watch(self._cast.characters[self._filtered.mapToSource(index).row()].id)

    def _select_watched(self) -> None:
        row = self._cast.rows.get(self._link.watched)
        if row is None:
            self.clearSelection()
        elif not self.selectionModel().isSelected(
            index := self._filtered.mapFromSource(self._cast.index(row, 0))
        ):
            self.setCurrentIndex(index)
