"""Points, rectangles and polylines, in canvas units with y growing downwards."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from math import dist
from typing import NamedTuple

Point = tuple[float, float]
Line = tuple[Point, ...]


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def sized(x: float, y: float, width: float, height: float) -> Rect:
        return Rect(x, y, x + width, y + height)

    @staticmethod
    def centred(centre: Point, width: float, height: float) -> Rect:
        return Rect.sized(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @staticmethod
    def around(points: Iterable[Point]) -> Rect:
        xs, ys = zip(*points, strict=True)
        return Rect(min(xs), min(ys), max(xs), max(ys))

    @staticmethod
    def holding(rects: Iterable[Rect]) -> Rect:
        lefts, tops, rights, bottoms = zip(*rects, strict=True)
        return Rect(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, margin: float) -> Rect:
        return Rect(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def moved(self, dx: float, dy: float) -> Rect:
        return Rect(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def overlaps(self, other: Rect) -> bool:
        """Whether the interiors intersect. Rectangles that only touch do not overlap."""
        return self[0] < other[2] and other[0] < self[2] and self[1] < other[3] and other[1] < self[3]

    def holds(self, other: Rect) -> bool:
        return self[0] <= other[0] and self[1] <= other[1] and other[2] <= self[2] and other[3] <= self[3]


def length_of(line: Line) -> float:
    return sum(dist(a, b) for a, b in pairwise(line))


def point_at(line: Line, fraction: float) -> Point:
    """The point that lies this far, from 0 to 1, along a line."""
    remaining = fraction * length_of(line)
    for a, b in pairwise(line):
        step = dist(a, b)
        if step and remaining <= step:
            return a[0] + (b[0] - a[0]) * remaining / step, a[1] + (b[1] - a[1]) * remaining / step
        remaining -= step
    return line[-1]


def fraction_at(line: Line, point: Point) -> float:
    """How far along a line, from 0 to 1, it comes nearest to a point."""
    best, walked = (float("inf"), 0.0), 0.0
    for a, b in pairwise(line):
        if step := dist(a, b):
            dx, dy = (b[0] - a[0]) / step, (b[1] - a[1]) / step
            along = min(step, max(0.0, (point[0] - a[0]) * dx + (point[1] - a[1]) * dy))
            best = min(best, (dist(point, (a[0] + dx * along, a[1] + dy * along)), walked + along))
            walked += step
    return best[1] / walked if walked else 0.0


def simplify_line(points: Iterable[Point]) -> Line:
    """Removes repeated points, and points in the middle of a horizontal or vertical run."""
    kept: list[Point] = []
    for point in points:
        if len(kept) > 1 and (
            kept[-2][0] == kept[-1][0] == point[0] or kept[-2][1] == kept[-1][1] == point[1]
        ):
            kept.pop()
        if not kept or kept[-1] != point:
            kept.append(point)
    return tuple(kept)
