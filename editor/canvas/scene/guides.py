"""Snapping a dragged box to its neighbours' edges and centres, or else to the grid."""

from collections.abc import Sequence
from typing import NamedTuple

from model.edits.arrange import GRID
from model.geometry.shapes import Point, Rect


class Snap(NamedTuple):
    dx: float
    dy: float
    guides: tuple[tuple[Point, Point], ...]


def on_grid(value: float) -> float:
    return round(value / GRID) * GRID


def snap(rect: Rect, others: Sequence[Rect], reach: float) -> Snap:
    """The small step that lines `rect` up, and the lines that show with what."""
    dx, dy = (_step(rect, others, axis, reach) for axis in (0, 1))
    rect, guides = rect.moved(dx, dy), []
    for axis in (0, 1):
        for line in dict.fromkeys(_lines(rect, axis)):
            if level := [each for each in others if any(abs(line - at) < 0.01 for at in _lines(each, axis))]:
                left, top, right, bottom = Rect.holding([rect, *level]).grown(GRID)
                guides.append(((left, line), (right, line)) if axis else ((line, top), (line, bottom)))
    return Snap(dx, dy, tuple(guides))


def _lines(rect: Rect, axis: int) -> tuple[float, float, float]:
    return (rect[axis] + rect[axis + 2]) / 2, rect[axis], rect[axis + 2]


def _step(rect: Rect, others: Sequence[Rect], axis: int, reach: float) -> float:
    mine = _lines(rect, axis)
    steps = (theirs - own for each in others for own, theirs in zip(mine, _lines(each, axis), strict=True))
    nearest = min(steps, key=abs, default=float("inf"))
    return nearest if abs(nearest) <= reach else on_grid(rect[axis]) - rect[axis]
