"""Weighted A* search over a routing grid, from several start ports to several goals, with bend penalties."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Generator
from heapq import heapify, heappop, heappush
from math import inf
from typing import Any, NamedTuple, TypeVar

from model.geometry.routing.costs import BEND, LABEL_ON_STATE
from model.geometry.routing.grid import RoutingGrid
from model.geometry.shapes import Line, Point, Rect, simplify_line

RIGHT, DOWN, LEFT, UP = range(4)
"""Headings. The lowest bit is the axis, and `heading ^ 2` is the opposite."""
_HORIZONTAL_MOVES, _VERTICAL_MOVES = (
    [
        [step for step in ((forward, 1, 0), (forward ^ 2, -1, 1)) if step[0] != heading ^ 2]
        for heading in range(4)
    ]
    for forward in (RIGHT, DOWN)
)
"""For each heading, the moves along one axis: the new heading, its sign, and the offset of its step cost."""
_U_TURN_COST = 2 * BEND
"""The least that a path heading away from its goal has still to pay for bends."""
_ARRIVED = -1
_CLOSED = -1.0
_YIELD_INTERVAL = 200
_MAX_DENSE_TABLE = 400_000

T = TypeVar("T")
Resumable = Generator[None, None, T]
"""A computation that yields about every millisecond, so that its caller can paint a frame."""


Port = tuple[Point, int, float]
"""A point, the heading on which a route leaves it, and the cost of using it."""


class GridPath(NamedTuple):
    line: Line
    cost: float


class SearchLimits(NamedTuple):
    max_steps: int
    heuristic_weight: float
    """Above 1, the search is faster, and its path may cost up to this many times the optimum."""
    max_cost: float = inf
    """The search gives up on paths that cost more than this."""
    forbidden_arrivals: frozenset[tuple[int, int]] = frozenset()
    """Pairs of a waypoint's index and a heading on which it may not be reached."""


def heading_of(a: Point, b: Point) -> int:
    return (RIGHT if a[0] < b[0] else LEFT) if a[1] == b[1] else DOWN if a[1] < b[1] else UP


