"""A plot of columns, which the mouse and the arrow keys select."""

from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from editor.core.theme import SPACE, theme
from editor.widgets.messages import tooltip
from model.simulation.random_play.histogram import round_step
from model.simulation.random_play.results import Bar, Plot

_WIDEST_COLUMN = 64
_GRID_LINES = 4
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class HistogramView(QWidget):
    bar_selected = Signal()
    bar_activated = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Histogram")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(60)
        self._plot: Plot | None = None
        self._is_outdated = False
        self._selected_label = ""

    @property
    def bars(self) -> tuple[Bar, ...]:
        return self._plot.bars if self._plot else ()

    @property
    def selected(self) -> Bar | None:
        return next((each for each in self.bars if each.label == self._selected_label), None)

    def show_plot(self, plot: Plot, is_outdated: bool) -> None:
        if not (self._plot and self._plot.key == plot.key):
            self._selected_label = ""
        self._plot, self._is_outdated = plot, is_outdated
        self.update()

    def column_rect(self, place: int) -> QRectF:
        """All the room that a column may take."""
        metrics = self.fontMetrics()
        left = metrics.horizontalAdvance("100%") + 2 * SPACE
        width = min((self.width() - left - 2 * SPACE) / len(self.bars), _WIDEST_COLUMN)
        return QRectF(left + place * width, SPACE + 2, width, self.height() - metrics.height() - 2 * SPACE)

    def _bar_at(self, point: QPointF) -> Bar | None:
        columns = ((self.column_rect(place), bar) for place, bar in enumerate(self.bars))
        return next((bar for room, bar in columns if room.left() <= point.x() < room.right()), None)

    def _select(self, bar: Bar | None) -> None:
        self._selected_label = bar.label if bar else ""
        self.setAccessibleDescription(
            f"{bar.label}: {self._plot.describe(bar)}" if bar and self._plot else ""
        )
        self.update()
        self.bar_selected.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._select(self._bar_at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        self.bar_activated.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        filled = [each for each in self.bars if each.size]
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.bar_activated.emit()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and filled:
            step = 1 if event.key() == Qt.Key.Key_Right else -1
            place = filled.index(bar) + step if (bar := self.selected) and bar.size else min(step, 0)
            self._select(filled[place % len(filled)])
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._plot:
            bar = self._bar_at(QPointF(event.pos()))
            text = f"{bar.label}\n{self._plot.describe(bar)}" if bar else ""
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self._plot and self.bars):
            return
        heights = [100 * self._plot.share(each) for each in self.bars]
        step = round_step(max(heights) / _GRID_LINES, is_whole=True)
        top = ceil(max(heights) / step) * step
        with QPainter(self) as painter:
            self._paint_grid(painter, int(step), int(top))
            self._paint_columns(painter, [each / top for each in heights])
            self._paint_labels(painter)

    def _paint_grid(self, painter: QPainter, step: int, top: int) -> None:
        colours = theme().colours
        area = self.column_rect(0).united(self.column_rect(len(self.bars) - 1))
        has_room = area.height() * step / top > self.fontMetrics().height()
        for level in range(0, top + 1, step):
            y = round(area.bottom() - area.height() * level / top)
            painter.setPen(QColor(colours.line if level else colours.border))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            if has_room or level in (0, top):
                painter.setPen(QColor(colours.muted))
                flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(QRectF(0, y - 20, area.left() - SPACE, 40), flags, f"{level}%")

    def _paint_columns(self, painter: QPainter, heights: list[float]) -> None:
        colours, selected = theme().colours, self.selected
        for place, (bar, height) in enumerate(zip(self.bars, heights, strict=True)):
            room = self.column_rect(place)
            if bar is selected:
                painter.fillRect(room, QColor(colours.selected))
            if bar.size:
                column = room.adjusted(1, room.height() - max(2, height * room.height()), -1, 0)
                painter.fillRect(column, QColor(colours.faint if self._is_outdated else colours.accent))

    def _paint_labels(self, painter: QPainter) -> None:
        """A column of one value has it underneath, and a range has its start at its left edge."""
        metrics = self.fontMetrics()
        starts = [each.label.partition(" to ") for each in self.bars]
        widest = max(metrics.horizontalAdvance(start) for start, _, _ in starts) + SPACE
        stride = int(round_step(widest / max(self.column_rect(0).width(), 1), is_whole=True))
        painter.setPen(QColor(theme().colours.muted))
        for place, (start, is_range, _) in list(enumerate(starts))[::stride]:
            room = self.column_rect(place)
            x = room.left() if is_range else room.center().x()
            painter.drawText(QRectF(x - 1, room.bottom() + 3, 2, metrics.height()), _CENTRED, start)
