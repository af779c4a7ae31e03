"""The base class of the rounded panels that are anchored to an edge of the canvas."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle, QWidget

from editor.canvas.painting.styles import brush, pen
from editor.canvas.view import CanvasView
from editor.core.theme import RADIUS, SPACE, theme


class OverlayPanel(QWidget):
    def __init__(self, view: CanvasView, name: str, alignment: Qt.AlignmentFlag) -> None:
        super().__init__(view)
        self.view, self._alignment = view, alignment
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        view.resized.connect(self.reposition)

    def reposition(self) -> None:
        room = self.view.rect().adjusted(SPACE, SPACE, -SPACE, -SPACE)
        size = self.sizeHint().boundedTo(room.size())
        self.setGeometry(QStyle.alignedRect(Qt.LayoutDirection.LeftToRight, self._alignment, size, room))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self.reposition()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(theme().colours.border))
            painter.setBrush(brush(theme().colours.panel))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), RADIUS, RADIUS)
