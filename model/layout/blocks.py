"""Blocks of boxes that are already laid out, and shelf packing of several blocks into one."""

from collections.abc import Mapping, Sequence
from math import log
from typing import NamedTuple

from model.geometry.shapes import Rect

TARGET_ASPECT = 1.6
"""The proportions to aim for: width over height."""


class LayoutBlock(NamedTuple):
    rects: Mapping[str, Rect]
    """The boxes, relative to the block's top left corner."""
    width: float
    height: float
    vertical: bool = False
    """Whether its transitions flow downwards, and not to the right."""

    @property
    def aspect_error(self) -> float:
        """How far the aspect ratio is from the target, on a logarithmic scale."""
        return abs(log(max(self.width, 1) / max(self.height, 1) / TARGET_ASPECT))

    def flipped(self, axis: int) -> "LayoutBlock":
        """The mirror image along x (axis 0) or y (axis 1)."""
        return self._replace(
            rects={
                key: rect.moved(0, self.height - rect.top - rect.bottom)
                if axis
                else rect.moved(self.width - rect.left - rect.right, 0)
                for key, rect in self.rects.items()
            }
        )


def pack_rows(
    blocks: Sequence[LayoutBlock], gap: float, snake: bool = False, fill: bool = False
) -> LayoutBlock:
    """In rows, in the given order, as near a screen's proportions as they go.

    With `snake`, every other row runs backwards, so that neighbours in the order stay close. With `fill`,
    each block is one box, which is stretched so that all of them together tile a rectangle.
    """
    if len(blocks) == 1:
        return blocks[0]
    widest, total = max(block.width for block in blocks), sum(block.width + gap for block in blocks)
    limits = [widest * (total / widest) ** (step / 24) for step in range(25)]
    rows = min(
        (_break_rows(blocks, gap, limit) for limit in limits), key=lambda each: _screen_height(each, gap)
    )
    width, height = _size(rows, gap)
    rects, y = {}, 0.0
    for number, row in enumerate(rows):
        row_width, row_height = _size([row], gap)
        spare, x = (width - row_width) / len(row) if fill else 0, 0.0
        for block in row:
            for key, rect in block.rects.items():
                rect = Rect.sized(x, y, block.width + spare, row_height) if fill else rect.moved(x, y)
                rects[key] = rect.moved(width - rect.left - rect.right, 0) if snake and number % 2 else rect
            x += block.width + spare + gap
        y += row_height + gap
    return LayoutBlock(rects, width, height)


def _break_rows(blocks: Sequence[LayoutBlock], gap: float, limit: float) -> list[list[LayoutBlock]]:
    rows: list[list[LayoutBlock]] = [[]]
    x = 0.0
    for block in blocks:
        if rows[-1] and x + block.width > limit:
            rows.append([])
            x = 0
        rows[-1].append(block)
        x += block.width + gap
    return rows


def _size(rows: list[list[LayoutBlock]], gap: float) -> tuple[float, float]:
    width = max(sum(block.width + gap for block in row) for row in rows)
    return width - gap, sum(max(block.height for block in row) + gap for row in rows) - gap


def _screen_height(rows: list[list[LayoutBlock]], gap: float) -> float:
    """The height of the smallest screen that shows them."""
    width, height = _size(rows, gap)
    return max(width / TARGET_ASPECT, height)
