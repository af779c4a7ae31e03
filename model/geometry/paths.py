"""Sets up the search for one line: its tracks, its ports and how hard to try."""

from itertools import combinations
from math import inf
from typing import NamedTuple

from model.geometry.board import Surroundings, segments_of
from model.geometry.grid import Grid
from model.geometry.nudging import nudged
from model.geometry.ports import End
from model.geometry.search import Effort, Path, Port, Work, find_path, heading_of
from model.geometry.shapes import Line, Point, Rect, straightened


class Care(NamedTuple):
    steps: int = 30_000
    """The most that one search may take."""
    crowd: int = 220
    """Among more segments than this, a line goes around states only, and is then nudged off the arrows."""
    margins: tuple[float, ...] = (88, 400, 4000)
    """How far around its ends a line may go, in each attempt."""


def clear_path(
    near: Surroundings, start: End | list[Port], goal: End, via: Line, care: Care
) -> Work[Path | None]:
    """`start` is a state, or the places where a fork may branch."""
    via = _passable(via, near)
    if 0 < len(near.segments) <= care.crowd and (path := (yield from _search(near, start, goal, via, care))):
        return path
    path = yield from _search(near._replace(segments=[], labels=[]), start, goal, via, care)
    if path and near.segments and not via:
        source = start.frame.rect if isinstance(start, End) else None
        return Path(nudged(path.line, source, goal.frame.rect, near), path.cost)
    return path


def roomy_path(
    near: Surroundings,
    start: End,
    goal: End,
    via: Line,
    care: Care,
    label: tuple[float, float],
    ceiling: float,
) -> Work[Path | None]:
    """A path that has room for a label of this size, and costs less than `ceiling`."""
    near = near._replace(segments=[]) if len(near.segments) > care.crowd else near
    return _search(near, start, goal, _passable(via, near), care, label, ceiling)


def _passable(waypoints: Line, near: Surroundings) -> Line:
    """A bend that a state has been moved over is ignored for as long as it is covered."""
    solid = near.walls + near.signs
    return tuple(point for point in waypoints if not any(map(Rect(*point, *point).grown(5).overlaps, solid)))


def _search(
    near: Surroundings,
    start: End | list[Port],
    goal: End,
    via: Line,
    care: Care,
    label: tuple[float, float] | None = None,
    ceiling: float = inf,
) -> Work[Path | None]:
    needed, favoured = [], []
    for axis in (0, 1):
        own = start.tracks(axis) if isinstance(start, End) else [point[axis] for point, _, _ in start]
        wanted = (*own, *goal.tracks(axis), *(point[axis] for point in via))
        needed.append([at for at in wanted if near.window[axis] <= at <= near.window[axis + 2]])
        favoured.append([_midway(start.frame.rect, goal.frame.rect, axis)] if isinstance(start, End) else [])
    grid = Grid(near, needed, favoured, label)
    starts = start.ports(grid.tracks, near.window) if isinstance(start, End) else _within(start, near.window)
    goals = goal.ports(grid.tracks, near.window)
    greed = 1.5 if len(near.walls) > 60 else 1.2 if len(near.segments) > 16 else 1.1
    effort = Effort(care.steps, greed, ceiling)
    knotted: list[Path] = []
    # The search cannot see its own trail. If that ties a knot round a bend, it comes at the bend another way.
    while path := (yield from find_path(grid, starts, goals, via, effort)):
        if (knot := _knot(path.line, via)) is None:
            return path
        knotted.append(path)
        if knot <= effort.barred:
            break
        effort = effort._replace(barred=effort.barred | knot)
    if label or not knotted:
        return None
    for path in knotted if via else ():
        if untied := (yield from _around_its_trail(path, near, goal, via[-1], care)):
            return untied
    return knotted[0]


def _around_its_trail(
    path: Path, near: Surroundings, goal: End, bend: Point, care: Care
) -> Work[Path | None]:
    """Keeps a path as far as its last bend, and goes on from there without touching that part."""
    end = max(n for n, segment in enumerate(segments_of(path.line)) if segment.holds(Rect(*bend, *bend)))
    head = straightened((*path.line[: end + 1], bend))
    *trail, last = segments_of(head)
    solid = [*(each.grown(5) for each in trail), last]
    ports = [(bend, way, 0.0) for way in range(4) if way != heading_of(*head[-2:]) ^ 2]
    tail = yield from _search(near._replace(signs=near.signs + solid), ports, goal, (), care)
    line = straightened((*head, *tail.line)) if tail else ()
    return Path(line, path.cost) if line and _knot(line, ()) is None else None


def _knot(line: Line, via: Line) -> frozenset[tuple[int, int]] | None:
    """If a line meets itself: the first waypoint in the loop, if any, with the heading that reaches it."""
    segments = [segment.grown(2) for segment in segments_of(line)]
    for start, end in combinations(range(len(segments)), 2):
        if end > start + 2 and segments[start].overlaps(segments[end]):
            reached = [
                (number, heading_of(*line[index : index + 2]))
                for index in range(start, end + 1)
                for number, point in enumerate(via)
                if segments[index].holds(Rect(*point, *point))
            ]
            return frozenset(reached[:1])
    return None


def _within(ports: list[Port], window: Rect) -> list[Port]:
    return [port for port in ports if window.holds(Rect(*port[0], *port[0]))]


def _midway(a: Rect, b: Rect, axis: int) -> float:
    """The middle of the gap between two rectangles, or of the part where they face each other."""
    return round((min(a[axis + 2], b[axis + 2]) + max(a[axis], b[axis])) / 2)
