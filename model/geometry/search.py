"""A* over a grid of tracks, from any of several ports to any of several others."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Generator
from heapq import heapify, heappop, heappush
from math import inf
from typing import Any, NamedTuple, TypeVar

from model.geometry.costs import BEND, LABEL_ON_STATE
from model.geometry.grid import Grid
from model.geometry.shapes import Line, Point, Rect, straightened

RIGHT, DOWN, LEFT, UP = range(4)
"""Headings. The lowest bit is the axis, and `heading ^ 2` is the opposite."""
_LEVEL, _UPRIGHT = (
    [
        [step for step in ((forward, 1, 0), (forward ^ 2, -1, 1)) if step[0] != heading ^ 2]
        for heading in range(4)
    ]
    for forward in (RIGHT, DOWN)
)
"""For each heading, the ways on along one axis: a heading, its sign, and how far back its fee is listed."""
_U_TURN = 2 * BEND
"""The least that a path heading away from its goal has still to pay for bends."""
_ARRIVED = -1
_DONE = -1.0
_PAUSE_EVERY = 200
_LARGEST_LIST = 400_000

T = TypeVar("T")
Work = Generator[None, None, T]
"""Something that pauses about every millisecond, so that its caller can give a frame its turn."""


Port = tuple[Point, int, float]
"""A place, the heading on which an arrow would leave it, and what using it costs."""


class Path(NamedTuple):
    line: Line
    cost: float


class Effort(NamedTuple):
    steps: int
    greed: float
    """Above 1, the search is quicker and its path may be that many times dearer than the best."""
    ceiling: float = inf
    """A path that costs more is of no use."""
    barred: frozenset[tuple[int, int]] = frozenset()
    """Each is the number of a waypoint, and a heading on which it may not be reached."""


def heading_of(a: Point, b: Point) -> int:
    return (RIGHT if a[0] < b[0] else LEFT) if a[1] == b[1] else DOWN if a[1] < b[1] else UP


def find_path(
    grid: Grid, starts: list[Port], goals: list[Port], waypoints: Line, effort: Effort
) -> Work[Path | None]:
    """Passes each waypoint in turn, and then, if the grid has a label, somewhere that has room for it."""
    xs, ys = grid.tracks
    if not starts or not goals:
        return None
    columns, rows = len(xs), len(ys)
    plane = columns * rows
    across, down = grid.steps

    def node_at(point: Point, stage: int) -> int:
        return stage * plane + bisect_left(ys, point[1]) * columns + bisect_left(xs, point[0])

    last_stage = len(waypoints) + bool(grid.label)
    gates = {node_at(point, stage) for stage, point in enumerate(waypoints)}
    arrivals = {node_at(point, last_stage) * 4 + (heading ^ 2): cost for point, heading, cost in goals}
    estimates = _estimates(grid, goals, waypoints, last_stage, effort.greed)
    ceiling = effort.ceiling * effort.greed
    label_stage = len(waypoints) if grid.label else -1

    # An entry is: estimate, cost so far, node * 4 + heading, column, row, stage, serial, the entry before.
    heap: list[tuple[Any, ...]] = []
    to_x, to_y = estimates[0]
    for point, heading, cost in starts:
        j, i = divmod(node := node_at(point, 0), columns)
        heap.append((cost + to_x[i] + to_y[j], cost, node * 4 + heading, i, j, 0, 0, None))
    heapify(heap)
    # The least cost of each node by heading, and by any heading. A place that has been left costs _DONE.
    best, cheapest = _table(4 * plane * (last_stage + 1)), _table(plane * (last_stage + 1))
    for stage, heading in effort.barred:
        best[node_at(waypoints[stage], stage) * 4 + heading] = _DONE
    for serial in range(1, effort.steps):
        if not heap:
            break
        if not serial % _PAUSE_EVERY:
            yield
        entry = heappop(heap)
        estimate, spent, key, i, j, stage, _, before = entry
        if stage == _ARRIVED:
            return Path(_trace(entry, xs, ys), spent)
        if estimate > ceiling:
            break
        node, heading = key >> 2, key & 3
        turn = inf
        if before:
            if best[key] == _DONE:
                continue
            best[key] = _DONE
            if key in arrivals:
                heappush(
                    heap, (spent + arrivals[key], spent + arrivals[key], key, i, j, _ARRIVED, serial, entry)
                )
            if node in gates:
                node, stage = node + plane, stage + 1
            elif stage == label_stage and (fee := grid.label_cost(i, j)) < LABEL_ON_STATE:
                heappush(
                    heap, (estimate + fee, spent + fee, key + 4 * plane, i, j, last_stage, serial, entry)
                )
            # Turning here is pointless if the place was reached for less along the other axis.
            if spent <= cheapest[node]:
                turn = spent + BEND
        to_x, to_y = estimates[stage]
        level, upright = (turn, spent) if heading & 1 else (spent, turn)
        # The two axes are spelled out because this loop is most of the time that routing takes.
        here_x, here_y = to_x[i], to_y[j]
        if level < inf:
            fees = across[j] or grid.price_steps(0, j)
            for way, sign, back in _LEVEL[heading]:
                if 0 <= (x := i + sign) < columns:
                    cost, lowest = level + fees[i - back], cheapest[near := node + sign]
                    if cost < lowest + BEND and cost < best[key := near * 4 + way]:
                        best[key], cheapest[near] = cost, cost if cost < lowest else lowest
                        rest = to_x[x]
                        rest += here_y + (_U_TURN if rest > here_x else BEND if here_y else 0)
                        heappush(heap, (cost + rest, cost, key, x, j, stage, serial, entry))
        if upright < inf:
            fees = down[i] or grid.price_steps(1, i)
            for way, sign, back in _UPRIGHT[heading]:
                if 0 <= (y := j + sign) < rows:
                    cost, lowest = upright + fees[j - back], cheapest[near := node + sign * columns]
                    if cost < lowest + BEND and cost < best[key := near * 4 + way]:
                        best[key], cheapest[near] = cost, cost if cost < lowest else lowest
                        rest = to_y[y]
                        rest += here_x + (_U_TURN if rest > here_y else BEND if here_x else 0)
                        heappush(heap, (cost + rest, cost, key, i, y, stage, serial, entry))
    return None


def _table(size: int) -> list[float] | dict[int, float]:
    """A list is quicker, but a search visits only a sliver of a vast grid."""
    return [inf] * size if size < _LARGEST_LIST else defaultdict(lambda: inf)


def _estimates(
    grid: Grid, goals: list[Port], waypoints: Line, last_stage: int, greed: float
) -> list[tuple[list[float], list[float]]]:
    """For each stage, the distance still to go from each column and from each row."""
    xs, ys = grid.tracks
    aim, beyond = Rect.around(point for point, _, _ in goals), 0.0
    found = []
    for stage in reversed(range(last_stage + 1)):
        if stage < len(waypoints):
            x, y = waypoints[stage]
            beyond += max(aim.left - x, x - aim.right, 0) + max(aim.top - y, y - aim.bottom, 0)
            aim = Rect(x, y, x, y)
        left, top, right, bottom = aim
        to_x = [greed * (beyond + (left - x if x < left else x - right if x > right else 0)) for x in xs]
        to_y = [greed * (top - y if y < top else y - bottom if y > bottom else 0) for y in ys]
        found.append((to_x, to_y))
    return found[::-1]


def _trace(entry: Any, xs: list[float], ys: list[float]) -> Line:
    points = []
    while entry:
        points.append((xs[entry[3]], ys[entry[4]]))
        entry = entry[-1]
    return straightened(reversed(points))
