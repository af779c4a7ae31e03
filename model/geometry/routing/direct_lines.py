"""The fast path: straight and L-shaped lines, which most transitions can take without a search."""

from model.geometry.routing.lanes import port_range
from model.geometry.routing.obstacle_map import Obstacles, segments_of
from model.geometry.routing.ports import Endpoint
from model.geometry.shapes import Line

_MIN_LEG_LENGTH = 20
_CLEARANCE = 11


def direct_lines(start: Endpoint, goal: Endpoint) -> list[Line]:
    if start.inward or goal.inward:
        return []
    a, b = start.frame.rect, goal.frame.rect
    found: list[Line] = []
    for along, across in ((0, 1), (1, 0)):
        if a[along + 2] < b[along] or b[along + 2] < a[along]:
            forward = a[along] < b[along]
            leave, arrive = (a[along + 2], b[along]) if forward else (a[along], b[along + 2])
            smaller = min(start, goal, key=lambda end: end.frame.rect[across + 2] - end.frame.rect[across])
            if _accepts_port(start, across, at := smaller.preferred[across]) and _accepts_port(
                goal, across, at
            ):
                points = [(leave, at), (arrive, at)]
            else:
                at, turn = start.preferred[across], goal.preferred[along]
                side = b[across] if at < b[across] else b[across + 2]
                clear = not b[across] - _MIN_LEG_LENGTH < at < b[across + 2] + _MIN_LEG_LENGTH
                facing = a[across] < b[across + 2] and b[across] < a[across + 2]
                if facing or not (
                    clear and _accepts_port(start, across, at) and _accepts_port(goal, along, turn)
                ):
                    continue
                points = [(leave, at), (turn, at), (turn, side)]
            found.append(tuple((y, x) if along else (x, y) for x, y in points))
    return found


def is_clear(line: Line, obstacles: Obstacles, start: Endpoint, goal: Endpoint) -> bool:
    """Whether a line crosses no transition, and keeps its distance from everything but its own ends."""
    others = [box for box in obstacles.boxes if box != start.frame.rect and box != goal.frame.rect]
    others += obstacles.segments + obstacles.labels
    for segment in segments_of(line):
        axis = int(segment.left == segment.right)
        x, y = (_CLEARANCE, 0) if axis else (0, _CLEARANCE)
        left, top, right, bottom = segment.left - x, segment.top - y, segment.right + x, segment.bottom + y
        alongside = [border for border in obstacles.borders if border[axis] != border[axis + 2]]
        for r in others + alongside:
            if r[0] < right and left < r[2] and r[1] < bottom and top < r[3]:
                return False
        if any(map(segment.overlaps, obstacles.decorations)):
            return False
    return True


def _accepts_port(end: Endpoint, axis: int, at: float) -> bool:
    first, last = port_range(end.frame.rect, axis)
    return first <= at <= last if end.frame.outline == "box" else at == end.preferred[axis]
