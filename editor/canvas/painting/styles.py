"""Cached colours, pens, brushes and text styles."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QGuiApplication, QPainter, QPen

from model.geometry.shapes import Rect

NO_PEN = QPen(Qt.PenStyle.NoPen)
NO_BRUSH = QBrush()
_MIN_SQUEEZE = 0.8
"""How far text in a font wider than the cards were measured for is squeezed, before it is elided."""


def qrect(rect: Rect) -> QRectF:
    return QRectF(rect[0], rect[1], rect[2] - rect[0], rect[3] - rect[1])


@lru_cache(maxsize=4096)
def mix(under: str, over: str, amount: float) -> str:
    a, b = QColor(under), QColor(over)
    pairs = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    return "#" + "".join(f"{round(x + (y - x) * amount):02x}" for x, y in pairs)


@lru_cache(maxsize=4096)
def brush(colour: str, opacity: float = 1.0) -> QBrush:
    paint = QColor(colour)
    paint.setAlphaF(opacity)
    return QBrush(paint)


@lru_cache(maxsize=4096)
def pen(colour: str, width: float = 1.0, dashed: bool = False, opacity: float = 1.0) -> QPen:
    """A width of 0 is one pixel at any zoom."""
    result = QPen(brush(colour, opacity), width)
    result.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    result.setCapStyle(Qt.PenCapStyle.FlatCap if dashed else Qt.PenCapStyle.RoundCap)
    if dashed:
        result.setDashPattern([5 / max(width, 1), 4 / max(width, 1)])
    return result


@lru_cache(maxsize=64)
def dotted_pen(colour: str, width: float) -> QPen:
    result = QPen(pen(colour, width))
    result.setCapStyle(Qt.PenCapStyle.FlatCap)
    result.setDashPattern([1.2, 1])
    return result


class TextStyle:
    """One size and weight of the interface font, unhinted so that words keep their length at any zoom."""

    def __init__(self, family: str, size: int, weight: QFont.Weight, italic: bool) -> None:
        self.font = QFont(family, -1, weight, italic)
        self.font.setPixelSize(size)
        self.font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self.font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
        self._metrics = QFontMetricsF(self.font)
        self._baseline_offset = self._metrics.capHeight() / 2
        self.width = lru_cache(maxsize=16384)(lambda text: self._metrics.horizontalAdvance(text))

    def draw_text(
        self, painter: QPainter, text: str, colour: str, x: float, middle: float, available: float
    ) -> None:
        """Writes one line from `x`, squeezed or elided to fit `available`."""
        painter.setFont(self.font)
        painter.setPen(pen(colour))
        if self.width(text) * _MIN_SQUEEZE > available:
            text = self._metrics.elidedText(text, Qt.TextElideMode.ElideRight, available)
        if (width := self.width(text)) <= available + 0.5:
            painter.drawText(QPointF(x, middle + self._baseline_offset), text)
        elif available > 0:
            painter.save()
            painter.translate(x, middle + self._baseline_offset)
            painter.scale(available / width, 1)
            painter.drawText(QPointF(), text)
            painter.restore()

    def draw_centred(self, painter: QPainter, text: str, colour: str, rect: Rect) -> None:
        x = rect.left + max(0, rect.width - self.width(text)) / 2
        self.draw_text(painter, text, colour, x, rect.centre[1], rect.width)


@lru_cache(maxsize=256)
def text_style(size: int, weight: QFont.Weight = QFont.Weight.Normal, italic: bool = False) -> TextStyle:
    return TextStyle(QGuiApplication.font().family(), size, weight, italic)
