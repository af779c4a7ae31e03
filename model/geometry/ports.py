"""Where on a state's border an arrow may start or end."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from model.geometry.frames import Frame
from model.geometry.search import DOWN, UP, Port
from model.geometry.shapes import Line, Point, Rect

_OFF_TIP = 70
_THROUGH_HEADER = 120


class End(NamedTuple):
    frame: Frame
    inward: bool = False
    """Whether the arrow runs inside this state, to or from something that it holds."""
    shift: tuple[float, float] = (0, 0)
    """How far from the middle of a side it would rather be, to leave room for others of the same pair."""

    def wish(self, axis: int) -> float:
        rect = self.frame.rect
        middle = (rect[axis] + rect[axis + 2]) / 2
        return middle + self.shift[axis] if self.frame.outline == "box" else middle

    def tracks(self, axis: int) -> list[float]:
        rect = self.frame.rect
        return [rect[axis], rect[axis + 2], *([] if self.inward else [self.wish(axis)])]

    def ports(self, tracks: Sequence[list[float]]) -> list[Port]:
        rect, found = self.frame.rect, []
        for axis in (0, 1):
            first, last = span_of(rect, axis)
            size, wish, stops = rect[axis + 2] - rect[axis], self.wish(axis), tracks[axis]
            for at in stops[bisect_left(stops, first) : bisect_right(stops, last)]:
                # Dearer than the length it could save, so that an arrow keeps to the middle of a small side.
                off = 0 if self.inward else abs(at - wish)
                cost = min(off, 48) * (1.05 + 8 / size) + (
                    _OFF_TIP if off and self.frame.outline != "box" else 0
                )
                for heading, side in ((3 - axis, rect[1 - axis]), (1 - axis, rect[3 - axis])):
                    fee = _THROUGH_HEADER if self.inward and heading == UP else 0
                    point = (side, at) if axis else (at, side)
                    found.append(Port(point, heading ^ 2 if self.inward else heading, cost + fee))
        return found


def span_of(rect: Rect, axis: int) -> tuple[float, float]:
    """The part of a side that is clear of the rounded corners."""
    size = rect[axis + 2] - rect[axis]
    corner = min(size / 2, 8 if size < 72 else 12 if size < 200 else 24)
    return rect[axis] + corner, rect[axis + 2] - corner


def side_point(rect: Rect, heading: int, shift: float, out: float = 0) -> Point:
    """A point `shift` from the middle of the side that faces `heading`, and `out` away from it."""
    x, y = rect.centre
    sign = 1 if heading <= DOWN else -1
    edge = rect[heading ^ 2] + sign * out
    return (x + shift, edge) if heading & 1 else (edge, y + shift)


def touches(frame: Frame, point: Point, following: Point, inward: bool) -> bool:
    """Whether a line that starts with these two points leaves from a side of the frame, at a right angle."""
    along = int(point[0] == following[0])
    rect, forward = frame.rect, following[along] > point[along]
    first, last = span_of(rect, 1 - along)
    side = rect[along + 2] if forward != inward else rect[along]
    return abs(point[along] - side) < 0.01 and first - 0.01 <= point[1 - along] <= last + 0.01


def reaching(line: Line, source: Frame | None, target: Frame | None) -> Line:
    """Lengthens a line from its ends' rectangles to their outlines."""
    first = _on_outline(source, line[0], line[1]) if source and source.outline != "box" else line[0]
    last = _on_outline(target, line[-1], line[-2]) if target and target.outline != "box" else line[-1]
    return (first, *line[1:-1], last)


def _on_outline(frame: Frame, point: Point, outside: Point) -> Point:
    along = int(point[0] == outside[0])
    centre, size = frame.rect.centre, (frame.rect.width, frame.rect.height)
    off = min(1, abs(point[1 - along] - centre[1 - along]) * 2 / size[1 - along])
    depth = 1 - off if frame.outline == "diamond" else sqrt(1 - off * off)
    at = centre[along] + (point[along] - centre[along]) * depth
    return (point[0], at) if along else (at, point[1])
