"""The router's cost function. Penalties are measured in pixels of extra length."""

from math import inf

from model.geometry.routing.obstacle_map import Obstacles, segments_of
from model.geometry.shapes import Line, Rect

BEND = 56
CROSSING = 400
BORDER_CROSSING = 40
OVERLAP = 460
UNDER_LABEL = 460
NEAR_BOX = 110
LABEL_ON_CORNER = 50
LABEL_ON_LINE = 300
LABEL_ON_BORDER = 900
LABEL_ON_STATE = 4000

CLEARANCE = 20
"""The preferred distance between a route and a state."""
SPACING = 12
"""The distance between parallel segments."""
LABEL_GAP = 4

CostBand = tuple[float, float, float, float, float]
"""A band is (low, high, start, end, penalty).

A segment pays the penalty if it lies strictly between low and high across its axis, and overlaps start to end
along it.
"""


def cost_bands(obstacles: Obstacles, axis: int) -> list[CostBand]:
    """The penalties for travel along x (axis 0) or y (axis 1)."""
    start, low, end, high = (0, 1, 2, 3) if axis == 0 else (1, 0, 3, 2)
    bands: list[CostBand] = [(r[low] - 4, r[high] + 4, r[start], r[end], inf) for r in obstacles.boxes]
    bands += [(r[low], r[high], r[start], r[end], inf) for r in obstacles.decorations]
    bands += [(r[low] - 13, r[low], r[start] - 4, r[end] + 4, NEAR_BOX) for r in obstacles.boxes]
    bands += [(r[high], r[high] + 13, r[start] - 4, r[end] + 4, NEAR_BOX) for r in obstacles.boxes]
    bands += [(r[low] - 3, r[high] + 3, r[start] - 3, r[end] + 3, UNDER_LABEL) for r in obstacles.labels]
    for rects, gap, crossing in (
        (obstacles.segments, SPACING - 3, CROSSING),
        (obstacles.borders, 9, BORDER_CROSSING),
    ):
        bands += [
            (r[low] - gap, r[low] + gap, r[start] - 2, r[end] + 2, OVERLAP)
            if r[low] == r[high]
            else (r[low] - 1, r[high] + 1, r[start], r[start], crossing)
            for r in rects
        ]
    return bands


def line_cost(line: Line, bands: tuple[list[CostBand], list[CostBand]]) -> float:
    cost: float = BEND * (len(line) - 2)
    for segment in segments_of(line):
        axis = int(segment.left == segment.right)
        first, last, at = segment[axis], segment[axis + 2], segment[1 - axis]
        cost += last - first
        cost += sum(
            penalty
            for low, high, start, end, penalty in bands[axis]
            if low < at < high and start < last and first < end
        )
    return cost


def label_penalties(obstacles: Obstacles) -> list[tuple[Rect, float]]:
    """The rectangles that a label should avoid, each with the penalty for covering it."""
    return [
        *((rect, LABEL_ON_STATE) for rect in obstacles.boxes + obstacles.decorations + obstacles.labels),
        *((rect, LABEL_ON_BORDER) for rect in obstacles.borders),
        *((rect, LABEL_ON_LINE) for rect in obstacles.segments),
    ]


def label_cost(label: Rect, penalties: list[tuple[Rect, float]]) -> float:
    left, top, right, bottom = label.grown(LABEL_GAP - 1)
    return sum(
        penalty for r, penalty in penalties if r[0] < right and left < r[2] and r[1] < bottom and top < r[3]
    )
