"""How far a name or a trigger may spread when it is enlarged for a low zoom.

Each may take half of the gap to its neighbours. So captions never overlap, and each is worked out alone,
which lets the canvas paint in tiles.
"""

from collections.abc import Iterable, Iterator

from editor.canvas.scene.detail_levels import OVERVIEW_ZOOM
from editor.canvas.scene.scene import OVERHANG, Scene
from model.geometry.cards import TITLE_HEIGHT
from model.geometry.shapes import Rect

REACH = OVERHANG - 2, OVERHANG / 2 - 2
"""How far a caption may spread sideways, and up or down, with room left for its outline."""
_DISTRICT_SIZE = 160, 28
"""In screen pixels, the most that a name in the middle of a parent covers."""
_MAX_NEIGHBOURS = 400


def name_area(scene: Scene, key: str) -> Rect:
    """The part of a box that belongs to its name: all of it, or a parent's header."""
    rect = scene.drawing.rects[key]
    if not scene.is_expanded(key):
        return rect
    card = scene.drawing.cards[key]
    return rect._replace(bottom=rect.top + (card.height if card.rows or card.labels else TITLE_HEIGHT))


def district_area(rect: Rect, zoom: float) -> Rect:
    """The middle of a parent, where its name goes once its children are too small for theirs."""
    width, height = _DISTRICT_SIZE
    return Rect.centred(rect.centre, min(width / zoom, rect.width), min(height / zoom, rect.height))


def space_around(scene: Scene, area: Rect, among_labels: bool) -> Rect:
    """The space for the caption of a name's area or a label. Labels count only if they are shown too."""
    x, y = REACH
    space = [area.left - x, area.top - y, area.right + x, area.bottom + y]
    for other in _areas_of(scene, scene.footprints.near(_neighbourhood(area)), among_labels):
        gaps = [max(other[axis] - area[axis + 2], area[axis] - other[axis + 2]) for axis in (0, 1)]
        axis = int(gaps[1] / y > gaps[0] / x)
        if gaps[axis] >= 0 and other[axis] >= area[axis + 2]:
            space[axis + 2] = min(space[axis + 2], area[axis + 2] + gaps[axis] / 2)
        elif gaps[axis] >= 0:
            space[axis] = max(space[axis], area[axis] - gaps[axis] / 2)
    return Rect(*space)


def captions_near(scene: Scene, changed: Iterable[Rect], zoom: float) -> list[Rect]:
    """The areas whose captions may gain or lose space through a change in these. Lines take no space."""
    areas: set[Rect] = set()
    for rect in {each for each in changed if each.width and each.height}:
        near = scene.footprints.near_up_to(around := _neighbourhood(rect), _MAX_NEIGHBOURS)
        if near is None:
            areas.add(_neighbourhood(around).grown(4 * OVERHANG))
        else:
            areas.update(filter(around.overlaps, _areas_of(scene, near, among_labels=True)))
            parents = filter(scene.is_expanded, near) if zoom < OVERVIEW_ZOOM else ()
            areas.update(district_area(scene.drawing.rects[key], zoom) for key in parents)
    return list(areas)


def _neighbourhood(area: Rect) -> Rect:
    x, y = REACH
    return Rect(area.left - 2 * x, area.top - 2 * y, area.right + 2 * x, area.bottom + 2 * y)


def _areas_of(scene: Scene, ids: Iterable[str], among_labels: bool) -> Iterator[Rect]:
    drawing = scene.drawing
    for key in ids:
        if key in drawing.rects:
            yield name_area(scene, key)
        elif among_labels and not drawing.is_in_card(key):
            route = drawing.routes[key]
            yield from filter(None, (route.label, *(rect for _, rect in route.tags)))
