"""A button on the welcome page that shows a sample's name, what it teaches, and perhaps its shape."""

from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from editor.core.theme import RADIUS, SPACE, theme
from model.errors import InputError
from model.geometry.drawing import Drawing
from model.geometry.shapes import Rect
from model.storage.chart_file import load_chart


class SampleCard(QAbstractButton):
    def __init__(self, title: str, teaches: str, pictured: Path | None = None) -> None:
        super().__init__()
        self._teaches, self._pictured, self._drawing = teaches, pictured, Drawing()
        self._decisions: set[str] = set()
        self.setText(title)
        self.setAccessibleDescription(teaches)
        self._caption_lines = 2 if pictured else 1
        if pictured:
            self.setMinimumSize(150, 120)
            self.setMaximumHeight(220)
        else:
            self.setMinimumWidth(90)
            self.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 3 * SPACE)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def load_picture(self) -> None:
        if self._pictured is None:
            return
        try:
            chart = load_chart(self._pictured)
        except InputError:
            return  # Clicking the card gives the reason.
        self._decisions = {key for key, state in chart.states.items() if state.kind == "decision"}
        self._drawing.update(chart)
        self._drawing.finish()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme().colours
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.accent if self.underMouse() or self.hasFocus() else colours.border))
            painter.setBrush(QColor(colours.card))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), RADIUS, RADIUS)
            inside = QRectF(self.rect()).adjusted(1.5 * SPACE, 1.5 * SPACE, -1.5 * SPACE, -SPACE)
            line = self.fontMetrics().lineSpacing()
            words = inside.adjusted(0, inside.height() - (1 + self._caption_lines) * line - 2, 0, 0)
            painter.setPen(QColor(colours.muted))
            painter.drawText(words.adjusted(0, line + 2, 0, 0), Qt.TextFlag.TextWordWrap, self._teaches)
            bold = self.font()
            bold.setWeight(QFont.Weight.DemiBold)
            painter.setFont(bold)
            painter.setPen(QColor(colours.text))
            painter.drawText(words, self.text())
            if self._drawing.cards:
                self._paint_picture(painter, inside.adjusted(0, 0, 0, -words.height() - SPACE))

    def _paint_picture(self, painter: QPainter, frame: QRectF) -> None:
        colours, drawing = theme().colours, self._drawing
        lines = [line for route in drawing.routes.values() for line in route.lines]
        whole = Rect.holding([*(drawing.rects[key] for key in drawing.cards), *map(Rect.around, lines)])
        scale = min(frame.width() / whole.width, frame.height() / whole.height, 0.3)
        painter.translate(frame.center())
        painter.scale(scale, scale)
        painter.translate(-whole.centre[0], -whole.centre[1])
        tint = QColor(colours.accent)
        tint.setAlpha(26)
        painter.setBrush(tint)
        painter.setPen(QPen(QColor(colours.accent), 0))
        for key in drawing.cards:
            rect = drawing.rects[key]
            if key in self._decisions:
                x, y = rect.centre
                corners = (rect.left, y), (x, rect.top), (rect.right, y), (x, rect.bottom)
                painter.drawPolygon([QPointF(*each) for each in corners])
            else:
                painter.drawRoundedRect(QRectF(rect.left, rect.top, rect.width, rect.height), 14, 14)
        painter.setPen(QPen(QColor(colours.arrow), 0))
        for line in lines:
            painter.drawPolyline([QPointF(*point) for point in line])
