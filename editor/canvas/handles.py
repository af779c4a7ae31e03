"""Places, hit-tests and paints the handles of selected and hovered elements. Their size ignores zoom."""

from math import dist
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from editor.canvas.painting.styles import brush, pen
from editor.canvas.painting.symbols import paint_symbol
from editor.canvas.scene.detail_levels import OVERVIEW_ZOOM
from editor.canvas.scene.scene import Scene
from editor.canvas.view import CanvasView
from editor.core.theme import theme
from model.chart import HISTORY_KINDS
from model.geometry.shapes import Point, Rect

CONNECT_OFFSET = 14
"""Screen pixels from a state's side to its handle for drawing transitions."""
SIDES: tuple[Point, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))
_CORNERS: tuple[Point, ...] = ((1, 1), (-1, 1), (1, -1), (-1, -1))
_HIT_RADIUS = 7
_BORDER_TOLERANCE = 3


class Handle(NamedTuple):
    kind: Literal["connect", "resize", "source", "target", "waypoint"]
    id: str
    at: Point
    side: Point = (0, 0)
    number: int = 0
    """The index of the waypoint, or of the fork's target."""


def point_on(rect: Rect, side: Point) -> Point:
    return rect.centre[0] + side[0] * rect.width / 2, rect.centre[1] + side[1] * rect.height / 2


def waypoints_of(scene: Scene, key: str) -> list[Point]:
    """A transition's manual waypoints, in canvas coordinates."""
    bend = scene.shown.bends.get(key)
    if not bend or bend.automatic or not bend.points:
        return []
    left, top = scene.drawing.origin_of(key)
    return [(left + x, top + y) for x, y in bend.points]


def handles_of(view: CanvasView, hovered: str) -> list[Handle]:
    """The visible handles, in hit-testing order."""
    scene, handles = view.scene, []
    if view.camera.zoom < OVERVIEW_ZOOM:
        return []
    only = view.document.selection[0] if len(view.document.selection) == 1 else ""
    if only in scene.drawing.routes:
        handles += _transition_handles(scene, only)
    elif (
        _is_resizable(scene, only) and scene.drawing.rects[only].height * view.camera.zoom > 2.5 * _HIT_RADIUS
    ):
        handles += [
            Handle("resize", only, point_on(scene.drawing.rects[only], side), side) for side in _CORNERS
        ]
    for key in dict.fromkeys((hovered, only)):
        if key in scene.drawing.cards and scene.shown.states[key].kind != "final":
            around = scene.drawing.rects[key].grown(CONNECT_OFFSET / view.camera.zoom)
            sides = (side for side in SIDES if side != (-1, 0) or not _marker_hides_left_handle(scene, key))
            handles += [Handle("connect", key, point_on(around, side), side) for side in sides]
    return handles


def _marker_hides_left_handle(scene: Scene, key: str) -> bool:
    mark = scene.initial_marker(key)
    return bool(mark and abs(mark[0][1] - scene.drawing.rects[key].centre[1]) < 16)


def _transition_handles(scene: Scene, key: str) -> list[Handle]:
    route = scene.drawing.routes[key]
    if not route.lines:
        return []
    count = len(scene.shown.transitions[key].targets)
    return [
        *(Handle("target", key, line[-1], number=n) for n, line in enumerate(route.lines[-count:])),
        Handle("source", key, route.lines[0][0]),
        *(Handle("waypoint", key, point, number=n) for n, point in enumerate(waypoints_of(scene, key))),
    ]


def _is_resizable(scene: Scene, key: str) -> bool:
    state, box = scene.shown.states.get(key), scene.shown.boxes.get(key)
    fixed = state is not None and state.kind in (*HISTORY_KINDS, "decision")
    return scene.is_movable(key) and not fixed and not (box and box.collapsed)


def handle_at(view: CanvasView, hovered: str, point: Point) -> Handle | None:
    """The handle at a point. The whole border of a selected box also counts as a resize handle."""
    zoom, handles = view.camera.zoom, handles_of(view, hovered)
    for handle in handles:
        if dist(handle.at, point) * zoom <= _HIT_RADIUS + (handle.kind == "connect"):
            return handle
    if handles and handles[0].kind == "resize":
        rect, (x, y) = view.scene.drawing.rects[handles[0].id], point
        for side in SIDES:
            edge = point_on(rect, side)
            along = rect.top < y < rect.bottom if side[0] else rect.left < x < rect.right
            if along and abs(x - edge[0] if side[0] else y - edge[1]) * zoom <= _BORDER_TOLERANCE:
                return Handle("resize", handles[0].id, edge, side)
    return None


def resize_cursor(side: Point) -> Qt.CursorShape:
    if 0 in side:
        return Qt.CursorShape.SizeHorCursor if side[0] else Qt.CursorShape.SizeVerCursor
    return Qt.CursorShape.SizeFDiagCursor if side[0] == side[1] else Qt.CursorShape.SizeBDiagCursor


def paint_handles(painter: QPainter, view: CanvasView, hovered: str, active: Handle | None) -> None:
    colours = theme().colours
    for handle in reversed(handles_of(view, hovered)):
        at = view.to_screen(handle.at)
        painter.setPen(pen(colours.accent, 1.5))
        painter.setBrush(brush(colours.card))
        if handle.kind == "resize":
            painter.drawRoundedRect(QRectF(at - QPointF(3.5, 3.5), at + QPointF(3.5, 3.5)), 1.5, 1.5)
        elif handle.kind != "connect":
            painter.setBrush(brush(colours.accent if handle == active else colours.card))
            painter.drawEllipse(at, 4.5, 4.5)
        else:
            radius = 8 if handle == active else 6.5
            painter.setPen(pen(colours.accent, 1, opacity=0.6))
            painter.setBrush(brush(colours.accent if handle == active else colours.card))
            painter.drawEllipse(at, radius, radius)
            paint_symbol(
                painter, "plus", colours.on_accent if handle == active else colours.accent, at.x(), at.y()
            )
