"""Nudging: shifts the segments of a line sideways so that they do not overlap earlier routes."""

from model.geometry.routing.costs import SPACING
from model.geometry.routing.lanes import port_range
from model.geometry.routing.obstacle_map import Obstacles
from model.geometry.shapes import Line, Rect

_CLEARANCE = 8
_MIN_SEGMENT_LENGTH = 14
_MAX_SHIFT = 240


def nudge_line(line: Line, source: Rect | None, target: Rect, obstacles: Obstacles) -> Line:
    """With no `source`, the line's first point stays where it is."""
    points = [list(point) for point in line]
    solid = obstacles.boxes + obstacles.decorations + obstacles.borders
    for index in range(0 if source else 2, len(points) - 1):
        a, b = points[index : index + 2]
        along = int(a[0] == b[0])
        across = 1 - along
        at, start, end = a[across], min(a[along], b[along]), max(a[along], b[along])
        low, high = (
            max(at - _MAX_SHIFT, obstacles.window[across]),
            min(at + _MAX_SHIFT, obstacles.window[across + 2]),
        )
        limits = [
            (r[across], r[across + 2], _CLEARANCE) for r in solid if r[along] < end and start < r[along + 2]
        ]
        for neighbour, rect in ((index - 1, source), (index + 2, target)):
            if 0 <= neighbour < len(points):
                limits.append((points[neighbour][across], points[neighbour][across], _MIN_SEGMENT_LENGTH))
            elif rect:
                first, last = port_range(rect, across)
                low, high = max(low, first), min(high, last)
        for first, last, clearance in limits:
            if last <= at:
                low = max(low, last + clearance)
            elif first >= at:
                high = min(high, first - clearance)
        occupied = [
            (r[across], r[across + 2])
            for r in obstacles.segments + obstacles.labels
            if r[along] < end and start < r[along + 2] and r[along] != r[along + 2]
            if r[across] < high + SPACING and low - SPACING < r[across + 2]
        ]
        a[across] = b[across] = _nearest_free_position(at, low, high, sorted(occupied))
    return tuple((x, y) for x, y in points)


def _nearest_free_position(at: float, low: float, high: float, occupied: list[tuple[float, float]]) -> float:
    """The position nearest to `at` that is clear of the occupied ranges, with a smaller gap if need be."""
    for gap in (SPACING, SPACING / 2, SPACING / 4):
        candidates, start = [], low
        for first, last in [*occupied, (high + gap, high)]:
            if start <= (end := min(first - gap, high)):
                candidates.append(min(max(at, start), end))
            start = max(start, last + gap)
        if candidates:
            return min(candidates, key=lambda position: abs(position - at))
    return at
