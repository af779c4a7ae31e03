"""Blocks of boxes that are already laid out, and shelf packing of several blocks into one."""

from collections.abc import Callable, Mapping, Sequence
from math import log
from typing import NamedTuple

from model.geometry.shapes import Line, Point, Rect

TARGET_ASPECT = 2.0
"""The proportions of a laptop's canvas, width over height, for when no view is known."""
_SIZE_COST, _SIZE_COST_PER_TRANSITION = 1200, 220
"""What a drawing pays for being e times as large, in the units of bends and crossings."""
_MAX_TRANSITIONS = 48
"""A drawing with more is read in parts, so its crossings matter more than its size."""
_AREA_SHARE = 0.2
_ASPECTS = (0.3, 0.55, 0.9, 1.4, 2, 3, 4.5, 8)


class Screen(NamedTuple):
    """The shape to fill. A drawing that is no higher or wider than the screen is small enough."""

    aspect: float
    transitions: int
    """How many the drawing has. The more there are, the more bends a smaller drawing is worth."""
    height: float = 1

    @property
    def weight(self) -> float:
        return _SIZE_COST + _SIZE_COST_PER_TRANSITION * min(self.transitions, _MAX_TRANSITIONS)

    def shows(self, width: float, height: float) -> bool:
        return max(width / self.aspect, height) <= self.height

    def cost(self, width: float, height: float) -> float:
        """Grows as the zoom at which a drawing fits shrinks, and a little with its area."""
        fit = log(max(width / self.aspect, height, self.height))
        return self.weight * (fit + _AREA_SHARE * log(max(width * height, self.height**2)) / 2)


class SketchedLine(NamedTuple):
    """The way that a layout left free for a transition."""

    label: Point
    line: Line


class LayoutBlock(NamedTuple):
    rects: Mapping[str, Rect]
    """The boxes, relative to the block's top left corner."""
    width: float
    height: float
    vertical: bool = False
    """Whether its transitions flow downwards, and not to the right."""
    cost: float = 0
    """Of its transitions' lengths, bends and crossings, with those inside its boxes."""
    shapes: Mapping[str, int] = {}
    """Which of its shapes each box has taken, if not the first."""
    lines: Mapping[str, SketchedLine] = {}

    def aspect_error(self, aspect: float) -> float:
        """How far its proportions are from these, on a logarithmic scale."""
        return abs(log(max(self.width, 1) / max(self.height, 1) / aspect))

    def screen_height(self, aspect: float) -> float:
        """The height of the smallest screen of these proportions that shows it."""
        return max(self.width / aspect, self.height)

    def flipped(self, axis: int) -> "LayoutBlock":
        """The mirror image along x (axis 0) or y (axis 1)."""
        width, height = round(self.width), round(self.height)
        return self._mapped(lambda x, y: (x, height - y) if axis else (width - x, y))

    def moved(self, dx: float, dy: float) -> "LayoutBlock":
        return self._mapped(lambda x, y: (x + dx, y + dy))

    def _mapped(self, to: Callable[[float, float], Point]) -> "LayoutBlock":
        return self._replace(
            rects={key: Rect.around((to(*rect[:2]), to(*rect[2:]))) for key, rect in self.rects.items()},
            lines={
                key: SketchedLine(to(*label), tuple(to(*point) for point in line))
                for key, (label, line) in self.lines.items()
            },
        )


def best_for(screen: Screen, blocks: Sequence[LayoutBlock]) -> int:
    """The index of the block that suits a screen best."""
    costs = [block.cost + screen.cost(block.width, block.height) for block in blocks]
    return costs.index(min(costs))


def best_shapes(blocks: Sequence[LayoutBlock], transitions: int) -> list[LayoutBlock]:
    """The best block for each of a range of proportions, from tall to wide."""
    best = dict.fromkeys(best_for(Screen(aspect, transitions), blocks) for aspect in _ASPECTS)
    return [blocks[index] for index in best]


def pack_rows(
    blocks: Sequence[LayoutBlock], gap: float, aspect: float, snake: bool = False, fill: bool = False
) -> LayoutBlock:
    """In rows, in the given order, as near the proportions of `aspect` as they go.

    With `snake`, every other row runs backwards, so that neighbours in the order stay close. With `fill`,
    each block is one box, which is stretched so that all of them together tile a rectangle.
    """
    if len(blocks) == 1:
        return blocks[0]
    widest, total = max(block.width for block in blocks), sum(block.width + gap for block in blocks)
    limits = [widest * (total / widest) ** (step / 24) for step in range(25)]
    rows = min(
        (_break_rows(blocks, gap, limit) for limit in limits),
        key=lambda each: _screen_height(each, gap, aspect),
    )
    width, height = _size(rows, gap)
    rects, shapes, y = {}, dict[str, int](), 0.0
    for number, row in enumerate(rows):
        row_width, row_height = _size([row], gap)
        spare, x = (width - row_width) / len(row) if fill else 0, 0.0
        for block in row:
            for key, rect in block.rects.items():
                rect = Rect.sized(x, y, block.width + spare, row_height) if fill else rect.moved(x, y)
                rects[key] = rect.moved(width - rect.left - rect.right, 0) if snake and number % 2 else rect
            shapes.update(block.shapes)
            x += block.width + spare + gap
        y += row_height + gap
    return LayoutBlock(rects, width, height, cost=sum(block.cost for block in blocks), shapes=shapes)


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


def _screen_height(rows: list[list[LayoutBlock]], gap: float, aspect: float) -> float:
    """The height of the smallest screen that shows them."""
    width, height = _size(rows, gap)
    return max(width / aspect, height)
