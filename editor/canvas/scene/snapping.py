"""Snapping a dragged box to its neighbours' edges and centres, or else to the grid."""

from collections.abc import Sequence
from typing import NamedTuple

from model.edits.arrange import GRID
from model.geometry.shapes import Point, Rect


class Snap(NamedTuple):
    dx: float
    dy: float
    guides: tuple[tuple[Point, Point], ...]


def snap_to_grid(value: float) -> float:
    return round(value / GRID) * GRID


def snap(rect: Rect, others: Sequence[Rect], tolerance: float) -> Snap:
    """The offset that aligns `rect` with a neighbour or the grid, and the guide lines to show."""
    dx, dy = (_snap_offset(rect, others, axis, tolerance) for axis in (0, 1))
    rect, guides = rect.moved(dx, dy), []
    for axis in (0, 1):
        for line in dict.fromkeys(_alignment_lines(rect, axis)):
            if aligned := [
                each for each in others if any(abs(line - at) < 0.01 for at in _alignment_lines(each, axis))
            ]:
                left, top, right, bottom = Rect.holding([rect, *aligned]).grown(GRID)
                guides.append(((left, line), (right, line)) if axis else ((line, top), (line, bottom)))
    return Snap(dx, dy, tuple(guides))


def _alignment_lines(rect: Rect, axis: int) -> tuple[float, float, float]:
    return (rect[axis] + rect[axis + 2]) / 2, rect[axis], rect[axis + 2]


def _snap_offset(rect: Rect, others: Sequence[Rect], axis: int, tolerance: float) -> float:
    mine = _alignment_lines(rect, axis)
    steps = (
        theirs - own
        for each in others
        for own, theirs in zip(mine, _alignment_lines(each, axis), strict=True)
    )
    nearest = min(steps, key=abs, default=float("inf"))
    return nearest if abs(nearest) <= tolerance else snap_to_grid(rect[axis]) - rect[axis]
