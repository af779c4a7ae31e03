"""Label placement: scores candidate positions along each segment of a line, and takes the best."""

from itertools import pairwise
from math import inf
from typing import NamedTuple

from model.geometry.cards import Pill
from model.geometry.routing.costs import LABEL_GAP, LABEL_ON_CORNER
from model.geometry.shapes import Line, Rect, length_of

_TAIL_MARGIN, _HEAD_MARGIN, _CORNER_MARGIN = 8, 14, 8
_PREFERRED_GAP = 12
"""The gap between a label and its neighbours, where there is room."""
_MAX_DISTANCE = 200
"""On a long transition the label stays near the source, where the reader's eye is."""
_COVERS_END_COST = 500


class LabelPlacement(NamedTuple):
    cost: float
    """Zero if the label covers nothing but a straight part of its own line."""
    rect: Rect


def place_label(
    line: Line, pill: Pill, penalties: list[tuple[Rect, float]], near_start: bool = False
) -> LabelPlacement:
    """Places a label near the middle of the line, or near its start with `near_start`."""
    size = pill.width, pill.height
    ideal = 0 if near_start else min(length_of(line) / 2, _MAX_DISTANCE)
    best, walked = (inf, 0.0, line[0]), 0.0
    for index, (a, b) in enumerate(pairwise(line)):
        axis = int(a[0] == b[0])
        sign, length = (1 if b[axis] > a[axis] else -1), abs(b[axis] - a[axis])
        if best[0] < (walked - ideal) / 100:
            break
        at, half, reach = a[1 - axis], size[axis] / 2, size[1 - axis] / 2 + LABEL_GAP - 1
        # From here on, positions are distances from `a`.
        blocked = []
        for rect, penalty in penalties:
            if rect[1 - axis] < at + reach and at - reach < rect[3 - axis]:
                start = rect[axis] - a[axis] if sign > 0 else a[axis] - rect[axis + 2]
                end = start + rect[axis + 2] - rect[axis] + half + LABEL_GAP
                if end > 0 and (start := start - half - LABEL_GAP) < length:
                    blocked.append((start, end, penalty))
        first, last = index == 0, index == len(line) - 2
        low, high = (
            half + (_TAIL_MARGIN if first else _CORNER_MARGIN),
            length - half - (_HEAD_MARGIN if last else _CORNER_MARGIN),
        )
        middle = length / 2
        preferred = (
            middle
            if length < 2 * _MAX_DISTANCE and not near_start
            else min(max(ideal - walked, low + 16), high - 16)
        )
        edges = {
            edge
            for start, end, _ in blocked
            for edge in (start - _PREFERRED_GAP, start, end, end + _PREFERRED_GAP)
        }
        for position in (preferred, middle, low, high, *sorted(edges)):
            # Prefer the ideal position, the middle of a segment, and horizontal segments.
            score = abs(walked + position - ideal) / 100 + min(abs(position - preferred), 200) / 50 + axis / 2
            if score >= best[0] or not 0 <= position <= length:
                continue
            cost = sum(penalty for start, end, penalty in blocked if start < position < end)
            if position < low:
                cost += (
                    _COVERS_END_COST * (low - position) / _TAIL_MARGIN
                    if first
                    else _corner_cost(low - position)
                )
            if position > high:
                cost += (
                    _COVERS_END_COST * (position - high) / _HEAD_MARGIN
                    if last
                    else _corner_cost(position - high)
                )
            score += cost + 2 * any(
                start - _PREFERRED_GAP < position < end + _PREFERRED_GAP for start, end, _ in blocked
            )
            if score < best[0]:
                along = a[axis] + sign * position
                best = score, cost, ((at, along) if axis else (along, at))
        walked += length
    return LabelPlacement(best[1], Rect.centred(best[2], *size))


def _corner_cost(depth: float) -> float:
    """The cost of covering a corner. One at the label's edge looks worse than one well under it."""
    return LABEL_ON_CORNER if depth >= _CORNER_MARGIN + 10 else 2 * LABEL_ON_CORNER
