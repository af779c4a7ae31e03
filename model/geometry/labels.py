"""Finds the best place on an arrow for its label."""

from itertools import pairwise
from math import inf
from typing import NamedTuple

from model.geometry.cards import Pill
from model.geometry.costs import LABEL_GAP, LABEL_ON_CORNER
from model.geometry.shapes import Line, Rect, length_of

_TAIL, _HEAD, _CORNER = 8, 14, 8
_AIR = 12
"""Kept between a label and its neighbours where there is room."""
_FARTHEST = 200
"""On a long arrow the label stays near the source, where the reader's eye is."""
_HIDES_AN_END = 500


class Place(NamedTuple):
    cost: float
    """Zero if the label covers nothing but a straight part of its own line."""
    rect: Rect


def place_label(line: Line, pill: Pill, hazards: list[tuple[Rect, float]], early: bool = False) -> Place:
    """Near the middle of the line, or near its start if `early`."""
    size = pill.width, pill.height
    ideal = 0 if early else min(length_of(line) / 2, _FARTHEST)
    best, walked = (inf, 0.0, line[0]), 0.0
    for index, (a, b) in enumerate(pairwise(line)):
        axis = int(a[0] == b[0])
        sign, length = (1 if b[axis] > a[axis] else -1), abs(b[axis] - a[axis])
        if best[0] < (walked - ideal) / 100:
            break
        at, half, reach = a[1 - axis], size[axis] / 2, size[1 - axis] / 2 + LABEL_GAP - 1
        # From here on, positions are distances from `a`.
        blocked = []
        for rect, fee in hazards:
            if rect[1 - axis] < at + reach and at - reach < rect[3 - axis]:
                start = rect[axis] - a[axis] if sign > 0 else a[axis] - rect[axis + 2]
                end = start + rect[axis + 2] - rect[axis] + half + LABEL_GAP
                if end > 0 and (start := start - half - LABEL_GAP) < length:
                    blocked.append((start, end, fee))
        first, last = index == 0, index == len(line) - 2
        low, high = half + (_TAIL if first else _CORNER), length - half - (_HEAD if last else _CORNER)
        middle = length / 2
        wish = (
            middle if length < 2 * _FARTHEST and not early else min(max(ideal - walked, low + 16), high - 16)
        )
        edges = {edge for start, end, _ in blocked for edge in (start - _AIR, start, end, end + _AIR)}
        for spot in (wish, middle, low, high, *sorted(edges)):
            # Among clean places: near the ideal, in the middle of its segment, and on a level one.
            score = abs(walked + spot - ideal) / 100 + min(abs(spot - wish), 200) / 50 + axis / 2
            if score >= best[0] or not 0 <= spot <= length:
                continue
            cost = sum(fee for start, end, fee in blocked if start < spot < end)
            if spot < low:
                cost += _HIDES_AN_END * (low - spot) / _TAIL if first else _on_corner(low - spot)
            if spot > high:
                cost += _HIDES_AN_END * (spot - high) / _HEAD if last else _on_corner(spot - high)
            score += cost + 2 * any(start - _AIR < spot < end + _AIR for start, end, _ in blocked)
            if score < best[0]:
                along = a[axis] + sign * spot
                best = score, cost, ((at, along) if axis else (along, at))
        walked += length
    return Place(best[1], Rect.centred(best[2], *size))


def _on_corner(depth: float) -> float:
    """A corner that is well under the label looks meant. One at its very edge does not."""
    return LABEL_ON_CORNER if depth >= _CORNER + 10 else 2 * LABEL_ON_CORNER
