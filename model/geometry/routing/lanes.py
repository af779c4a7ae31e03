"""Spreads parallel transitions between two states into lanes as wide as their labels."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from model.geometry.frames import StateFrame
from model.geometry.routing.requests import RouteRequest
from model.geometry.shapes import Rect

_GAP = 7
_MIN_LANE_WIDTH = 24


def lane_widths(labels: Sequence[float]) -> list[float]:
    return [max(label, 14) + _GAP for label in labels]


def port_range(rect: Rect, axis: int) -> tuple[float, float]:
    """The part of a side that is clear of the rounded corners."""
    size = rect[axis + 2] - rect[axis]
    corner = min(size / 2, 8 if size < 72 else 12 if size < 200 else 24)
    return rect[axis] + corner, rect[axis + 2] - corner


def preferred_port(
    request: RouteRequest, pair: Collection[RouteRequest], end: StateFrame, other: StateFrame, axis: int
) -> float:
    """The coordinate at which a transition should meet `end`. With many lanes, it may miss the side."""
    middle = (end.rect[axis] + end.rect[axis + 2]) / 2
    if len(pair) == 1 or end.outline != "box":
        return middle
    # Transitions keep to the left, as seen by someone travelling along them.
    outward = (end.rect.centre[1 - axis] < other.rect.centre[1 - axis]) == bool(axis)
    lanes = sorted(pair, key=lambda each: ((each.source == end) != outward, each.id))
    widths = lane_widths([(each.pill.width, each.pill.height)[axis] for each in lanes])
    offsets = [edge - width / 2 for edge, width in zip(accumulate(widths), widths, strict=True)]
    (first, last), (low, high) = port_range(end.rect, axis), port_range(other.rect, axis)
    needed, min_width = offsets[-1] - offsets[0], _MIN_LANE_WIDTH * (len(lanes) - 1)
    if min(last, high) - max(first, low) >= min(needed, min_width):
        first, last = max(first, low), min(last, high)
    scale = min(1, (last - first) / needed) if last - first >= min_width else min(1, 1.5 * min_width / needed)
    offset = offsets[[each.id for each in lanes].index(request.id)] - (offsets[0] + offsets[-1]) / 2
    return round((first + last) / 2) + int(offset * scale)
