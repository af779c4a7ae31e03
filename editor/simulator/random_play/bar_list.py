"""A plot with a row to each bar. Only the rows in view are drawn, so there may be thousands."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from editor.core.theme import SPACE, theme
from editor.widgets.messages import tooltip
from model.simulation.random_play.results import Bar, Plot
from model.wording import percent

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_MIDDLE = Qt.AlignmentFlag.AlignVCenter
_TRACK_SHARE = 0.24


class _BarModel(QAbstractListModel):
    plot: Plot
    bars: Sequence[Bar] = ()
    is_outdated = False

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.bars)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        bar = self.bars[index.row()]
        text = f"{bar.label}\n{self.plot.describe(bar)}"
        return tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class _BarDelegate(QStyledItemDelegate):
    def __init__(self, model: _BarModel, parent: QListView) -> None:
        super().__init__(parent)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(1, option.fontMetrics.height() + 4)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        model, colours, metrics = self._model, theme().colours, option.fontMetrics
        bar = model.bars[index.row()]
        share = model.plot.share(bar)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.selected))
        row = option.rect.adjusted(SPACE // 2, 0, -SPACE, 0)
        figure = QRect(row.left(), row.top(), metrics.horizontalAdvance("99.9%") + 2, row.height())
        track = QRect(
            figure.right() + SPACE, row.top() + 5, int(row.width() * _TRACK_SHARE), row.height() - 10
        )
        painter.fillRect(track, QColor(colours.line))
        if bar.size:
            fill = QColor(colours.error if model.plot.kind == "faults" else colours.accent)
            fill = QColor(colours.faint) if model.is_outdated else fill
            fill.setAlphaF(0.6 if bar.is_part else 1)
            painter.fillRect(
                track.adjusted(0, 0, max(2, round(share * track.width())) - track.width(), 0), fill
            )
        text = QColor(colours.muted if model.is_outdated else colours.text)
        painter.setPen(text if bar.size or model.is_outdated else QColor(colours.warning))
        short = percent(share).replace("under ", "<").replace("over ", ">")
        painter.drawText(figure, _MIDDLE | Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextDontClip, short)
        words = row.adjusted(track.right() - row.left() + SPACE * (3 if bar.is_part else 1), 0, 0, 0)
        painter.setPen(text)
        painter.drawText(
            words, _MIDDLE, metrics.elidedText(bar.label, Qt.TextElideMode.ElideRight, words.width())
        )
        if metrics.horizontalAdvance(bar.label + bar.note) + 2 * SPACE < words.width():
            painter.setPen(QColor(colours.muted))
            painter.drawText(words, _MIDDLE | Qt.AlignmentFlag.AlignRight, bar.note)


class BarList(QListView):
    bar_selected = Signal()
    bar_activated = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Bars")
        self._model = _BarModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_BarDelegate(self._model, self))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().selectionChanged.connect(self.bar_selected)
        self.activated.connect(self.bar_activated)

    @property
    def bars(self) -> Sequence[Bar]:
        return self._model.bars

    @property
    def selected(self) -> Bar | None:
        return next((self.bars[each.row()] for each in self.selectedIndexes()), None)

    def show_bars(self, plot: Plot, bars: Sequence[Bar], is_outdated: bool) -> None:
        """Newer results of the same plot keep their selection and their place."""
        model = self._model
        is_same_plot = bool(model.bars) and model.plot.key == plot.key
        was, place = (self.selected, self.verticalScrollBar().value()) if is_same_plot else (None, 0)
        model.beginResetModel()
        model.plot, model.bars, model.is_outdated = plot, bars, is_outdated
        model.endResetModel()
        for row, each in enumerate(bars) if was else ():
            if was and (each.element, each.label) == (was.element, was.label):
                self.setCurrentIndex(model.index(row))
                break
        self.doItemsLayout()
        self.verticalScrollBar().setValue(place)
