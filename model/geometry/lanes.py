"""Fans out the arrows that join the same two states, so that each has a lane as wide as its label."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from model.geometry.frames import Frame
from model.geometry.jobs import Job
from model.geometry.shapes import Rect

_GAP = 7
_NARROWEST = 24


def lane_widths(labels: Sequence[float]) -> list[float]:
    return [max(label, 14) + _GAP for label in labels]


def span_of(rect: Rect, axis: int) -> tuple[float, float]:
    """The part of a side that is clear of the rounded corners."""
    size = rect[axis + 2] - rect[axis]
    corner = min(size / 2, 8 if size < 72 else 12 if size < 200 else 24)
    return rect[axis] + corner, rect[axis + 2] - corner


def wish_of(job: Job, pair: Collection[Job], end: Frame, other: Frame, axis: int) -> float:
    """Where on an axis an arrow would like to meet one of its ends. A crowded lane may miss the state."""
    middle = (end.rect[axis] + end.rect[axis + 2]) / 2
    if len(pair) == 1 or end.outline != "box":
        return middle
    # Arrows keep to the left, as seen by someone travelling along them.
    outward = (end.rect.centre[1 - axis] < other.rect.centre[1 - axis]) == bool(axis)
    lanes = sorted(pair, key=lambda each: ((each.source == end) != outward, each.id))
    widths = lane_widths([(each.pill.width, each.pill.height)[axis] for each in lanes])
    places = [edge - width / 2 for edge, width in zip(accumulate(widths), widths, strict=True)]
    (first, last), (low, high) = span_of(end.rect, axis), span_of(other.rect, axis)
    needed, least = places[-1] - places[0], _NARROWEST * (len(lanes) - 1)
    if min(last, high) - max(first, low) >= min(needed, least):
        first, last = max(first, low), min(last, high)
    squeeze = min(1, (last - first) / needed) if last - first >= least else min(1, 1.5 * least / needed)
    place = places[[each.id for each in lanes].index(job.id)] - (places[0] + places[-1]) / 2
    return round((first + last) / 2) + int(place * squeeze)