def find_path(
    grid: RoutingGrid, starts: list[Port], goals: list[Port], waypoints: Line, limits: SearchLimits
) -> Resumable[GridPath | None]:
    """Finds a path through the waypoints and then, if the grid has a label, a point where that fits.

    Each of those starts a new stage, which searches its own copy of the grid.
    """
    xs, ys = grid.tracks
    if not starts or not goals:
        return None
    columns, rows = len(xs), len(ys)
    stage_size = columns * rows
    row_costs, column_costs = grid.step_costs

    def node_at(point: Point, stage: int) -> int:
        return stage * stage_size + bisect_left(ys, point[1]) * columns + bisect_left(xs, point[0])

    last_stage = len(waypoints) + bool(grid.label_size)
    waypoint_nodes = {node_at(point, stage) for stage, point in enumerate(waypoints)}
    goal_costs = {node_at(point, last_stage) * 4 + (heading ^ 2): cost for point, heading, cost in goals}
    heuristics = _heuristics(grid, goals, waypoints, last_stage, limits.heuristic_weight)
    max_cost = limits.max_cost * limits.heuristic_weight
    label_stage = len(waypoints) if grid.label_size else -1

    # An entry is: estimate, cost so far, node * 4 + heading, column, row, stage, serial, the entry before.
    open_set: list[tuple[Any, ...]] = []
    to_x, to_y = heuristics[0]
    for point, heading, cost in starts:
        node = node_at(point, 0)
        j, i = divmod(node, columns)
        open_set.append((cost + to_x[i] + to_y[j], cost, node * 4 + heading, i, j, 0, 0, None))
    heapify(open_set)
    # The lowest cost of each node for each heading, and for any. An expanded one is _CLOSED.
    best, cheapest = (
        _cost_table(4 * stage_size * (last_stage + 1)),
        _cost_table(stage_size * (last_stage + 1)),
    )
    for stage, heading in limits.forbidden_arrivals:
        best[node_at(waypoints[stage], stage) * 4 + heading] = _CLOSED
    for serial in range(1, limits.max_steps):
        if not open_set:
            break
        if not serial % _YIELD_INTERVAL:
            yield
        entry = heappop(open_set)
        estimate, spent, key, i, j, stage, _, parent = entry
        if stage == _ARRIVED:
            return GridPath(_reconstruct_path(entry, xs, ys), spent)
        if estimate > max_cost:
            break
        node, heading = key >> 2, key & 3
        turn = inf
        if parent:
            if best[key] == _CLOSED:
                continue
            best[key] = _CLOSED
            if key in goal_costs:
                heappush(
                    open_set,
                    (spent + goal_costs[key], spent + goal_costs[key], key, i, j, _ARRIVED, serial, entry),
                )
            if node in waypoint_nodes:
                node, stage = node + stage_size, stage + 1
            elif stage == label_stage and (penalty := grid.label_cost(i, j)) < LABEL_ON_STATE:
                heappush(
                    open_set,
                    (
                        estimate + penalty,
                        spent + penalty,
                        key + 4 * stage_size,
                        i,
                        j,
                        last_stage,
                        serial,
                        entry,
                    ),
                )
            # Turning here is pointless if the place was reached for less along the other axis.
            if spent <= cheapest[node]:
                turn = spent + BEND
        to_x, to_y = heuristics[stage]
        horizontal, vertical = (turn, spent) if heading & 1 else (spent, turn)
        # The two axes are spelled out because this loop is most of the time that routing takes.
        here_x, here_y = to_x[i], to_y[j]
        if horizontal < inf:
            step_costs = row_costs[j] or grid.compute_step_costs(0, j)
            for next_heading, sign, back in _HORIZONTAL_MOVES[heading]:
                if 0 <= (x := i + sign) < columns:
                    cost, known = horizontal + step_costs[i - back], cheapest[neighbour := node + sign]
                    if cost < known + BEND and cost < best[key := neighbour * 4 + next_heading]:
                        best[key], cheapest[neighbour] = cost, cost if cost < known else known
                        remaining = to_x[x]
                        remaining += here_y + (_U_TURN_COST if remaining > here_x else BEND if here_y else 0)
                        heappush(open_set, (cost + remaining, cost, key, x, j, stage, serial, entry))
        if vertical < inf:
            step_costs = column_costs[i] or grid.compute_step_costs(1, i)
            for next_heading, sign, back in _VERTICAL_MOVES[heading]:
                if 0 <= (y := j + sign) < rows:
                    cost, known = (
                        vertical + step_costs[j - back],
                        cheapest[neighbour := node + sign * columns],
                    )
                    if cost < known + BEND and cost < best[key := neighbour * 4 + next_heading]:
                        best[key], cheapest[neighbour] = cost, cost if cost < known else known
                        remaining = to_y[y]
                        remaining += here_x + (_U_TURN_COST if remaining > here_y else BEND if here_x else 0)
                        heappush(open_set, (cost + remaining, cost, key, i, y, stage, serial, entry))
    return None


def _cost_table(size: int) -> list[float] | dict[int, float]:
    """A table of infinite costs: a list for speed, or a dictionary if the grid is too large for that."""
    return [inf] * size if size < _MAX_DENSE_TABLE else defaultdict(lambda: inf)


def _heuristics(
    grid: RoutingGrid, goals: list[Port], waypoints: Line, last_stage: int, heuristic_weight: float
) -> list[tuple[list[float], list[float]]]:
    """For each stage, the weighted Manhattan distance that remains from each column and from each row."""
    xs, ys = grid.tracks
    target, beyond = Rect.around(point for point, _, _ in goals), 0.0
    found = []
    for stage in reversed(range(last_stage + 1)):
        if stage < len(waypoints):
            x, y = waypoints[stage]
            beyond += max(target.left - x, x - target.right, 0) + max(target.top - y, y - target.bottom, 0)
            target = Rect(x, y, x, y)
        left, top, right, bottom = target
        to_x = [
            heuristic_weight * (beyond + (left - x if x < left else x - right if x > right else 0))
            for x in xs
        ]
        to_y = [heuristic_weight * (top - y if y < top else y - bottom if y > bottom else 0) for y in ys]
        found.append((to_x, to_y))
    return found[::-1]


def _reconstruct_path(entry: Any, xs: list[float], ys: list[float]) -> Line:
    points = []
    while entry:
        points.append((xs[entry[3]], ys[entry[4]]))
        entry = entry[-1]
    return simplify_line(reversed(points))
