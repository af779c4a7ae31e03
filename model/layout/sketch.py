"""A partial layout, and rough routing in it: tries straight, L-, Z- and U-shaped lines, with no search."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

from model.geometry.routing.lanes import port_range
from model.geometry.routing.obstacle_map import segments_of
from model.geometry.shapes import Line, Point, Rect
from model.layout.dot import Size

LENGTH_COST = 0.2
BEND_COST = 45
CROSSING_COST = 320
_NO_ROUTE_COST = 1200
_OFF_TIP_COST = 70
_LINE_CLEARANCE = 10
_LABEL_CLEARANCE = 7
_FAR = 100_000
_END_ROOM = 16
"""The part of a line that shows at each end of its label."""

_Candidates = Iterator[tuple[Line, float]]
"""Lines with points as (along, across) one axis, each with any cost beyond that of its length and bends."""


class End(NamedTuple):
    rect: Rect
    pointed: bool
    """Whether it is a diamond or a circle, which a line should meet in the middle of a side."""
    ports: tuple[Point, Point]
    """The range of x, and of y, in which a line may meet it."""

    @staticmethod
    def of(rect: Rect, pointed: bool) -> "End":
        x, y = rect.centre
        return End(rect, pointed, ((x, x), (y, y)) if pointed else (port_range(rect, 0), port_range(rect, 1)))


class RoughRoute(NamedTuple):
    cost: float
    line: Line
    """Empty if no simple line is free."""
    label: Rect | None


class Sketch(NamedTuple):
    """The space that is taken so far."""

    solids: tuple[Rect, ...] = ()
    """States, initial markers and labels, which nothing may touch."""
    segments: tuple[Rect, ...] = ()
    reserved: tuple[Rect, ...] = ()
    """The room for self-loops, which only lines may enter."""

    def with_route(self, route: RoughRoute) -> "Sketch":
        solids = (*self.solids, route.label) if route.label else self.solids
        return Sketch(solids, (*self.segments, *segments_of(route.line)), self.reserved)

    def route(self, source: End, target: End, label: Size, lane: Point, limit: float) -> RoughRoute:
        """The cheapest simple line with room for its label. `lane` moves it aside for its parallels.

        Lines that cost `limit` or more are not looked for.
        """
        distance = LENGTH_COST * _distance(source.rect, target.rect)
        best = RoughRoute(_NO_ROUTE_COST + distance, (), None)
        limit = min(limit, best.cost)
        for bends, shape in ((0, _straight_lines), (1, _l_lines), (2, _z_lines), (2, self._u_lines)):
            for along in (0, 1):
                if distance + BEND_COST * bends >= limit:
                    return best
                for points, cost in shape(source, target, along, lane[1 - along], label[1 - along]):
                    cost += BEND_COST * bends
                    for a, b in pairwise(points):
                        cost += LENGTH_COST * abs(a[0] - b[0] + a[1] - b[1])
                    if cost < limit:
                        line = tuple([(y, x) for x, y in points]) if along else points
                        cost += self._crossing_cost(line, source.rect, target.rect)
                        if cost < limit and (not label[0] or (rect := self._label_on(line, label))):
                            best, limit = RoughRoute(cost, line, rect if label[0] else None), cost
        return best

    def way_out(self, rect: Rect) -> RoughRoute:
        """The cheapest straight line from a state to beyond everything, other than upwards past a title."""
        x, y = rect.centre
        best = RoughRoute(2 * CROSSING_COST, (), None)
        for line, cost in (
            (((rect.right, y), (_FAR, y)), 0.0),
            (((x, rect.bottom), (x, _FAR)), BEND_COST),
            (((rect.left, y), (-_FAR, y)), 2 * BEND_COST),
        ):
            if (cost := cost + self._crossing_cost(line, rect, rect)) < best.cost:
                best = RoughRoute(cost, line, None)
        return best

    def _crossing_cost(self, line: Line, source: Rect, target: Rect) -> float:
        """Infinite if the line is blocked, or runs along another."""
        count = 0
        for a, b in pairwise(line):
            x0, y0, x1, y1 = a + b if a < b else b + a
            upright = x0 == x1
            dx, dy = (_LINE_CLEARANCE, 0) if upright else (0, _LINE_CLEARANCE)
            left, top, right, bottom = x0 - dx, y0 - dy, x1 + dx, y1 + dy
            for r in self.solids:
                if (r[0] < right and left < r[2] and r[1] < bottom and top < r[3]) and (
                    (r is not source and r is not target) or r.overlaps(Rect(x0, y0, x1, y1))
                ):
                    return inf
            for r in self.segments:
                if r[0] < right and left < r[2] and r[1] < bottom and top < r[3]:
                    if (r[0] == r[2]) == upright:
                        return inf
                    count += 1
        return CROSSING_COST * count

    def _label_on(self, line: Line, size: Size) -> Rect | None:
        taken = self.solids + self.segments + self.reserved
        half_width, half_height = size[0] / 2 + _LABEL_CLEARANCE, size[1] / 2 + _LABEL_CLEARANCE
        for segment in sorted(segments_of(line), key=lambda each: each[0] + each[1] - each[2] - each[3]):
            axis = int(segment[0] == segment[2])
            reach = size[axis] / 2 + _END_ROOM
            low, high = segment[axis] + reach, segment[axis + 2] - reach
            for at in ((low + high) // 2, low, high) if low <= high else ():
                x, y = (segment[0], at) if axis else (at, segment[1])
                left, top, right, bottom = x - half_width, y - half_height, x + half_width, y + half_height
                for r in taken:
                    if r[0] < right and left < r[2] and r[1] < bottom and top < r[3]:
                        break
                else:
                    return Rect.centred((x, y), *size)
        return None

    def _u_lines(self, source: End, target: End, along: int, _: float, label: float) -> _Candidates:
        a, b, across = source.rect, target.rect, 1 - along
        if not (a[along + 2] < b[along] or b[along + 2] < a[along]):
            return
        gap = label // 2 + 20
        for start, end in _port_pairs(source, along, target, along):
            low, high = min(start, end), max(start, end)
            between = [
                r
                for r in self.solids + self.segments
                if r[along] < high and low < r[along + 2] and r[across] > -_FAR and r[across + 2] < _FAR
            ]
            for side, sign in ((across + 2, 1), (across, -1)):
                near = sign * max(sign * a[side], sign * b[side])
                far = sign * max(sign * r[side] for r in between)
                for at in dict.fromkeys((near + sign * gap, far + sign * gap)):
                    yield ((start, a[side]), (start, at), (end, at), (end, b[side])), 0


def least_cost(a: Rect, b: Rect) -> float:
    """No line between two rectangles costs less."""
    facing = (a[0] <= b[2] and b[0] <= a[2]) or (a[1] <= b[3] and b[1] <= a[3])
    return LENGTH_COST * _distance(a, b) + (0 if facing else BEND_COST)


def _distance(a: Rect, b: Rect) -> float:
    return max(0, a[0] - b[2], b[0] - a[2]) + max(0, a[1] - b[3], b[1] - a[3])


def _straight_lines(source: End, target: End, along: int, lane: float, _: float) -> _Candidates:
    if facing := _facing_sides(source.rect, target.rect, along):
        (a0, a1), (b0, b1) = source.ports[1 - along], target.ports[1 - along]
        low, high, extra = max(a0, b0), min(a1, b1), 0
        if low <= high:
            places = [min(max((low + high) // 2 + lane, low), high), low, high]
            if low == high and lane and (source.pointed or target.pointed):
                places, extra = [low + (12 if lane > 0 else -12)], _OFF_TIP_COST
            for at in dict.fromkeys(places):
                yield ((facing[0], at), (facing[1], at)), extra


def _l_lines(source: End, target: End, along: int, *_: float) -> _Candidates:
    a, b, across = source.rect, target.rect, 1 - along
    for at, turn in _port_pairs(source, across, target, along):
        if not (a[along] - 20 < turn < a[along + 2] + 20 or b[across] - 20 < at < b[across + 2] + 20):
            start = a[along] if turn < a[along] else a[along + 2]
            yield ((start, at), (turn, at), (turn, b[across] if at < b[across] else b[across + 2])), 0


def _z_lines(source: End, target: End, along: int, *_: float) -> _Candidates:
    facing = _facing_sides(source.rect, target.rect, along)
    if facing and abs(facing[1] - facing[0]) >= 48:
        leave, arrive = facing
        step = 24 if leave < arrive else -24
        start, end = _stops(source, target, 1 - along)[1], _stops(target, source, 1 - along)[0]
        for turn in (leave + step, (leave + arrive) // 2) if abs(start - end) > 20 else ():
            yield ((leave, start), (turn, start), (turn, end), (arrive, end)), 0


def _facing_sides(a: Rect, b: Rect, along: int) -> tuple[float, float] | None:
    if a[along + 2] < b[along]:
        return a[along + 2], b[along]
    return (a[along], b[along + 2]) if b[along + 2] < a[along] else None


def _port_pairs(source: End, source_axis: int, target: End, target_axis: int) -> Iterator[Point]:
    pairs = zip(_stops(source, target, source_axis), _stops(target, source, target_axis), strict=True)
    return iter(dict.fromkeys(pairs))


def _stops(end: End, other: End, axis: int) -> tuple[float, float, float]:
    """Where a line may meet a side: its middle, the end nearer the other state, and the farther end."""
    low, high = end.ports[axis]
    middle = (low + high) // 2 if low < high else low
    return (
        (middle, high, low) if other.rect[axis] + other.rect[axis + 2] > low + high else (middle, low, high)
    )
