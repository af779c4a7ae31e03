"""The straight and one-cornered lines that most arrows can take without a search."""

from model.geometry.board import Surroundings, segments_of
from model.geometry.lanes import span_of
from model.geometry.ports import End
from model.geometry.shapes import Line

_SHORTEST_LEG = 20
_ROOM = 11


def direct_lines(start: End, goal: End) -> list[Line]:
    if start.inward or goal.inward:
        return []
    a, b = start.frame.rect, goal.frame.rect
    found: list[Line] = []
    for along, across in ((0, 1), (1, 0)):
        if a[along + 2] < b[along] or b[along + 2] < a[along]:
            forward = a[along] < b[along]
            leave, arrive = (a[along + 2], b[along]) if forward else (a[along], b[along + 2])
            smaller = min(start, goal, key=lambda end: end.frame.rect[across + 2] - end.frame.rect[across])
            if _takes(start, across, at := smaller.wish[across]) and _takes(goal, across, at):
                points = [(leave, at), (arrive, at)]
            else:
                at, turn = start.wish[across], goal.wish[along]
                side = b[across] if at < b[across] else b[across + 2]
                clear = not b[across] - _SHORTEST_LEG < at < b[across + 2] + _SHORTEST_LEG
                facing = a[across] < b[across + 2] and b[across] < a[across + 2]
                if facing or not (clear and _takes(start, across, at) and _takes(goal, along, turn)):
                    continue
                points = [(leave, at), (turn, at), (turn, side)]
            found.append(tuple((y, x) if along else (x, y) for x, y in points))
    return found


def is_clear(line: Line, near: Surroundings, start: End, goal: End) -> bool:
    """Whether a line crosses no arrow, and keeps its distance from everything but its own ends."""
    others = [wall for wall in near.walls if wall != start.frame.rect and wall != goal.frame.rect]
    others += near.segments + near.labels
    for segment in segments_of(line):
        axis = int(segment.left == segment.right)
        x, y = (_ROOM, 0) if axis else (0, _ROOM)
        left, top, right, bottom = segment.left - x, segment.top - y, segment.right + x, segment.bottom + y
        alongside = [border for border in near.borders if border[axis] != border[axis + 2]]
        for r in others + alongside:
            if r[0] < right and left < r[2] and r[1] < bottom and top < r[3]:
                return False
        if any(map(segment.overlaps, near.signs)):
            return False
    return True


def _takes(end: End, axis: int, at: float) -> bool:
    first, last = span_of(end.frame.rect, axis)
    return first <= at <= last if end.frame.outline == "box" else at == end.wish[axis]
