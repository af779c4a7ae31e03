"""The base class of drag gestures."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from editor.canvas.painting.cards import paint_outline
from editor.canvas.painting.styles import brush, pen
from editor.canvas.view import CanvasView
from editor.core.theme import theme
from model.geometry.shapes import Point

Modifier = Qt.KeyboardModifier
HIT_TOLERANCE = 6
"""How near, in screen pixels, the pointer must come to a line, an edge or a guide."""


class Gesture:
    """A drag, in canvas coordinates.

    The caller ends the preview after the gesture is dropped or cancelled.
    """

    cursor = Qt.CursorShape.ArrowCursor
    hint = ""
    """Text that says what dropping would do, shown while the gesture lasts."""

    def __init__(self, view: CanvasView) -> None:
        self.view, self.scene, self.chart = view, view.scene, view.placed_chart()

    @property
    def tolerance(self) -> float:
        return HIT_TOLERANCE / self.view.camera.zoom

    def move(self, point: Point, modifiers: Modifier) -> None:
        raise NotImplementedError

    def drop(self) -> None:
        """Commits what the last `move` showed."""

    def paint(self, painter: QPainter) -> None:
        """Draws over the canvas, in screen coordinates."""

    def paint_target(self, painter: QPainter, key: str | None) -> None:
        if key and (rect := self.scene.drawing.rects.get(key)):
            painter.setPen(pen(theme().colours.accent, 2))
            painter.setBrush(brush(theme().colours.accent, 0 if self.scene.is_expanded(key) else 0.08))
            paint_outline(painter, self.chart.states[key].kind, self.view.camera.screen_rect(rect), 3)
