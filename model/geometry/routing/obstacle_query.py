"""Queries the obstacle map for one transition, and records the area on which its route depends."""

from math import inf

from model.geometry.frames import StateFrame
from model.geometry.routing.obstacle_map import ObstacleMap, Obstacles, segments_of
from model.geometry.routing.requests import RouteRequest
from model.geometry.shapes import Line, Rect

_LONG_ROUTE = 500
_MAX_BOXES = 250
_CORRIDOR_WIDTH = 280


class ObstacleQuery:
    """One transition's view of the map. A change outside `dependency_area` cannot alter its route."""

    def __init__(self, request: RouteRequest, obstacle_map: ObstacleMap) -> None:
        self.request, self.obstacle_map = request, obstacle_map
        level = request.levels[0]
        self.container = obstacle_map.frames.frames[level] if level else None
        """The state that the whole transition is inside. It may also be one of the ends."""
        ends = [end.rect for end in (request.source, *request.targets) if end and end != self.container]
        self.dependency_area = self._core_area = Rect.holding(
            [*ends, *(Rect(*point, *point) for point in request.waypoints)]
        )

    def in_areas(self, *areas: Rect) -> Obstacles:
        return self._query(Rect.holding(areas), *areas)

    def states_in(self, *areas: Rect) -> Obstacles:
        """Like `in_areas`, but leaves out other transitions, which along a long line are many."""
        window = Rect.holding(areas)
        self.dependency_area = Rect.holding((self.dependency_area, window))
        return self.obstacle_map.states_near(self.request, window, areas)

    def along_line(self, line: Line) -> Obstacles:
        """The obstacles that a label anywhere on the line could touch."""
        x, y = self.request.pill.width / 2, self.request.pill.height / 2
        return self.in_areas(*(Rect(x0 - x, y0 - y, x1 + x, y1 + y) for x0, y0, x1, y1 in segments_of(line)))

    def between_ends(self, source: Rect, target: StateFrame, margin: float) -> Obstacles:
        """The obstacles within a margin of the transition's ends and waypoints, inside its container."""
        window = self._window(margin, source, target.rect)
        if self.request.waypoints or min(window.width, window.height) < 4 * _CORRIDOR_WIDTH:
            return self._query(window)
        if (
            sum(
                len(self.obstacle_map.frames.children_index[level].touching(window))
                for level in self.request.levels
            )
            < _MAX_BOXES
        ):
            return self._query(window)
        # There are too many states to search among, so keep to an L-shaped corridor.
        breadth = _CORRIDOR_WIDTH + margin / 4
        row = Rect(window.left, source.top - breadth, window.right, source.bottom + breadth)
        column = Rect(target.rect.left - breadth, window.top, target.rect.right + breadth, window.bottom)
        obstacles = self._query(window, row, column)
        for left, right in ((window.left - 1, column.left), (column.right, window.right + 1)):
            for top, bottom in ((window.top - 1, row.top), (row.bottom, window.bottom + 1)):
                if left < right and top < bottom:
                    obstacles.decorations.append(Rect(left, top, right, bottom))
        return obstacles

    def _query(self, window: Rect, *areas: Rect) -> Obstacles:
        self.dependency_area = Rect.holding((self.dependency_area, window))
        return self.obstacle_map.obstacles_near(self.request, window, *areas)

    def _window(self, margin: float, *ends: Rect) -> Rect:
        core = self._core_area
        window = core.grown(margin)
        for box in (
            self.obstacle_map.boxes_in(self.request, core) if core.width + core.height > _LONG_ROUTE else ()
        ):
            # Widen the window so that the route can go around a state that spans all of it.
            if box not in ends and box.top <= window.top and window.bottom <= box.bottom:
                window = Rect.holding((window, core._replace(top=box.top, bottom=box.bottom).grown(margin)))
            elif box not in ends and box.left <= window.left and window.right <= box.right:
                window = Rect.holding((window, core._replace(left=box.left, right=box.right).grown(margin)))
        if self.container is None:
            return window
        if self.request.levels[0] in self.request.end_ids:
            window = Rect.holding((core, _extend_to_nearest_side(window, self.container.rect)))
        limit = Rect.holding((self.container.rect, core))
        return Rect(*map(max, window[:2], limit[:2]), *map(min, window[2:], limit[2:]))


def _extend_to_nearest_side(window: Rect, outer: Rect) -> Rect:
    """Stretches a window to the nearest side of the state around it, other than the top."""
    gaps = {0: window.left - outer.left, 2: outer.right - window.right, 3: outer.bottom - window.bottom}
    reach = max(min(gaps.values()), 200)
    return Rect(*(outer[side] if gaps.get(side, inf) <= reach else window[side] for side in range(4)))
