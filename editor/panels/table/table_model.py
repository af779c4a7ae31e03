"""The Qt item model of the current chart's transitions."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt

from editor.shell.window import MainWindow
from editor.widgets.grid import ROOT, Index
from editor.widgets.kinds import element_icon
from editor.widgets.messages import tooltip
from model.chart import Transition
from model.chart.titles import one_line
from model.edits.arrange import fit_words
from model.edits.table import COLUMNS, cell_text, set_cell
from model.errors import InputError
from model.geometry.scene_outline import jump_transitions

SLOTS = tuple(COLUMNS)
_Role = Qt.ItemDataRole


class TransitionTableModel(QAbstractTableModel):
    """Rows keep their places while cells are edited. They are filtered and sorted when rows come or go."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self.keys: list[str] = []
        self._all: list[str] = []
        self.jumps: dict[str, Transition] = {}
        """Those out of scenes. Their rows are only for reading."""
        self._filter_text, self._column, self._descending = "", -1, False

    def refresh(self) -> None:
        self.jumps = jump_transitions(self._workspace.chart)
        if [*self._workspace.chart.transitions, *self.jumps] != self._all:
            self._rebuild()

    def narrow(self, words: str) -> None:
        self._filter_text = words.strip().casefold()
        self._rebuild()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._column, self._descending = column, order == Qt.SortOrder.DescendingOrder
        self._rebuild()

    def _rebuild(self) -> None:
        self.beginResetModel()
        self.jumps = jump_transitions(self._workspace.chart)
        self._all = [*self._workspace.chart.transitions, *self.jumps]
        self.keys = [
            key
            for key in self._all
            if not self._filter_text
            or any(self._filter_text in self._text(key, slot).casefold() for slot in SLOTS)
        ]
        if self._column >= 0:
            self.keys.sort(
                key=lambda key: self._text(key, SLOTS[self._column]).casefold(), reverse=self._descending
            )
        self.endResetModel()

    def _text(self, key: str, slot: str) -> str:
        chart = self._workspace.chart
        if key in self.jumps and slot == "actions":
            return "A jump in the scene. Click to go to its line."
        return cell_text(chart, self.jumps.get(key) or chart.transitions[key], slot)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(SLOTS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        titled = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return COLUMNS[SLOTS[section]] if titled else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.isValid() and self.keys[index.row()] in self.jumps:
            return Qt.ItemFlag.ItemIsEnabled
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role > _Role.ToolTipRole or not index.isValid():
            return None
        chart, slot = self._workspace.chart, SLOTS[index.column()]
        key = self.keys[index.row()]
        if not (transition := self.jumps.get(key) or chart.transitions.get(key)):
            return None
        if role == _Role.DecorationRole:
            return element_icon(chart, transition) if slot == "trigger" else None
        text = self._text(key, slot)
        if role == _Role.DisplayRole:
            return one_line(text.replace("\n", "  ↵  "))
        return tooltip(text) if role == _Role.ToolTipRole else text

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        document, key, slot = self._workspace.document, self.keys[index.row()], SLOTS[index.column()]
        if key not in document.chart.transitions:
            return False
        try:
            chart = set_cell(document.chart, key, slot, value, document.context.shared, document.cut_lines)
        except InputError as error:
            self._window.tell(str(error))
            return False
        document.edit(f"Edit {COLUMNS[slot]}", fit_words(document.chart, chart, key))
        return True
