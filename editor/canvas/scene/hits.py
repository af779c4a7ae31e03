"""What lies under the pointer, and what lies next to an element."""

from collections.abc import Collection
from math import dist
from typing import Literal, NamedTuple

from editor.canvas.scene.scene import Scene
from model.edits.states import can_hold
from model.geometry.cards import INITIAL_ROOM, TITLE_HEIGHT
from model.geometry.shapes import Point, Rect

Part = Literal["nothing", "card", "body", "fold", "start", "label", "tag", "line"]


class Hit(NamedTuple):
    id: str
    part: Part
    """`body` is the open area of a parent, `card` any other part of a box, and `fold` its chevron."""


NOTHING = Hit("", "nothing")


def spot(point: Point, reach: float = 0) -> Rect:
    return Rect(*point, *point).grown(reach)


def fold_rect(rect: Rect) -> Rect:
    return Rect(rect.right - 28, rect.top + 4, rect.right - 4, rect.top + TITLE_HEIGHT - 4)


def hit_at(scene: Scene, point: Point, reach: float) -> Hit:
    """The frontmost thing at a point. A line or a border counts if it is within `reach`."""
    here, routes = spot(point), scene.drawing.routes
    arrows = sorted(key for key in scene.footprints.touching(spot(point, reach)) if key in routes)
    for key in reversed(arrows):
        if (label := routes[key].label) and label.holds(here):
            return Hit(key, "label")
        if any(tag.holds(here) for _, tag in routes[key].tags):
            return Hit(key, "tag")
    box = box_at(scene, point, reach)
    if box.id and not scene.is_open(box.id):
        return box
    for key in scene.stacked(scene.footprints.touching(spot(point, INITIAL_ROOM))):
        if (mark := scene.start_mark(key)) and dist(mark[0], point) <= 7:
            return Hit(key, "start")
    if lines := [key for key in arrows if routes[key].lines]:
        return Hit(
            min(lines, key=lambda key: min(_gap(each, point) for each in scene.areas_of([key]))), "line"
        )
    return box


def box_at(scene: Scene, point: Point, reach: float) -> Hit:
    """The frontmost state or sticky at a point, whatever arrows cross it."""
    if not (found := scene.stacked(scene.footprints.touching(spot(point)))):
        return NOTHING
    key = found[-1]
    rect = scene.drawing.rects[key]
    if key != scene.root and scene.tree.children(key) and fold_rect(rect).holds(spot(point)):
        return Hit(key, "fold")
    if scene.is_open(key) or key == scene.root:
        inner = rect.grown(-2 * reach)._replace(top=rect.top + scene.drawing.cards[key].height)
        return Hit(key, "body" if inner.holds(spot(point)) else "card")
    return Hit(key, "card")


def parent_at(scene: Scene, point: Point) -> str | None:
    """The open state that something made at this point belongs in."""
    found = reversed(scene.stacked(scene.footprints.touching(spot(point))))
    return next((key for key in found if scene.is_open(key)), scene.root)


def can_take(scene: Scene, key: str) -> bool:
    """Whether something dropped on this box would go inside it, and still be seen."""
    state, box = scene.shown.states.get(key), scene.shown.boxes.get(key)
    return bool(state and can_hold(state) and not scene.is_outside(key) and not (box and box.collapsed))


def enclosed_by(scene: Scene, area: Rect) -> list[str]:
    """What a box selection takes: the cards it touches, and the parents and labels it wholly holds."""
    rects, routes, found = scene.drawing.rects, scene.drawing.routes, []
    for key in sorted(scene.footprints.touching(area)):
        if key in rects:
            if scene.is_movable(key) and (area.holds(rects[key]) or not scene.is_open(key)):
                found.append(key)
        elif all(map(area.holds, [label] if (label := routes[key].label) else scene.areas_of([key]))):
            found.append(key)
    return found


def next_to(scene: Scene, point: Point, direction: Point, besides: Collection[str] = ()) -> str | None:
    """The nearest box whose title lies this way from a point; (0, 0) means any way."""
    best: tuple[float, str | None] = (float("inf"), None)
    for key, rect in scene.drawing.rects.items():
        x, y = title_point(rect)
        dx, dy = x - point[0], y - point[1]
        ahead, aside = dx * direction[0] + dy * direction[1], abs(dx * direction[1] - dy * direction[0])
        cost = ahead + 2 * aside if any(direction) else dist((x, y), point)
        if cost < best[0] and (ahead > 0 or not any(direction)) and key not in besides:
            best = cost, key
    return best[1]


def title_point(rect: Rect) -> Point:
    """Near the corner, so that a large parent is not taken to be where its children are."""
    return rect.left + min(rect.width / 2, 48), rect.top + min(rect.height, TITLE_HEIGHT) / 2


def _gap(rect: Rect, point: Point) -> float:
    x, y = point
    return dist(point, (min(max(x, rect.left), rect.right), min(max(y, rect.top), rect.bottom)))
