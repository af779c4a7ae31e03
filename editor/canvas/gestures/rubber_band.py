"""Rubber-band selection."""

from PySide6.QtGui import QPainter

from editor.canvas.gestures.gesture import Gesture, Modifier
from editor.canvas.painting.styles import brush, pen, qrect
from editor.canvas.scene.hit_testing import enclosed_by
from editor.canvas.view import CanvasView
from editor.core.theme import theme
from model.geometry.shapes import Point, Rect


class RubberBandGesture(Gesture):
    def __init__(self, view: CanvasView, start: Point, extend: bool) -> None:
        super().__init__(view)
        self._start, self._area = start, Rect(*start, *start)
        self._initial_selection = view.document.selection if extend else ()
        self._ids = list(self._initial_selection)

    def move(self, point: Point, modifiers: Modifier) -> None:
        self._area = Rect.around([self._start, point])
        self._ids = [*self._initial_selection, *enclosed_by(self.scene, self._area)]
        self.view.highlight(self._ids)

    def drop(self) -> None:
        self.view.document.select(self._ids)

    def paint(self, painter: QPainter) -> None:
        painter.setPen(pen(theme().colours.accent))
        painter.setBrush(brush(theme().colours.accent, 0.08))
        painter.drawRect(qrect(self.view.camera.screen_rect(self._area)))
