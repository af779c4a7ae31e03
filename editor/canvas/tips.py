"""What the canvas says about things: in tooltips, and to screen readers."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

from editor.canvas.gestures.gesture import REACH
from editor.canvas.handles import handle_at
from editor.canvas.painting.badges import anchor_of, problem_point
from editor.canvas.scene.describing import details_of, summary_of
from editor.canvas.scene.hits import hit_at, spot
from editor.canvas.view import CanvasView
from model.geometry.shapes import Point
from model.wording import abridged

_HANDLES = {
    "connect": "Drag to draw an arrow, or click to make the next state.",
    "source": "Drag to another state.",
    "target": "Drag to another state. Hold Shift to fork into several regions.",
    "waypoint": "Drag to bend, or double-click to remove.",
    "resize": "",
}
_BADGE = 9


def tip_at(view: CanvasView, hovered: str, position: QPoint) -> str:
    """An element's marks first, then all that its card or label may have no room for."""
    point = view.to_canvas(position)
    key, part = hit_at(view.scene, point, REACH / view.camera.zoom)
    if badged := _badged_at(view, point):
        key = badged
    elif handle := handle_at(view, hovered, point):
        return _HANDLES[handle.kind]
    elif part == "start":
        return "Starts here. Drag the dot to another state to change that."
    elif part in ("nothing", "body"):
        return ""
    marks = list(dict.fromkeys(mark.text for mark in view.marks_of(key) if mark.text))
    details = details_of(view.document.chart, key) if not view.look().wordy or _hides_words(view, key) else ""
    return "\n\n".join(filter(None, [*abridged(marks, 6), details]))


def _hides_words(view: CanvasView, key: str) -> bool:
    card, route = view.scene.drawing.cards.get(key), view.scene.drawing.routes.get(key)
    rows = card.rows if card else route.pill.rows if route else ()
    element = view.document.chart.find(key)
    if (element and element.note) or (card and (not card.title or card.title.endswith("…"))):
        return True
    return any(row.kind == "more" or row.text.endswith("…") for row in rows)


def _badged_at(view: CanvasView, point: Point) -> str:
    near = spot(point, _BADGE)
    for key in view.scene.footprints.touching(near):
        if (
            view.marks_of(key)
            and (rect := anchor_of(view.scene, key))
            and near.holds(spot(problem_point(rect)))
        ):
            return key
    return ""


def announce(view: CanvasView, words: str) -> None:
    if words and QAccessible.isActive() and view.hasFocus():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(view, words))


def describe_selection(view: CanvasView) -> None:
    chosen = view.chosen
    words = (
        summary_of(view.document.chart, chosen[0])
        if len(chosen) == 1
        else f"{len(chosen) or 'Nothing'} selected"
    )
    if words != view.accessibleDescription():
        view.setAccessibleDescription(words)
        announce(view, words)
