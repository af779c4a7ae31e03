"""A one-line field that never passes off a part of its text as the whole."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QStyle, QStyleOptionFrame

from model import limits

_EXPONENT = re.compile(r"(-?\d[\d.]*)(e[-+]\d+)")
_MARGIN = 2
"""What Qt leaves on each side of a line edit's text."""


def shortened(text: str, metrics: QFontMetrics, room: int) -> str:
    """The start of the text, and an ellipsis if the rest does not fit. A number keeps its exponent."""
    head, exponent = match.groups() if (match := _EXPONENT.fullmatch(text)) else (text, "")
    room -= metrics.horizontalAdvance(exponent)
    return metrics.elidedText(head.replace("\n", " "), Qt.TextElideMode.ElideRight, room) + exponent


class LineField(QLineEdit):
    """Shows the start of a long text. `QLineEdit` scrolls to its end, where 0.5922… reads as 22570697678."""

    def __init__(self, hint: str = "") -> None:
        super().__init__(placeholderText=hint, maxLength=limits.TEXT_BYTES)

    def setText(self, text: str | None) -> None:
        super().setText(text)
        if not self.hasFocus() or self.shown_text() != self.text():
            self.setCursorPosition(0)

    def selectAll(self) -> None:
        self.end(False)
        self.home(True)

    def shown_text(self) -> str:
        """What it shows while the keyboard is elsewhere."""
        room = (
            self.style().subElementRect(QStyle.SubElement.SE_LineEditContents, self._option(), self).width()
        )
        return shortened(self.text(), self.fontMetrics(), room - 2 * _MARGIN)

    def _option(self) -> QStyleOptionFrame:
        self.initStyleOption(option := QStyleOptionFrame())
        return option

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.selectedText() == self.text():
            self.selectAll()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus() or (shown := self.shown_text()) == self.text():
            super().paintEvent(event)
            return
        option = self._option()
        area = self.style().subElementRect(QStyle.SubElement.SE_LineEditContents, option, self)
        with QPainter(self) as painter:
            self.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelLineEdit, option, painter, self)
            painter.setPen(self.palette().text().color())
            painter.drawText(area.adjusted(_MARGIN, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, shown)
