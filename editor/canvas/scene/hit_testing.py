"""Hit testing and other spatial queries on a scene."""

from collections.abc import Collection
from math import dist
from typing import Literal, NamedTuple

from editor.canvas.scene.detail_levels import MIN_CARD_LABEL_ZOOM, MIN_TEXT_ZOOM
from editor.canvas.scene.scene import Scene
from model.edits.states import can_hold
from model.geometry.cards import INITIAL_ROOM, TITLE_HEIGHT
from model.geometry.shapes import Point, Rect

HitPart = Literal["nothing", "card", "body", "fold", "start", "label", "tag", "line"]


class HitResult(NamedTuple):
    id: str
    part: HitPart
    """`body` is the open area of a parent, `card` any other part of a box, and `fold` its chevron."""


NOTHING = HitResult("", "nothing")


def point_rect(point: Point, tolerance: float = 0) -> Rect:
    return Rect(*point, *point).grown(tolerance)


def chevron_rect(rect: Rect) -> Rect:
    return Rect(rect.right - 28, rect.top + 4, rect.right - 4, rect.top + TITLE_HEIGHT - 4)


def hit_test(scene: Scene, point: Point, tolerance: float, zoom: float) -> HitResult:
    """The frontmost thing that shows at a point. A line or a border counts if it is within `tolerance`."""
    here, routes = point_rect(point), scene.drawing.routes
    transitions = sorted(
        key for key in scene.footprints.touching(point_rect(point, tolerance)) if key in routes
    )
    if zoom < MIN_CARD_LABEL_ZOOM:
        transitions = [key for key in transitions if not scene.drawing.is_in_card(key)]
    for key in reversed(transitions):
        if (label := routes[key].label) and label.holds(here):
            return HitResult(key, "label")
        if any(tag.holds(here) for _, tag in routes[key].tags):
            return HitResult(key, "tag")
    box = box_at(scene, point, tolerance)
    if box.part == "fold" and zoom < MIN_TEXT_ZOOM:
        box = HitResult(box.id, "card")
    if box.id and not scene.is_expanded(box.id):
        return box
    for key in scene.in_z_order(scene.footprints.touching(point_rect(point, INITIAL_ROOM))):
        if (mark := scene.initial_marker(key)) and dist(mark[0], point) <= 7:
            return HitResult(key, "start")
    if lines := [key for key in transitions if routes[key].lines]:
        return HitResult(
            min(lines, key=lambda key: min(_distance_to(each, point) for each in scene.areas_of([key]))),
            "line",
        )
    return box


def box_at(scene: Scene, point: Point, tolerance: float) -> HitResult:
    """The frontmost state or sticky at a point, whatever transitions cross it."""
    if not (found := scene.in_z_order(scene.footprints.touching(point_rect(point)))):
        return NOTHING
    key = found[-1]
    rect = scene.drawing.rects[key]
    if scene.is_foldable(key) and chevron_rect(rect).holds(point_rect(point)):
        return HitResult(key, "fold")
    if scene.is_expanded(key) or key == scene.root:
        inner = rect.grown(-2 * tolerance)._replace(top=rect.top + scene.drawing.cards[key].height)
        return HitResult(key, "body" if inner.holds(point_rect(point)) else "card")
    return HitResult(key, "card")


def parent_at(scene: Scene, point: Point) -> str | None:
    """The expanded state that would be the parent of an element created at a point."""
    found = reversed(scene.in_z_order(scene.footprints.touching(point_rect(point))))
    return next((key for key in found if scene.is_expanded(key)), scene.root)


def accepts_drop(scene: Scene, key: str) -> bool:
    """Whether something dropped on this box would go inside it, and still be seen."""
    state, box = scene.shown.states.get(key), scene.shown.boxes.get(key)
    return bool(state and can_hold(state) and not scene.is_outside(key) and not (box and box.collapsed))


def enclosed_by(scene: Scene, area: Rect) -> list[str]:
    """What a rubber band selects: the cards that it touches, and the parents and labels that it contains."""
    rects, routes, found = scene.drawing.rects, scene.drawing.routes, []
    for key in sorted(scene.footprints.touching(area)):
        if key in rects:
            if scene.is_movable(key) and (area.holds(rects[key]) or not scene.is_expanded(key)):
                found.append(key)
        elif scene.is_jump(key):
            continue
        elif all(map(area.holds, [label] if (label := routes[key].label) else scene.areas_of([key]))):
            found.append(key)
    return found


def nearest_in_direction(
    scene: Scene, point: Point, direction: Point, excluded: Collection[str] = ()
) -> str | None:
    """The nearest box whose title lies this way from a point; (0, 0) means any way."""
    best: tuple[float, str | None] = (float("inf"), None)
    for key, rect in scene.drawing.rects.items():
        x, y = title_point(rect)
        dx, dy = x - point[0], y - point[1]
        forward, sideways = dx * direction[0] + dy * direction[1], abs(dx * direction[1] - dy * direction[0])
        cost = forward + 2 * sideways if any(direction) else dist((x, y), point)
        if cost < best[0] and (forward > 0 or not any(direction)) and key not in excluded:
            best = cost, key
    return best[1]


def title_point(rect: Rect) -> Point:
    """A box's position for navigation. It is near the corner, to tell a large parent from its children."""
    return rect.left + min(rect.width / 2, 48), rect.top + min(rect.height, TITLE_HEIGHT) / 2


def _distance_to(rect: Rect, point: Point) -> float:
    x, y = point
    return dist(point, (min(max(x, rect.left), rect.right), min(max(y, rect.top), rect.bottom)))
