"""Routes self-loops by trying rings of growing size on each side of the state."""

from math import inf

from model.geometry.cards import Pill
from model.geometry.frames import StateFrame
from model.geometry.routing.astar import DOWN, LEFT, RIGHT, UP
from model.geometry.routing.costs import (
    CROSSING,
    LABEL_ON_STATE,
    cost_bands,
    label_cost,
    label_penalties,
    line_cost,
)
from model.geometry.routing.lanes import port_range
from model.geometry.routing.obstacle_map import Obstacles
from model.geometry.routing.ports import side_point
from model.geometry.shapes import Line, Rect

_NECK_LENGTH = 16
_MAX_RINGS = 6
_SIDE_COSTS = {UP: 0, DOWN: 30, RIGHT: 60, LEFT: 90}


def loop_margin(pill: Pill) -> float:
    """How far from its state a loop and its label may reach."""
    return max(pill.width, 24) + _NECK_LENGTH + _MAX_RINGS * (max(pill.height, 16) + 8)


def _loop(rect: Rect, pill: Pill, heading: int = UP, shift: float = 0, ring: int = 0) -> tuple[Line, Rect]:
    """A loop on one side, with its label on the far end. A later ring clears the labels of earlier ones."""
    along = 1 - (heading & 1)
    size = pill.width, pill.height
    first, last = port_range(rect, along)
    half = min((last - first) / 2, _half_width(size[along], last - first) + 12 * ring)
    shift *= (last - first) / 2 - half
    distance = _NECK_LENGTH + max(8, round(size[1 - along] / 2)) + ring * (max(pill.height, 16) + 8)
    corners = ((shift - half, 0), (shift - half, distance), (shift + half, distance), (shift + half, 0))
    line = tuple(side_point(rect, heading, *corner) for corner in corners)
    return line, Rect.centred(side_point(rect, heading, shift, distance), *size)


def _half_width(label: float, side: float) -> float:
    """Well outside the label's ends if the side is long enough, and otherwise well inside them."""
    return max(16, label // 2 + 12 if label + 16 <= side else min(label // 2 - 10, 48))


def best_loop(
    frame: StateFrame, pill: Pill, obstacles: Obstacles, parent_rect: Rect | None
) -> tuple[Line, Rect]:
    """The cheapest loop and its label's rectangle. The label should stay within `parent_rect`."""
    rect = frame.rect
    sides = {
        heading: side_cost
        for heading, side_cost in _SIDE_COSTS.items()
        if heading != LEFT or not frame.initial
    }
    bands, penalties = (cost_bands(obstacles, 0), cost_bands(obstacles, 1)), label_penalties(obstacles)
    best, best_cost = _loop(rect, pill), inf
    for ring in range(_MAX_RINGS):
        for heading, side_cost in sides.items():
            for shift in (0, 1, -1):
                line, label = _loop(rect, pill, heading, shift, ring)
                cost = side_cost + 10 * abs(shift) + line_cost(line, bands)
                cost += LABEL_ON_STATE if parent_rect and not parent_rect.holds(label) else 0
                if cost < best_cost and (cost := cost + label_cost(label, penalties)) < best_cost:
                    best, best_cost = (line, label), cost
            if best_cost < CROSSING:
                return best
    return best
