"""The timeline as a table. A row is replayed only when it is drawn."""

from bisect import bisect_left
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QStaticText
from PySide6.QtWidgets import QTableView

from editor.canvas.painting.styles import brush, pen
from editor.core.theme import SPACE, theme
from editor.widgets.grid import ROOT, Index
from model.chart.titles import one_line
from model.simulation.step_details import summary_of
from model.simulation.step_index import StepFilter, StepRows, fold_steps
from model.simulation.steps import Step
from model.simulation.timeline import Timeline
from model.simulation.wording import input_text, states_text

_KEPT = 200


class StepTable(QAbstractTableModel):
    """The columns are the number, the trigger, the states that it led to and what it did."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows = StepRows(StepFilter())
        self._timeline: Timeline | None = None
        self._rows = self._position = 0
        self._texts: dict[tuple[int, int], tuple[Step, list[str]]] = {}

    def show_timeline(self, timeline: Timeline | None, step_filter: StepFilter) -> None:
        rows = timeline.index.rows(step_filter) if timeline else StepRows(step_filter)
        count, position = len(rows), bisect_left(rows.lasts, timeline.position if timeline else 0)
        # Within one list, only the rows between the last position and this one can look different.
        first, last = sorted((self._position, position)) if rows is self.rows else (0, count)
        if len(self._texts) > _KEPT:
            self._texts.clear()
        self._timeline, self.rows, self._position = timeline, rows, position
        if count > self._rows:
            self.beginInsertRows(ROOT, self._rows, count - 1)
            self._rows = count
            self.endInsertRows()
        elif count < self._rows:
            self.beginRemoveRows(ROOT, count, self._rows - 1)
            self._rows = count
            self.endRemoveRows()
        if count:
            self.dataChanged.emit(self.index(min(first, count - 1), 0), self.index(min(last, count - 1), 3))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return 4

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.cell(index.row(), index.column())[0] if role == Qt.ItemDataRole.DisplayRole else None

    def cell(self, row: int, column: int) -> tuple[str, str]:
        """Its text, and the theme's name for its colour."""
        timeline = self._timeline
        if timeline is None or not 0 <= row < len(self.rows):
            return "", "text"
        span = first, last = self.rows.firsts[row], self.rows.lasts[row]
        step = timeline.step(last)
        if span not in self._texts or self._texts[span][0] is not step:
            self._texts[span] = step, [*map(one_line, _texts_of(timeline, first, last))]
        quiet = column == 0 or first > timeline.position
        return self._texts[span][1][column], "error" if step.problem else "muted" if quiet else "text"


def _texts_of(timeline: Timeline, first: int, last: int) -> tuple[str, str, str, str]:
    playable, step = timeline.playable, timeline.step(last)
    if first < last:
        step = fold_steps(playable, timeline.step(first), step)
    number, states = (
        f"{first}–{last}" if first < last else str(last),
        states_text(playable, step.after.states),
    )
    return number, input_text(playable, step), states, summary_of(playable, step)


class StepView(QTableView):
    """Draws its few rows directly. The standard way costs several milliseconds a frame while scrubbing."""

    def __init__(self, steps: StepTable) -> None:
        super().__init__()
        self._steps = steps
        self.setModel(steps)
        # So that scrolling moves the rows that are there, and only the new ones are drawn.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._fitted = lru_cache(maxsize=1024)(self._fit)

    def _fit(self, text: str, width: int) -> QStaticText:
        shown = QStaticText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width))
        shown.setTextFormat(Qt.TextFormat.PlainText)
        return shown

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme().colours, event.rect()
        first, height = self.rowAt(area.top()), self.verticalHeader().defaultSectionSize()
        columns = [
            (self.columnViewportPosition(each) + SPACE, self.columnWidth(each) - SPACE) for each in range(4)
        ]
        current, margin = self.currentIndex().row(), (height - self.fontMetrics().height()) // 2
        tops = range(self.rowViewportPosition(first), area.bottom() + 1, height)
        numbers = range(first, self._steps.rowCount()) if first >= 0 else ()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, brush(colours.panel))
            for number, top in zip(numbers, tops, strict=False):
                if number == current:
                    painter.fillRect(0, top, self.width(), height, brush(colours.selected))
                for column, (left, width) in enumerate(columns):
                    text, token = self._steps.cell(number, column)
                    painter.setPen(pen(getattr(colours, token)))
                    painter.drawStaticText(left, top + margin, self._fitted(text, width))
