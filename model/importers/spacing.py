"""Spreads an imported drawing to fit cards that are larger than its boxes, by a sweep along each axis."""

from collections.abc import Mapping

from model.chart import Box, Chart
from model.geometry.cards import card_of


def spread_boxes(chart: Chart) -> dict[str, Box]:
    """Boxes that hold their cards and children. Siblings keep at least the gaps that they had."""
    boxes = dict(chart.boxes)
    for parent in reversed([None, *chart.tree.descendants(None)]):
        old = {key: chart.boxes[key] for key in chart.tree.children(parent) if key in boxes}
        across = _shifts({key: (box.x, box.width, boxes[key].width) for key, box in old.items()})
        down = _shifts({key: (box.y, box.height, boxes[key].height) for key, box in old.items()})
        card = card_of(chart, parent) if parent and parent in boxes else None
        drop = max(0, card.height - min(box.y for box in old.values())) if card and old else 0
        wider = taller = 0.0
        for key, box in old.items():
            width, height = boxes[key].width, boxes[key].height
            boxes[key] = Box(x=box.x + across[key], y=box.y + down[key] + drop, width=width, height=height)
            wider = max(wider, across[key] + width - box.width)
            taller = max(taller, down[key] + drop + height - box.height)
        if parent and card:
            box = boxes[parent]
            width, height = max(box.width + wider, card.width), max(box.height + taller, card.height)
            boxes[parent] = Box(x=box.x, y=box.y, width=width, height=height)
    return boxes


def _shifts(spans: Mapping[str, tuple[float, float, float]]) -> dict[str, float]:
    """How far each span must move to keep its distance from those before it.

    A span is its start, its old length and its new length.
    """
    starts = [(start, True, key) for key, (start, _, _) in spans.items()]
    ends = [(start + length, False, key) for key, (start, length, _) in spans.items()]
    shifts: dict[str, float] = {}
    shift = 0.0
    for _, is_start, key in sorted(starts + ends):
        if is_start:
            shifts[key] = shift
        else:
            _, old_length, new_length = spans[key]
            shift = max(shift, shifts.get(key, shift) + new_length - old_length)
    return shifts
