"""Temporary boxes, packed in rows, for states and stickies that have no position yet."""

from collections.abc import Mapping
from itertools import chain, filterfalse
from math import sqrt

from model.chart import Box, Chart
from model.geometry.cards import INITIAL_ROOM, PADDING, STICKY_SIZE, card_of

_GAP = 72


def unplaced(chart: Chart) -> set[str]:
    return set(filterfalse(chart.boxes.__contains__, chain(chart.states, chart.stickies)))


def members_of(chart: Chart) -> dict[str | None, list[str]]:
    """The states and stickies directly inside each state. A sticky whose parent is gone is at the top."""
    members: dict[str | None, list[str]] = {}
    for key, state in chart.states.items():
        members.setdefault(state.parent, []).append(key)
    for key, sticky in chart.stickies.items():
        members.setdefault(sticky.parent if sticky.parent in chart.states else None, []).append(key)
    return members


def all_boxes(chart: Chart) -> Mapping[str, Box]:
    """The chart's boxes, plus a temporary one for each unplaced element, below its placed siblings."""
    missing = unplaced(chart)
    if not missing:
        return chart.boxes
    members, boxes = members_of(chart), dict(chart.boxes)

    def fill(parent: str | None) -> tuple[float, float]:
        """Places a state's members and returns the size that it needs."""
        if parent in chart.stickies:
            return STICKY_SIZE
        keys = members.get(parent, [])
        sizes = {key: fill(key) for key in keys if key in missing or key in members}
        width, top = card_of(chart, parent)[-2:] if parent else (0, 0)
        if not keys:
            return width, top
        top = max([top + PADDING, *(boxes[key].y + boxes[key].height + _GAP for key in keys if key in boxes)])
        boxes.update(_rows({key: size for key, size in sizes.items() if key in missing}, top))
        right = max(boxes[key].x + boxes[key].width for key in keys)
        return max(width, right + PADDING), max(boxes[key].y + boxes[key].height for key in keys) + PADDING

    fill(None)
    return boxes


def _rows(sizes: Mapping[str, tuple[float, float]], top: float) -> dict[str, Box]:
    limit = sqrt(1.6 * sum((width + _GAP) * (height + _GAP) for width, height in sizes.values()))
    boxes, x, bottom = {}, 0.0, top
    for key, (width, height) in sizes.items():
        if x >= limit:
            x, top = 0, bottom + _GAP
        boxes[key] = Box(x=PADDING + INITIAL_ROOM + x, y=top, width=width, height=height)
        x, bottom = x + width + _GAP, max(bottom, top + height)
    return boxes
