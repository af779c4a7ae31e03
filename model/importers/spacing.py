"""Spreads an imported drawing to fit its cards and labels, by a sweep along each axis."""

from collections.abc import Mapping
from itertools import groupby

from model.chart import Box, Chart
from model.geometry.cards import card_of, pill_of
from model.geometry.scene_outline import with_jumps

_LINE_ROOM = 40
"""How much longer than its label a straight arrow is."""
_Span = tuple[float, float, float]
"""Along one axis: a box's start, its old length and its new length."""


def spread_boxes(chart: Chart) -> dict[str, Box]:
    """Boxes that hold their cards and children. Siblings keep at least the gaps that they had."""
    boxes, drawn = dict(chart.boxes), with_jumps(chart)
    for parent in reversed([None, *chart.tree.descendants(None)]):
        old = {key: chart.boxes[key] for key in chart.tree.children(parent) if key in boxes}
        columns = {key: (box.x, box.width, boxes[key].width) for key, box in old.items()}
        rows = {key: (box.y, box.height, boxes[key].height) for key, box in old.items()}
        across = _shifts(columns, _label_gaps(drawn, columns, rows, axis=0))
        down = _shifts(rows, _label_gaps(drawn, rows, columns, axis=1))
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


def _label_gaps(
    chart: Chart, along: Mapping[str, _Span], across: Mapping[str, _Span], axis: int
) -> dict[str, list[tuple[str, float]]]:
    """For each box, those before it that it faces across an arrow, and the room that the label lacks."""
    lacking: dict[str, list[tuple[str, float]]] = {}
    for transition in (chart.transitions[each] for key in along for each in chart.tree.outgoing(key)):
        if len(transition.targets) == 1 and transition.targets[0] in along:
            first, last = sorted((transition.source, *transition.targets), key=along.__getitem__)
            (a, a_length, _), (b, b_length, _) = across[first], across[last]
            gap = along[last][0] - along[first][0] - along[first][1]
            if gap >= 0 and a < b + b_length and b < a + a_length and first != last:
                pill = pill_of(chart, transition)
                lacking.setdefault(last, []).append(
                    (first, (pill.width, pill.height)[axis] + _LINE_ROOM - gap)
                )
    return lacking


def _shifts(spans: Mapping[str, _Span], lacking: Mapping[str, list[tuple[str, float]]]) -> dict[str, float]:
    """How far each span must move to keep its distance from those before it, and to gain what it lacks."""
    starts = [(start, True, key) for key, (start, _, _) in spans.items()]
    ends = [(start + length, False, key) for key, (start, length, _) in spans.items()]
    shifts: dict[str, float] = {}
    shift = 0.0

    def end_shift(key: str) -> float:
        _, old_length, new_length = spans[key]
        return shifts.get(key, shift) + new_length - old_length

    for (_, is_start), events in groupby(sorted(starts + ends), key=lambda each: each[:2]):
        keys = [key for _, _, key in events]
        if is_start:
            # Boxes that start in line stay in line.
            needs = (end_shift(other) + more for key in keys for other, more in lacking.get(key, ()))
            shift = max([shift, *needs])
            shifts |= dict.fromkeys(keys, shift)
        else:
            shift = max(shift, *map(end_shift, keys))
    return shifts
