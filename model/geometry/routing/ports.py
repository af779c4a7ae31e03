"""Ports: the points on a state's border where a route may start or end."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from model.geometry.frames import StateFrame
from model.geometry.routing.astar import DOWN, UP, Port
from model.geometry.routing.lanes import port_range
from model.geometry.shapes import Line, Point, Rect

_OFF_TIP_COST = 80
_OUT_OF_LANE_COST = 90
_THROUGH_HEADER_COST = 120


class Endpoint(NamedTuple):
    frame: StateFrame
    preferred: Point
    """The preferred x for a port on the top or bottom, and the preferred y for one on a side."""
    inward: bool
    """Whether the route runs inside this state, to or from one of its descendants."""

    def tracks(self, axis: int) -> list[float]:
        rect = self.frame.rect
        return [
            rect[axis],
            rect[axis + 2],
            *([] if self.inward else [self.preferred[axis], rect.centre[axis]]),
        ]

    def ports(self, tracks: Sequence[list[float]], window: Rect) -> list[Port]:
        rect, ports = self.frame.rect, []
        for axis in (0, 1):
            first, last = port_range(rect, axis)
            stops, preferred = tracks[axis], self.preferred[axis]
            # This exceeds the length that could be saved, so a route keeps to the middle of a small side.
            cost_per_pixel = 0 if self.inward else 1.05 + 8 / (rect[axis + 2] - rect[axis])
            off_preferred_cost = (
                _OFF_TIP_COST
                if self.frame.outline != "box"
                else 0
                if first <= preferred <= last
                else _OUT_OF_LANE_COST
            )
            for heading, side in ((3 - axis, rect[1 - axis]), (1 - axis, rect[3 - axis])):
                if not window[1 - axis] <= side <= window[3 - axis]:
                    continue
                penalty = _THROUGH_HEADER_COST if self.inward and heading == UP else 0
                ports += [
                    (
                        (side, at) if axis else (at, side),
                        heading ^ 2 if self.inward else heading,
                        penalty
                        if at == preferred
                        else penalty + off_preferred_cost + cost_per_pixel * min(abs(at - preferred), 48),
                    )
                    for at in stops[bisect_left(stops, first) : bisect_right(stops, last)]
                ]
        return ports


def side_point(rect: Rect, heading: int, shift: float, distance: float = 0) -> Point:
    """A point `shift` from the middle of the side that faces `heading`, and `distance` away from it."""
    x, y = rect.centre
    sign = 1 if heading <= DOWN else -1
    edge = rect[heading ^ 2] + sign * distance
    return (x + shift, edge) if heading & 1 else (edge, y + shift)


def leaves_side(frame: StateFrame, point: Point, following: Point, inward: bool) -> bool:
    """Whether a line that starts with these two points leaves from a side of the frame, at a right angle."""
    along = int(point[0] == following[0])
    rect, forward = frame.rect, following[along] > point[along]
    first, last = port_range(rect, 1 - along)
    side = rect[along + 2] if forward != inward else rect[along]
    return abs(point[along] - side) < 0.01 and first - 0.01 <= point[1 - along] <= last + 0.01


def extend_to_outlines(line: Line, source: StateFrame | None, target: StateFrame | None) -> Line:
    """Lengthens a line from its ends' rectangles to their outlines."""
    first = _on_outline(source, line[0], line[1]) if source and source.outline != "box" else line[0]
    last = _on_outline(target, line[-1], line[-2]) if target and target.outline != "box" else line[-1]
    return (first, *line[1:-1], last)


def _on_outline(frame: StateFrame, point: Point, outside: Point) -> Point:
    along = int(point[0] == outside[0])
    centre, size = frame.rect.centre, (frame.rect.width, frame.rect.height)
    off = min(1, abs(point[1 - along] - centre[1 - along]) * 2 / size[1 - along])
    depth = 1 - off if frame.outline == "diamond" else sqrt(1 - off * off)
    at = centre[along] + (point[along] - centre[along]) * depth
    return (point[0], at) if along else (at, point[1])
