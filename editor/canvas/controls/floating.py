"""A rounded plate that stays at one edge of the canvas."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle, QWidget

from editor.canvas.painting.inks import brush, pen
from editor.canvas.view import CanvasView
from editor.core.theme import RADIUS, SPACE, theme


class Floating(QWidget):
    def __init__(self, view: CanvasView, name: str, where: Qt.AlignmentFlag) -> None:
        super().__init__(view)
        self.view, self._where = view, where
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        view.resized.connect(self.settle)

    def settle(self) -> None:
        room = self.view.rect().adjusted(SPACE, SPACE, -SPACE, -SPACE)
        size = self.sizeHint().boundedTo(room.size())
        self.setGeometry(QStyle.alignedRect(Qt.LayoutDirection.LeftToRight, self._where, size, room))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self.settle()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(theme().colours.border))
            painter.setBrush(brush(theme().colours.panel))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), RADIUS, RADIUS)
