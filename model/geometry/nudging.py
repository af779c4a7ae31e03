"""Moves the segments of a line that was routed around states only off the arrows that are already there."""

from model.geometry.board import Surroundings
from model.geometry.costs import SPACING
from model.geometry.lanes import span_of
from model.geometry.shapes import Line, Rect

_ROOM = 8
_SHORTEST = 14
_FARTHEST = 240


def nudged(line: Line, source: Rect | None, target: Rect, near: Surroundings) -> Line:
    """With no `source`, the line's first point stays where it is."""
    points = [list(point) for point in line]
    solid = near.walls + near.signs + near.borders
    for index in range(0 if source else 2, len(points) - 1):
        a, b = points[index : index + 2]
        along = int(a[0] == b[0])
        across = 1 - along
        at, start, end = a[across], min(a[along], b[along]), max(a[along], b[along])
        low, high = max(at - _FARTHEST, near.window[across]), min(at + _FARTHEST, near.window[across + 2])
        limits = [(r[across], r[across + 2], _ROOM) for r in solid if r[along] < end and start < r[along + 2]]
        for neighbour, rect in ((index - 1, source), (index + 2, target)):
            if 0 <= neighbour < len(points):
                limits.append((points[neighbour][across], points[neighbour][across], _SHORTEST))
            elif rect:
                first, last = span_of(rect, across)
                low, high = max(low, first), min(high, last)
        for first, last, room in limits:
            if last <= at:
                low = max(low, last + room)
            elif first >= at:
                high = min(high, first - room)
        taken = [
            (r[across], r[across + 2])
            for r in near.segments + near.labels
            if r[along] < end and start < r[along + 2] and r[along] != r[along + 2]
            if r[across] < high + SPACING and low - SPACING < r[across + 2]
        ]
        a[across] = b[across] = _freest(at, low, high, sorted(taken))
    return tuple((x, y) for x, y in points)


def _freest(at: float, low: float, high: float, taken: list[tuple[float, float]]) -> float:
    """The nearest place between low and high that is well clear of what is taken, or else a little clear."""
    for gap in (SPACING, SPACING / 2, SPACING / 4):
        spots, start = [], low
        for first, last in [*taken, (high + gap, high)]:
            if start <= (end := min(first - gap, high)):
                spots.append(min(max(at, start), end))
            start = max(start, last + gap)
        if spots:
            return min(spots, key=lambda spot: abs(spot - at))
    return at
