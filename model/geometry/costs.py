"""What makes one route worse than another, counted in pixels of extra length."""

from math import inf

from model.geometry.board import Surroundings, segments_of
from model.geometry.shapes import Line, Rect

BEND = 56
CROSSING = 400
BORDER_CROSSING = 40
OVERLAP = 460
UNDER_LABEL = 460
GRAZE = 110
LABEL_ON_CORNER = 50
LABEL_ON_LINE = 300
LABEL_ON_BORDER = 900
LABEL_ON_STATE = 4000

CLEARANCE = 20
"""How far arrows like to stay from states."""
SPACING = 12
"""Between arrows that run side by side."""
LABEL_GAP = 4

Bar = tuple[float, float, float, float, float]
"""Travel strictly between the first two numbers across, and the next two along, costs the last."""


def bars_of(near: Surroundings, axis: int) -> list[Bar]:
    """What is in the way of travel along x (axis 0) or y (axis 1)."""
    start, low, end, high = (0, 1, 2, 3) if axis == 0 else (1, 0, 3, 2)
    bars: list[Bar] = [(r[low] - 4, r[high] + 4, r[start], r[end], inf) for r in near.walls]
    bars += [(r[low], r[high], r[start], r[end], inf) for r in near.signs]
    bars += [(r[low] - 13, r[low], r[start] - 4, r[end] + 4, GRAZE) for r in near.walls]
    bars += [(r[high], r[high] + 13, r[start] - 4, r[end] + 4, GRAZE) for r in near.walls]
    bars += [(r[low] - 3, r[high] + 3, r[start] - 3, r[end] + 3, UNDER_LABEL) for r in near.labels]
    for rects, gap, crossing in ((near.segments, SPACING - 3, CROSSING), (near.borders, 9, BORDER_CROSSING)):
        bars += [
            (r[low] - gap, r[low] + gap, r[start] - 2, r[end] + 2, OVERLAP)
            if r[low] == r[high]
            else (r[low] - 1, r[high] + 1, r[start], r[start], crossing)
            for r in rects
        ]
    return bars


def price_of(line: Line, bars: tuple[list[Bar], list[Bar]]) -> float:
    price: float = BEND * (len(line) - 2)
    for segment in segments_of(line):
        axis = int(segment.left == segment.right)
        first, last, at = segment[axis], segment[axis + 2], segment[1 - axis]
        price += last - first
        price += sum(
            fee
            for low, high, start, end, fee in bars[axis]
            if low < at < high and start < last and first < end
        )
    return price


def label_hazards(near: Surroundings) -> list[tuple[Rect, float]]:
    """What a label should stay off, with the cost of covering each."""
    return [
        *((rect, LABEL_ON_STATE) for rect in near.walls + near.signs + near.labels),
        *((rect, LABEL_ON_BORDER) for rect in near.borders),
        *((rect, LABEL_ON_LINE) for rect in near.segments),
    ]


def label_price(label: Rect, hazards: list[tuple[Rect, float]]) -> float:
    left, top, right, bottom = label.grown(LABEL_GAP - 1)
    return sum(fee for r, fee in hazards if r[0] < right and left < r[2] and r[1] < bottom and top < r[3])
