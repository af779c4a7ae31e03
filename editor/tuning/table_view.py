"""The table of settings and variants, and the dragging of its sliders."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from editor.core.theme import SPACE, theme
from editor.core.workspace import Workspace
from editor.tuning.cell_delegate import HANDLE_RADIUS, CellDelegate, track_of
from editor.tuning.table_model import DEFAULT_COLUMN, TuningModel
from editor.widgets.slider_scale import SliderScale
from model.chart import Chart
from model.chart.ids import new_id
from model.errors import InputError

_RANGE_WIDTH, _VALUE_WIDTH = 68, 148
_CLEARING_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


class _SliderDrag(NamedTuple):
    cell: QModelIndex
    scale: SliderScale
    before: Chart
    run: str


class TuningTable(QTableView):
    def __init__(self, workspace: Workspace, model: TuningModel) -> None:
        super().__init__()
        self._workspace, self._model = workspace, model
        self._drag: _SliderDrag | None = None
        self.setModel(model)
        self.setAccessibleName("Settings and variants")
        self.setItemDelegate(delegate := CellDelegate(self, model))
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + SPACE)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setDefaultSectionSize(_VALUE_WIDTH)
        header.setMinimumSectionSize(_RANGE_WIDTH)
        model.modelReset.connect(self._start_afresh)
        workspace.finish_typing.connect(delegate.finish)
        workspace.finish_typing.connect(self._end_drag)
        theme().changed.connect(self.viewport().update)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._end_drag()
        for column in range(DEFAULT_COLUMN):
            self.setColumnWidth(column, _RANGE_WIDTH)

    def _end_drag(self) -> None:
        self._drag = self._model.held_scale = None
        self.viewport().update()

    def _begin_drag(self, event: QMouseEvent) -> bool:
        point = event.position().toPoint()
        index = self.indexAt(point)
        scale = self._model.scale_at(index) if event.button() == Qt.MouseButton.LeftButton else None
        if not scale or point.x() < track_of(self.visualRect(index)).left() - HANDLE_RADIUS:
            return False
        self._workspace.finish_typing.emit()
        self.setAutoScroll(False)
        self.setCurrentIndex(index)
        self.setAutoScroll(True)
        self._drag = _SliderDrag(index, scale, self._workspace.chart, new_id())
        self._model.held_scale = index.row(), scale
        # Taking hold of the handle must not nudge a value that was typed.
        track, value = track_of(self.visualRect(index)), self._model.value_at(index.row(), index.column())
        handle = track.left() + scale.fraction_of(0 if isinstance(value, str) else value) * track.width()
        if abs(point.x() - handle) > HANDLE_RADIUS:
            self.mouseMoveEvent(event)
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._begin_drag(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._begin_drag(event):
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (drag := self._drag):
            super().mouseMoveEvent(event)
            return
        track = track_of(self.visualRect(drag.cell))
        value = drag.scale.value_at((event.position().x() - track.left()) / max(track.width(), 1))
        try:
            self._model.change(drag.cell, value, drag.run)
        except InputError:  # The range itself is wrong, which the Problems panel says.
            self._end_drag()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._end_drag()
        else:
            super().mouseReleaseEvent(event)

    def event(self, event: QEvent) -> bool:
        """The window's shortcuts would take these keys."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_escape = self._drag is not None and event.key() == Qt.Key.Key_Escape
            if is_escape or event.key() in (*_CLEARING_KEYS, Qt.Key.Key_F2):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, is_editing = self.currentIndex(), self.state() == QAbstractItemView.State.EditingState
        if drag := self._drag:
            if event.key() == Qt.Key.Key_Escape:
                self._workspace.document.edit("Tune Setting", drag.before, run=drag.run)
                self._end_drag()
        elif event.key() in _CLEARING_KEYS and index.isValid():
            self._model.clear(index)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and index.isValid() and not is_editing:
            if index.flags() & Qt.ItemFlag.ItemIsEditable:
                self.edit(index)
        else:
            super().keyPressEvent(event)
