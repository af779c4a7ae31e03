"""Pointing at a state, by dragging or with the arrow keys: the far end of an arrow, a new parent, a start."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter

from editor.canvas.gestures.gesture import Gesture, Held
from editor.canvas.painting.arrows import paint_head
from editor.canvas.painting.cards import paint_outline
from editor.canvas.painting.inks import brush, pen
from editor.canvas.scene.hits import box_at, next_to, spot, title_point
from editor.canvas.view import CanvasView
from editor.core.theme import theme
from model.geometry.shapes import Point, Rect


class Pointing(Gesture):
    cursor = Qt.CursorShape.CrossCursor

    def __init__(
        self,
        view: CanvasView,
        start: Point,
        on_state: Callable[[str], object],
        on_space: Callable[[Point], object] | None = None,
        source: str = "",
        hint: str = "",
    ) -> None:
        """With `on_space`, the open area of `source` and of the states around it counts as empty canvas."""
        super().__init__(view)
        self._start, self._end, self._on_state, self._on_space = start, start, on_state, on_space
        self._open = {source, *self.chart.tree.ancestors(source)} if source and on_space else set()
        self._target = source or None
        self._asking = self.hint = hint

    def move(self, point: Point, held: Held) -> None:
        key, part = box_at(self.scene, point, self.reach)
        spacious = part == "body" and key in self._open
        self._end, self._target = point, key if key in self.chart.states and not spacious else None
        self.hint = self._asking or ("Let go to make the next state" if self._makes_state else "")

    def step(self, direction: Point) -> None:
        """Points at the next state this way."""
        if key := next_to(self.scene, self._end, direction, {self._target or "", *self.chart.stickies}):
            rect = self.scene.drawing.rects[key]
            self._target, self._end = key, title_point(rect)
            self.view.bring_into_view(rect)

    @property
    def _makes_state(self) -> bool:
        return self._target is None and self._on_space is not None

    def drop(self) -> None:
        if self._target:
            self._on_state(self._target)
        elif self._on_space:
            self._on_space(self._end)

    def _tip(self) -> Point:
        """Where the line to the pointer meets the box that it points at."""
        rect = self.scene.drawing.rects.get(self._target or "") or self._next_card()
        if not (self._target or self._makes_state) or rect.holds(spot(self._start)):
            return self._end
        (x, y), (dx, dy) = self._start, (self._end[0] - self._start[0], self._end[1] - self._start[1])
        across = min((rect.left - x) / dx, (rect.right - x) / dx) if dx else 0
        down = min((rect.top - y) / dy, (rect.bottom - y) / dy) if dy else 0
        return x + dx * max(across, down), y + dy * max(across, down)

    def _next_card(self) -> Rect:
        return Rect.centred(self._end, 96, 40)

    def paint(self, painter: QPainter) -> None:
        accent, camera = theme().colours.accent, self.view.camera
        start, end = camera.to_screen(self._start), camera.to_screen(self._tip())
        self.paint_target(painter, self._target)
        if self._makes_state:
            painter.setPen(pen(accent, 1, dashed=True))
            painter.setBrush(brush(accent, 0.06))
            paint_outline(painter, "state", camera.screen_rect(self._next_card()))
        painter.setPen(pen(accent, 2, dashed=self._target is None))
        painter.drawLine(QLineF(*start, *end))
        paint_head(painter, start, end, accent, 11)
