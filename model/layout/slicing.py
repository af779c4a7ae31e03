"""Slicing floorplans: packs blocks by cutting a rectangle in two, again and again (Stockmeyer's method)."""

from collections.abc import Sequence
from functools import cache

from model.geometry.shapes import Rect
from model.layout.blocks import LayoutBlock, best_shapes

MAX_PARTS = 10


def slicing_floorplans(
    parts: Sequence[Sequence[LayoutBlock]], transitions: int, gap: float, fill: bool
) -> list[LayoutBlock]:
    """The best packings of the parts in reading order. Each part is a list of the shapes that it can take.

    With `fill`, each part is one box, which is stretched so that all of them together tile a rectangle.
    """

    @cache
    def packings(start: int, end: int) -> list[LayoutBlock]:
        if end - start == 1:
            return list(parts[start])
        joins = [
            (first, second, axis)
            for cut in range(start + 1, end)
            for first in packings(start, cut)
            for second in packings(cut, end)
            for axis in (0, 1)
        ]
        outlines = {_outline(*join, gap): join for join in reversed(joins)}
        best = best_shapes(
            [LayoutBlock({}, width, height, cost=cost) for width, height, cost in outlines], transitions
        )
        return [_joined(*outlines[each.width, each.height, each.cost], gap, fill) for each in best]

    return packings(0, len(parts))


def _outline(first: LayoutBlock, second: LayoutBlock, axis: int, gap: float) -> tuple[float, float, float]:
    """The width, height and cost of two blocks side by side (axis 0), or one above the other."""
    cost = first.cost + second.cost
    if axis:
        return max(first.width, second.width), first.height + gap + second.height, cost
    return first.width + gap + second.width, max(first.height, second.height), cost


def _joined(first: LayoutBlock, second: LayoutBlock, axis: int, gap: float, fill: bool) -> LayoutBlock:
    width, height, cost = _outline(first, second, axis, gap)
    step = (0, first.height + gap) if axis else (first.width + gap, 0)
    rects = {}
    for block, (x, y) in ((first, (0, 0)), (second, step)):
        for key, rect in block.rects.items():
            if fill and axis and rect.right == block.width:
                rect = Rect(rect.left, rect.top, width, rect.bottom)
            elif fill and not axis and rect.bottom == block.height:
                rect = Rect(rect.left, rect.top, rect.right, height)
            rects[key] = rect.moved(x, y)
    return LayoutBlock(
        rects,
        width,
        height,
        first.vertical,
        cost,
        {**first.shapes, **second.shapes},
        {**first.lines, **second.moved(*step).lines},
    )
