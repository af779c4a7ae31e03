"""Plans one line: builds the grid and ports, runs A*, and repairs a path that crosses itself."""

from itertools import combinations
from math import inf
from typing import NamedTuple

from model.geometry.routing.astar import GridPath, Port, Resumable, SearchLimits, find_path, heading_of
from model.geometry.routing.grid import RoutingGrid
from model.geometry.routing.nudging import nudge_line
from model.geometry.routing.obstacle_map import Obstacles, segments_of
from model.geometry.routing.ports import Endpoint
from model.geometry.shapes import Line, Point, Rect, simplify_line


class RoutingOptions(NamedTuple):
    max_steps: int = 30_000
    """The most steps that one search may take."""
    max_segments: int = 220
    """With more segments nearby than this, the search avoids only states, and the line is then nudged."""
    margins: tuple[float, ...] = (88, 400, 4000)
    """The margin of the search window around the ends, for each attempt."""
    least_weight: float = 1
    """Of the search's heuristic. A higher one finds a path much sooner, and a less direct one."""


def plan_path(
    obstacles: Obstacles,
    start: Endpoint | list[Port],
    goal: Endpoint,
    waypoints: Line,
    options: RoutingOptions,
) -> Resumable[GridPath | None]:
    """Finds a path to `goal` from `start`, which is a state or the ports where a fork may branch."""
    waypoints = _uncovered_waypoints(waypoints, obstacles)
    if 0 < len(obstacles.segments) <= options.max_segments and (
        path := (yield from _search(obstacles, start, goal, waypoints, options))
    ):
        return path
    path = yield from _search(obstacles._replace(segments=[], labels=[]), start, goal, waypoints, options)
    if path and obstacles.segments and not waypoints:
        source = start.frame.rect if isinstance(start, Endpoint) else None
        return GridPath(nudge_line(path.line, source, goal.frame.rect, obstacles), path.cost)
    return path


def plan_path_with_label(
    obstacles: Obstacles,
    start: Endpoint,
    goal: Endpoint,
    waypoints: Line,
    options: RoutingOptions,
    label: tuple[float, float],
    max_cost: float,
) -> Resumable[GridPath | None]:
    """A path that has room for a label of this size, and costs less than `max_cost`."""
    obstacles = (
        obstacles._replace(segments=[]) if len(obstacles.segments) > options.max_segments else obstacles
    )
    return _search(
        obstacles, start, goal, _uncovered_waypoints(waypoints, obstacles), options, label, max_cost
    )


def _uncovered_waypoints(waypoints: Line, obstacles: Obstacles) -> Line:
    """The waypoints that no state or decoration covers. The others are ignored while covered."""
    solid = obstacles.boxes + obstacles.decorations
    return tuple(point for point in waypoints if not any(map(Rect(*point, *point).grown(5).overlaps, solid)))


def _search(
    obstacles: Obstacles,
    start: Endpoint | list[Port],
    goal: Endpoint,
    waypoints: Line,
    options: RoutingOptions,
    label: tuple[float, float] | None = None,
    max_cost: float = inf,
) -> Resumable[GridPath | None]:
    required, favoured = [], []
    for axis in (0, 1):
        own = start.tracks(axis) if isinstance(start, Endpoint) else [point[axis] for point, _, _ in start]
        wanted = (*own, *goal.tracks(axis), *(point[axis] for point in waypoints))
        required.append([at for at in wanted if obstacles.window[axis] <= at <= obstacles.window[axis + 2]])
        favoured.append(
            [_midway(start.frame.rect, goal.frame.rect, axis)] if isinstance(start, Endpoint) else []
        )
    grid = RoutingGrid(obstacles, required, favoured, label)
    starts = (
        start.ports(grid.tracks, obstacles.window)
        if isinstance(start, Endpoint)
        else _ports_within(start, obstacles.window)
    )
    goals = goal.ports(grid.tracks, obstacles.window)
    heuristic_weight = 1.5 if len(obstacles.boxes) > 60 else 1.2 if len(obstacles.segments) > 16 else 1.1
    limits = SearchLimits(options.max_steps, max(heuristic_weight, options.least_weight), max_cost)
    self_intersecting: list[GridPath] = []
    # A* does not avoid its own path. If that loops around a waypoint, forbid the arrival and search again.
    while path := (yield from find_path(grid, starts, goals, waypoints, limits)):
        if (intersection := _self_intersection(path.line, waypoints)) is None:
            return path
        self_intersecting.append(path)
        if intersection <= limits.forbidden_arrivals:
            break
        limits = limits._replace(forbidden_arrivals=limits.forbidden_arrivals | intersection)
    if label or not self_intersecting:
        return None
    for path in self_intersecting if waypoints else ():
        if repaired := (yield from _reroute_tail(path, obstacles, goal, waypoints[-1], options)):
            return repaired
    return self_intersecting[0]


def _reroute_tail(
    path: GridPath, obstacles: Obstacles, goal: Endpoint, bend: Point, options: RoutingOptions
) -> Resumable[GridPath | None]:
    """Keeps a path up to its last waypoint, and routes the rest with the first part as an obstacle."""
    end = max(n for n, segment in enumerate(segments_of(path.line)) if segment.holds(Rect(*bend, *bend)))
    head = simplify_line((*path.line[: end + 1], bend))
    *earlier, last = segments_of(head)
    solid = [*(each.grown(5) for each in earlier), last]
    ports = [(bend, heading, 0.0) for heading in range(4) if heading != heading_of(*head[-2:]) ^ 2]
    tail = yield from _search(
        obstacles._replace(decorations=obstacles.decorations + solid), ports, goal, (), options
    )
    line = simplify_line((*head, *tail.line)) if tail else ()
    return GridPath(line, path.cost) if line and _self_intersection(line, ()) is None else None


def _self_intersection(line: Line, waypoints: Line) -> frozenset[tuple[int, int]] | None:
    """None unless the line meets itself. Otherwise the loop's first waypoint, if any, and its heading."""
    segments = [segment.grown(2) for segment in segments_of(line)]
    for start, end in combinations(range(len(segments)), 2):
        if end > start + 2 and segments[start].overlaps(segments[end]):
            reached = [
                (number, heading_of(*line[index : index + 2]))
                for index in range(start, end + 1)
                for number, point in enumerate(waypoints)
                if segments[index].holds(Rect(*point, *point))
            ]
            return frozenset(reached[:1])
    return None


def _ports_within(ports: list[Port], window: Rect) -> list[Port]:
    return [port for port in ports if window.holds(Rect(*port[0], *port[0]))]


def _midway(a: Rect, b: Rect, axis: int) -> float:
    """The middle of the gap between two rectangles, or of the part where they face each other."""
    return round((min(a[axis + 2], b[axis + 2]) + max(a[axis], b[axis])) / 2)
