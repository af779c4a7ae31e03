"""Lining boxes up, and evening the gaps between them."""

from collections.abc import Iterable
from typing import Literal

from model.chart import Chart
from model.edits.arrange import canvas_rect, grow_parents, shift
from model.edits.states import outermost
from model.geometry.shapes import Rect

Edge = Literal["left", "centre", "right", "top", "middle", "bottom"]


def align(chart: Chart, ids: Iterable[str], edge: Edge) -> Chart:
    rects = {key: canvas_rect(chart, key) for key in outermost(chart, ids)}
    upright = edge in ("left", "centre", "right")

    def line(rect: Rect) -> float:
        return rect.centre[edge == "middle"] if edge in ("centre", "middle") else float(getattr(rect, edge))

    goal = line(Rect.holding(rects.values()))
    steps = {key: (goal - line(r), 0.0) if upright else (0.0, goal - line(r)) for key, r in rects.items()}
    return grow_parents(shift(chart, steps), rects)


def distribute(chart: Chart, ids: Iterable[str], across: bool) -> Chart:
    """Makes the gaps between boxes equal, left to right or top to bottom. The outer two stay."""
    axis = 0 if across else 1
    rects = sorted(
        ((canvas_rect(chart, key), key) for key in outermost(chart, ids)), key=lambda e: e[0][axis]
    )
    sizes = [rect[axis + 2] - rect[axis] for rect, _ in rects]
    position = rects[0][0][axis]
    gap = (rects[-1][0][axis + 2] - position - sum(sizes)) / max(1, len(rects) - 1)
    steps = {}
    for (rect, key), size in zip(rects, sizes, strict=True):
        steps[key] = (position - rect.left, 0.0) if across else (0.0, position - rect.top)
        position += size + gap
    return grow_parents(shift(chart, steps), steps)
