"""The gesture that picks a state by mouse or keyboard: a source, target, parent or initial state."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter

from editor.canvas.gestures.gesture import Gesture, Modifier
from editor.canvas.painting.cards import paint_outline
from editor.canvas.painting.styles import brush, pen
from editor.canvas.painting.transitions import paint_arrowhead
from editor.canvas.scene.hit_testing import box_at, nearest_in_direction, point_rect, title_point
from editor.canvas.view import CanvasView
from editor.core.theme import theme
from model.geometry.shapes import Point, Rect


class PickStateGesture(Gesture):
    cursor = Qt.CursorShape.CrossCursor

    def __init__(
        self,
        view: CanvasView,
        start: Point,
        on_state: Callable[[str], object],
        on_background_drop: Callable[[Point], object] | None = None,
        source: str = "",
        hint: str = "",
    ) -> None:
        """With `on_background_drop`, the open area of `source` and its ancestors counts as background."""
        super().__init__(view)
        self._start, self._end, self._on_state, self._on_background_drop = (
            start,
            start,
            on_state,
            on_background_drop,
        )
        self._background_states = (
            {source, *self.chart.tree.ancestors(source)} if source and on_background_drop else set()
        )
        self._target = source or None
        self._prompt = self.hint = hint

    def move(self, point: Point, modifiers: Modifier) -> None:
        key, part = box_at(self.scene, point, self.tolerance)
        on_background = part == "body" and key in self._background_states
        self._end, self._target = point, key if key in self.chart.states and not on_background else None
        self.hint = self._prompt or ("Let go to make the next state" if self._makes_state else "")

    def step(self, direction: Point) -> None:
        """Moves the pick to the nearest state in a direction."""
        if key := nearest_in_direction(
            self.scene, self._end, direction, {self._target or "", *self.chart.stickies}
        ):
            rect = self.scene.drawing.rects[key]
            self._target, self._end = key, title_point(rect)
            self.view.bring_into_view(rect)

    @property
    def _makes_state(self) -> bool:
        return self._target is None and self._on_background_drop is not None

    def drop(self) -> None:
        if self._target:
            self._on_state(self._target)
        elif self._on_background_drop:
            self._on_background_drop(self._end)

    def _tip(self) -> Point:
        """The point where the line to the pointer meets the picked box."""
        rect = self.scene.drawing.rects.get(self._target or "") or self._next_card()
        if not (self._target or self._makes_state) or rect.holds(point_rect(self._start)):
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
        paint_arrowhead(painter, start, end, accent, 11)
