"""The canvas's tooltips and screen reader announcements."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

from editor.canvas.gestures.gesture import HIT_TOLERANCE
from editor.canvas.handles import handle_at
from editor.canvas.painting.badges import anchor_of, problem_point
from editor.canvas.scene.descriptions import details_of, summary_of
from editor.canvas.scene.hit_testing import hit_test, point_rect
from editor.canvas.view import CanvasView
from model.geometry.shapes import Point
from model.wording import abridged

_HANDLE_TOOLTIPS = {
    "connect": "Drag to draw an arrow, or click to make the next state.",
    "source": "Drag to another state.",
    "target": "Drag to another state. Hold Shift to fork into several regions.",
    "waypoint": "Drag to bend, or double-click to remove.",
    "resize": "",
}
_BADGE_RADIUS = 9


def tooltip_at(view: CanvasView, hovered: str, position: QPoint) -> str:
    """The tooltip for a position: the element's marks, then its full text if any of that is hidden."""
    point = view.to_canvas(position)
    key, part = hit_test(view.scene, point, HIT_TOLERANCE / view.camera.zoom, view.camera.zoom)
    if badge_owner := _badge_owner_at(view, point):
        key = badge_owner
    elif handle := handle_at(view, hovered, point):
        return _HANDLE_TOOLTIPS[handle.kind]
    elif part == "start":
        return "Starts here. Drag the dot to another state to change that."
    elif part in ("nothing", "body"):
        return ""
    elif view.scene.is_jump(key):
        return "A jump in the scene. Click to go to its line."
    marks = list(dict.fromkeys(mark.text for mark in view.marks_of(key) if mark.text))
    details = (
        details_of(view.document.chart, key)
        if not view.paint_context().shows_text or _is_truncated(view, key)
        else ""
    )
    return "\n\n".join(filter(None, [*abridged(marks, 6), details]))


def _is_truncated(view: CanvasView, key: str) -> bool:
    card, route = view.scene.drawing.cards.get(key), view.scene.drawing.routes.get(key)
    rows = card.rows if card else route.pill.rows if route else ()
    element = view.document.chart.find(key)
    if (element and element.note) or (card and (not card.title or card.title.endswith("…"))):
        return True
    return any(row.is_cut_short for row in rows)


def _badge_owner_at(view: CanvasView, point: Point) -> str:
    near = point_rect(point, _BADGE_RADIUS)
    for key in view.scene.footprints.touching(near):
        if (
            view.marks_of(key)
            and (rect := anchor_of(view.scene, key))
            and near.holds(point_rect(problem_point(rect)))
        ):
            return key
    return ""


def announce(view: CanvasView, text: str) -> None:
    if text and QAccessible.isActive() and view.hasFocus():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(view, text))


def describe_selection(view: CanvasView) -> None:
    selected_ids = view.selected_ids
    text = (
        summary_of(view.document.chart, selected_ids[0])
        if len(selected_ids) == 1
        else f"{len(selected_ids) or 'Nothing'} selected"
    )
    if text != view.accessibleDescription():
        view.setAccessibleDescription(text)
        announce(view, text)
