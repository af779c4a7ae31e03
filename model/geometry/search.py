"""A* over a grid of tracks, from any of several ports to any of several others."""

from bisect import bisect_left
from heapq import heappop, heappush
from math import inf
from typing import Any, NamedTuple

from model.geometry.costs import BEND, LABEL_ON_STATE
from model.geometry.grid import Grid
from model.geometry.shapes import Line, Point, Rect, straightened

RIGHT, DOWN, LEFT, UP = range(4)
"""Headings. The lowest bit is the axis, and `heading ^ 2` is the opposite."""
_ARRIVED = -1
_TURNS = [((heading, 0), ((heading + 1) % 4, BEND), ((heading + 3) % 4, BEND)) for heading in range(4)]


class Port(NamedTuple):
    point: Point
    heading: int
    """The way an arrow would leave from here."""
    cost: float


class Path(NamedTuple):
    line: Line
    cost: float


class Effort(NamedTuple):
    steps: int
    greed: float
    """Above 1, the search is quicker and its path may be that many times dearer than the best."""
    ceiling: float = inf
    """A path that costs more is of no use."""


def find_path(
    grid: Grid, starts: list[Port], goals: list[Port], waypoints: Line, effort: Effort
) -> Path | None:
    """Passes each waypoint in turn, and then, if the grid has a label, somewhere that has room for it."""
    if not starts or not goals:
        return None
    xs, ys = grid.tracks
    columns, rows = len(xs), len(ys)
    across, down = grid.steps
    gates = [(bisect_left(xs, x), bisect_left(ys, y)) for x, y in waypoints]
    gate_count = len(gates)
    last_stage = gate_count + bool(grid.label)
    arrivals = {(bisect_left(xs, x), bisect_left(ys, y), way ^ 2): cost for (x, y), way, cost in goals}
    estimates = _estimates(grid, goals, waypoints, last_stage, effort.greed)
    ceiling = effort.ceiling * effort.greed

    # An entry is: estimate, minus the cost so far, column, row, heading, stage, serial, the entry before.
    heap: list[tuple[Any, ...]] = []
    for (x, y), heading, cost in starts:
        i, j = bisect_left(xs, x), bisect_left(ys, y)
        heappush(heap, (cost + estimates[0][0][i] + estimates[0][1][j], -cost, i, j, heading, 0, 0, None))
    best: dict[int, float] = {}
    for serial in range(1, effort.steps):
        if not heap:
            break
        entry = heappop(heap)
        estimate, spent, i, j, heading, stage, _, before = entry
        spent = -spent
        if stage == _ARRIVED:
            return Path(_trace(entry, xs, ys), spent)
        if estimate > ceiling:
            break
        turns = _TURNS[heading]
        if before is None:
            turns = turns[:1]
        elif best.get(((stage * rows + j) * columns + i) * 4 + heading, inf) < spent:
            continue
        elif stage == last_stage:
            if (i, j, heading) in arrivals:
                total = spent + arrivals[i, j, heading]
                heappush(heap, (total, -total, i, j, heading, _ARRIVED, serial, entry))
        elif stage < gate_count:
            stage += gates[stage] == (i, j)
        elif (fee := grid.label_cost(i, j)) < LABEL_ON_STATE:
            heappush(heap, (estimate + fee, -spent - fee, i, j, heading, last_stage, serial, entry))
        to_x, to_y = estimates[stage]
        for way, cost in turns:
            x, y = i, j
            if way & 1:
                step, y = (j, j + 1) if way == DOWN else (j - 1, j - 1)
                if not 0 <= y < rows:
                    continue
                cost += spent + (down[i] or grid.price_steps(1, i))[step]
                rest = to_x[i] + to_y[y] + (BEND if to_x[i] else 0)
            else:
                step, x = (i, i + 1) if way == RIGHT else (i - 1, i - 1)
                if not 0 <= x < columns:
                    continue
                cost += spent + (across[j] or grid.price_steps(0, j))[step]
                rest = to_x[x] + to_y[j] + (BEND if to_y[j] else 0)
            key = ((stage * rows + y) * columns + x) * 4 + way
            if cost < best.get(key, inf):
                best[key] = cost
                heappush(heap, (cost + rest, -cost, x, y, way, stage, serial, entry))
    return None


def _estimates(
    grid: Grid, goals: list[Port], waypoints: Line, last_stage: int, greed: float
) -> list[tuple[list[float], list[float]]]:
    """For each stage, the distance still to go from each column and from each row."""
    xs, ys = grid.tracks
    aim, beyond = Rect.around(goal.point for goal in goals), 0.0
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
        points.append((xs[entry[2]], ys[entry[3]]))
        entry = entry[-1]
    return straightened(reversed(points))
