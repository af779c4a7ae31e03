"""Gestures that bend a transition's line and slide its label."""

from PySide6.QtCore import Qt

from editor.canvas.gestures.gesture import Gesture, Modifier
from editor.canvas.handles import waypoints_of
from editor.canvas.scene.snapping import snap_to_grid
from editor.canvas.view import CanvasView
from model.edits.transitions import adjust
from model.geometry.shapes import Point, fraction_at, point_at


class BendGesture(Gesture):
    cursor = Qt.CursorShape.SizeAllCursor

    def __init__(self, view: CanvasView, key: str, start: Point, waypoint: int | None = None) -> None:
        """Moves a waypoint, or adds one where the line was grabbed."""
        super().__init__(view)
        self._key, self._result = key, self.chart
        self._origin, self._points = self.scene.drawing.origin_of(key), waypoints_of(self.scene, key)
        if waypoint is None:
            line = self.scene.drawing.routes[key].lines[0]
            waypoint = sum(fraction_at(line, each) < fraction_at(line, start) for each in self._points)
            self._points.insert(waypoint, start)
        self._waypoint = waypoint

    def move(self, point: Point, modifiers: Modifier) -> None:
        snap_off = modifiers & Modifier.ControlModifier
        self._points[self._waypoint] = point if snap_off else (snap_to_grid(point[0]), snap_to_grid(point[1]))
        points = tuple(
            (round(x - self._origin[0], 1), round(y - self._origin[1], 1)) for x, y in self._points
        )
        self._result = adjust(self.chart, self._key, points=points, automatic=False)
        self.view.preview(self._result)

    def drop(self) -> None:
        self.view.apply_edit("Bend Arrow", lambda _: self._result)


class SlideLabelGesture(Gesture):
    cursor = Qt.CursorShape.ClosedHandCursor

    def __init__(self, view: CanvasView, key: str, start: Point) -> None:
        super().__init__(view)
        route = self.scene.drawing.routes[key]
        self._key, self._line, self._result = key, route.lines[0], self.chart
        x, y = point_at(self._line, fraction_at(self._line, route.label.centre if route.label else start))
        self._grab_offset = x - start[0], y - start[1]

    def move(self, point: Point, modifiers: Modifier) -> None:
        along = fraction_at(self._line, (point[0] + self._grab_offset[0], point[1] + self._grab_offset[1]))
        self._result = adjust(self.chart, self._key, label=round(along, 3))
        self.view.preview(self._result)

    def drop(self) -> None:
        self.view.apply_edit("Slide Label", lambda _: self._result)
