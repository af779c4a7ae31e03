"""Brings a block that is too long or too thin nearer to a screen's proportions."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from math import ceil, sqrt

from model.geometry.shapes import Rect
from model.layout.blocks import LayoutBlock
from model.layout.dot import LayoutEdge, LayoutNode

_ROW_GAP = 40
_MAX_ASPECT = 2.7


def wrap_layers(
    block: LayoutBlock, nodes: Mapping[str, LayoutNode], edges: Sequence[LayoutEdge], aspect: float
) -> LayoutBlock:
    """Cuts a left-to-right layout between its layers, and wraps it into rows of alternating direction."""
    layers = sorted({rect.centre[0] for rect in block.rects.values()})
    count = min(len(layers), max(2, round(sqrt(block.width / (block.height + 2 * _ROW_GAP) / aspect))))
    starts = layers[:: ceil(len(layers) / count)]
    row_of = {key: bisect_right(starts, rect.centre[0]) - 1 for key, rect in block.rects.items()}
    rects: dict[str, Rect] = {}
    top = end = 0.0
    for row in range(len(starts)):
        members = {key: rect for key, rect in block.rects.items() if row_of[key] == row}
        first, last = starts[row], max(rect.centre[0] for rect in members.values())
        sign = -1 if row % 2 else 1
        # Each row starts right under the end of the one above.
        for key, rect in members.items():
            rects[key] = rect.moved(end + sign * (rect.centre[0] - first) - rect.centre[0], top)
        end += sign * (last - first)
        cut = [
            height
            for edge in edges
            if edge.second and row_of[edge.first] <= row < row_of[edge.second]
            for _, height in edge.labels
        ]
        top += block.height + _ROW_GAP + 8 * (max(cut, default=0) // 8 + min(len(cut) - 1, 12))
    bounds = Rect.holding(rect.grown(nodes[key].margin[0]) for key, rect in rects.items())
    height = max(rect.top - block.rects[key].top for key, rect in rects.items()) + block.height
    return LayoutBlock(
        {key: rect.moved(-bounds.left, 0) for key, rect in rects.items()}, bounds.width, height
    )


def widen_thin_block(block: LayoutBlock) -> LayoutBlock:
    """Widens the gaps across a block that is still too thin. Boxes that are all in one line are staggered."""
    bounds = Rect.holding(block.rects.values())
    axis = int(bounds.width > bounds.height)
    wanted = max(bounds.width, bounds.height) / _MAX_ASPECT
    middles = {key: rect.centre[axis] for key, rect in block.rects.items()}
    if max(middles.values()) - min(middles.values()) < _ROW_GAP:
        middles = {key: number % 2 for number, key in enumerate(block.rects)}
    least, spread = min(middles.values()), max(middles.values()) - min(middles.values())
    rects, extra = dict(block.rects), 0.0
    # The outermost boxes need not be those with the outermost middles, so this takes a few rounds.
    while spread and (shortfall := wanted - _breadth(rects.values(), axis)) > 0:
        extra += shortfall + 8
        for key, rect in block.rects.items():
            step = 8 * round((middles[key] - least) / spread * extra / 8)
            rects[key] = rect.moved(0, step) if axis else rect.moved(step, 0)
    width, height = block.width + extra * (1 - axis), block.height + extra * axis
    return block._replace(rects=rects, width=width, height=height, lines={}) if extra else block


def _breadth(rects: Iterable[Rect], axis: int) -> float:
    bounds = Rect.holding(rects)
    return bounds[axis + 2] - bounds[axis]
