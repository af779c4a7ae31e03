"""Dragging a box around things to select them."""

from PySide6.QtGui import QPainter

from editor.canvas.gestures.gesture import Gesture, Held
from editor.canvas.painting.inks import brush, pen, qrect
from editor.canvas.scene.hits import enclosed_by
from editor.canvas.view import CanvasView
from editor.core.theme import theme
from model.geometry.shapes import Point, Rect


class Selecting(Gesture):
    def __init__(self, view: CanvasView, start: Point, adding: bool) -> None:
        super().__init__(view)
        self._start, self._area = start, Rect(*start, *start)
        self._kept = view.document.selection if adding else ()
        self._ids = list(self._kept)

    def move(self, point: Point, held: Held) -> None:
        self._area = Rect.around([self._start, point])
        self._ids = [*self._kept, *enclosed_by(self.scene, self._area)]
        self.view.highlight(self._ids)

    def drop(self) -> None:
        self.view.document.select(self._ids)

    def paint(self, painter: QPainter) -> None:
        painter.setPen(pen(theme().colours.accent))
        painter.setBrush(brush(theme().colours.accent, 0.08))
        painter.drawRect(qrect(self.view.camera.screen_rect(self._area)))
