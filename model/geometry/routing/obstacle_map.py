"""A spatial map of the states and routed transitions that a new route must avoid."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from model.geometry.cards import TITLE_HEIGHT
from model.geometry.frames import FrameTable
from model.geometry.routes import Route
from model.geometry.routing.requests import RouteRequest
from model.geometry.shapes import Line, Rect
from model.geometry.spatial_index import SpatialIndex

QUERY_MARGIN = 16
"""How far outside a route's window an obstacle can still affect it."""


class RouteFootprint(NamedTuple):
    """The space that a routed transition occupies. Segments are rectangles with no thickness."""

    request: RouteRequest
    segments: list[Rect]
    labels: list[Rect]


class Obstacles(NamedTuple):
    window: Rect
    """The area that the route must stay in."""
    boxes: list[Rect]
    """The states and stickies that the route must go around, including its own ends."""
    decorations: list[Rect]
    """Headings and initial markers. They are impassable too, but need no clearance."""
    borders: list[Rect]
    """The sides of the states that the route runs inside, and the rules under their titles."""
    segments: list[Rect]
    labels: list[Rect]


def segments_of(line: Line) -> list[Rect]:
    return [Rect(*a, *b) if a < b else Rect(*b, *a) for a, b in pairwise(line)]


class ObstacleMap:
    """Indexes each route under every state that it runs inside, so a query sees only its own levels."""

    def __init__(self, frames: FrameTable) -> None:
        self.frames = frames
        self.footprints: dict[str, RouteFootprint] = {}
        self.pairs: defaultdict[frozenset[str | None], dict[str, RouteRequest]] = defaultdict(dict)
        """The transitions between each two states, routed or not."""
        self._index_by_level: defaultdict[str | None, SpatialIndex] = defaultdict(SpatialIndex)

    def put(self, request: RouteRequest, route: Route) -> None:
        segments = [segment for line in route.lines for segment in segments_of(line)]
        labels = [rect for rect in (route.label, *(rect for _, rect in route.tags)) if rect]
        self.footprints[request.id] = RouteFootprint(request, segments, labels)
        bounds = Rect.holding(segments + labels)
        for level in request.levels:
            self._index_by_level[level].put(request.id, bounds)

    def remove(self, transition_id: str) -> RouteFootprint | None:
        footprint = self.footprints.pop(transition_id, None)
        for level in footprint.request.levels if footprint else ():
            self._index_by_level[level].remove(transition_id)
        return footprint

    def footprints_in(self, request: RouteRequest, areas: Sequence[Rect]) -> list[RouteFootprint]:
        """The footprints that share a level with the request and may touch one of the areas."""
        found = _touching((self._index_by_level[level] for level in request.levels), areas)
        return [self.footprints[key] for key in sorted(found)]

    def boxes_in(self, request: RouteRequest, area: Rect) -> list[Rect]:
        return self.states_near(request, area, (area,)).boxes

    def states_near(self, request: RouteRequest, window: Rect, areas: Sequence[Rect]) -> Obstacles:
        """The obstacles in some areas of a window, leaving out other transitions."""
        obstacles = Obstacles(window, [], [], [], [], [])
        for level in request.levels:
            self._add_level(obstacles, request, level, areas)
        levels, reach = list(filter(None, request.levels)), window.grown(QUERY_MARGIN)
        obstacles.borders.extend(_within(reach, (side for each in levels for side in self._borders_of(each))))
        obstacles.decorations.extend(_within(reach, (self.frames.frames[each].heading for each in levels)))
        return obstacles

    def obstacles_near(self, request: RouteRequest, window: Rect, *areas: Rect) -> Obstacles:
        """The states and earlier transitions in a window, or just in some areas of it."""
        areas = tuple(area.grown(QUERY_MARGIN) for area in areas or (window,))
        obstacles, reach = self.states_near(request, window, areas), window.grown(QUERY_MARGIN)
        earlier = [x for x in self.footprints_in(request, areas) if x.request.sort_key < request.sort_key]
        obstacles.segments.extend(_within(reach, chain.from_iterable(each.segments for each in earlier)))
        obstacles.labels.extend(_within(reach, chain.from_iterable(each.labels for each in earlier)))
        return obstacles

    def _add_level(
        self, obstacles: Obstacles, request: RouteRequest, level: str | None, areas: Sequence[Rect]
    ) -> None:
        ends = [end.rect for end in (request.source, *request.targets) if end and end.parent == level]
        for key in sorted(_touching([self.frames.children_index[level]], areas)):
            frame = self.frames.frames[key]
            if frame.initial:
                obstacles.decorations.append(frame.initial_marker)
            # A state that lies over one of the ends, as in the middle of a drag, cannot be avoided.
            if key not in request.levels and (
                key in request.end_ids or not any(map(frame.rect.overlaps, ends))
            ):
                obstacles.boxes.append(frame.rect)

    def _borders_of(self, state: str) -> list[Rect]:
        left, top, right, bottom = self.frames.rects[state]
        rule = Rect(left, top + TITLE_HEIGHT, right, top + TITLE_HEIGHT)
        return [rule, *segments_of(((left, top), (right, top), (right, bottom), (left, bottom), (left, top)))]


def _touching(indexes: Iterable[SpatialIndex], areas: Sequence[Rect]) -> set[str]:
    """The keys that touch any of the areas. One search of the whole is quicker than one for each area."""
    if len(areas) == 1:
        return {key for index in indexes for key in index.touching(areas[0])}
    whole, found = Rect.holding(areas), set()
    near = {key: index[key] for index in indexes for key in index.touching(whole)}
    for key, (x0, y0, x1, y1) in near.items():
        for left, top, right, bottom in areas:
            if x0 <= right and left <= x1 and y0 <= bottom and top <= y1:
                found.add(key)
                break
    return found


def _within(area: Rect, rects: Iterable[Rect]) -> list[Rect]:
    left, top, right, bottom = area
    return [r for r in rects if r[0] <= right and left <= r[2] and r[1] <= bottom and top <= r[3]]
