"""Arrows that come back to the state they left."""

from math import inf

from model.geometry.board import Surroundings
from model.geometry.cards import Pill
from model.geometry.costs import CROSSING, LABEL_ON_STATE, bars_of, label_hazards, label_price, price_of
from model.geometry.frames import Frame
from model.geometry.lanes import span_of
from model.geometry.ports import side_point
from model.geometry.search import DOWN, LEFT, RIGHT, UP
from model.geometry.shapes import Line, Rect

_NECK = 16
_RINGS = 6
_SIDES = {UP: 0, DOWN: 30, RIGHT: 60, LEFT: 90}


def loop_room(pill: Pill) -> float:
    """How far from its state a loop and its label may reach."""
    return max(pill.width, 24) + _NECK + _RINGS * (max(pill.height, 16) + 8)


def _loop(rect: Rect, pill: Pill, heading: int = UP, shift: float = 0, ring: int = 0) -> tuple[Line, Rect]:
    """A loop on one side, with its label on the far end. A later ring clears the labels of earlier ones."""
    along = 1 - (heading & 1)
    size = pill.width, pill.height
    first, last = span_of(rect, along)
    half = min((last - first) / 2, _half_width(size[along], last - first) + 12 * ring)
    shift *= (last - first) / 2 - half
    out = _NECK + max(8, round(size[1 - along] / 2)) + ring * (max(pill.height, 16) + 8)
    corners = ((shift - half, 0), (shift - half, out), (shift + half, out), (shift + half, 0))
    line = tuple(side_point(rect, heading, *corner) for corner in corners)
    return line, Rect.centred(side_point(rect, heading, shift, out), *size)


def _half_width(label: float, side: float) -> float:
    """Well outside the label's ends if the side is long enough, and otherwise well inside them."""
    return max(16, label // 2 + 12 if label + 16 <= side else min(label // 2 - 10, 48))


def best_loop(frame: Frame, pill: Pill, near: Surroundings, inside: Rect | None) -> tuple[Line, Rect]:
    """`inside` is the state's parent."""
    rect = frame.rect
    sides = {heading: dislike for heading, dislike in _SIDES.items() if heading != LEFT or not frame.initial}
    bars, hazards = (bars_of(near, 0), bars_of(near, 1)), label_hazards(near)
    best, lowest = _loop(rect, pill), inf
    for ring in range(_RINGS):
        for heading, dislike in sides.items():
            for shift in (0, 1, -1):
                line, label = _loop(rect, pill, heading, shift, ring)
                price = dislike + 10 * abs(shift) + price_of(line, bars)
                price += LABEL_ON_STATE if inside and not inside.holds(label) else 0
                if price < lowest and (price := price + label_price(label, hazards)) < lowest:
                    best, lowest = (line, label), price
            if lowest < CROSSING:
                return best
    return best
