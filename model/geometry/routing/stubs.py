"""Routes a transition as short stubs, each ending in a tag that names the other end."""

from math import inf

from model.geometry.cards import Pill, tag_of
from model.geometry.frames import StateFrame
from model.geometry.routes import Route
from model.geometry.routing.astar import DOWN, LEFT, RIGHT, UP
from model.geometry.routing.costs import (
    CROSSING,
    LABEL_ON_BORDER,
    SPACING,
    cost_bands,
    label_cost,
    label_penalties,
    line_cost,
)
from model.geometry.routing.lanes import port_range
from model.geometry.routing.obstacle_map import Obstacles, segments_of
from model.geometry.routing.ports import extend_to_outlines, side_point
from model.geometry.routing.requests import RouteRequest
from model.geometry.shapes import Line, Rect

STUB_MARGIN = 480
"""How far from its state a stub with its label and tag may reach."""
_MIN_LENGTH = 32
_SHIFTS = (0, SPACING, -SPACING, 3 * SPACING, -3 * SPACING)
_ATTEMPTS = [
    (0, False, CROSSING),
    (32, False, CROSSING),
    (64, False, LABEL_ON_BORDER),
    *((extra_length, True, LABEL_ON_BORDER) for extra_length in range(0, 320, 32)),
]
"""For each attempt: the extra length, whether to try the whole side, and the cost that is acceptable."""
_NO_PILL = Pill("always", (), 0, 0)


def stub_route(request: RouteRequest, obstacles: Obstacles | None) -> Route:
    """Routes the stubs. With no `obstacles`, they leave to the right and arrive from the left."""
    stubs: list[tuple[StateFrame, bool, str]] = [
        (end, False, request.stub_names[0]) for end in request.targets if end
    ]
    if request.source:
        stubs.insert(0, (request.source, True, ", ".join(request.stub_names[1:])))
    lines, labels, tags = [], [], []
    for index, (frame, leaving, name) in enumerate(stubs):
        tag, pill = tag_of(name), _NO_PILL if index else request.pill
        line, label, tag_rect = _best_stub(frame.rect, leaving, pill, tag, obstacles)
        if obstacles:
            obstacles.segments.extend(segments_of(line))
            obstacles.labels.extend([tag_rect, label] if pill.rows else [tag_rect])
        line = extend_to_outlines(line, frame, None)
        lines.append(line if leaving else line[::-1])
        labels.append(label)
        tags.append((tag, tag_rect))
    return Route(tuple(lines), request.pill, labels[0] if request.pill.rows else None, tuple(tags))


def _best_stub(
    rect: Rect, leaving: bool, pill: Pill, tag: Pill, obstacles: Obstacles | None
) -> tuple[Line, Rect, Rect]:
    headings = (RIGHT, DOWN, UP, LEFT) if leaving else (LEFT, UP, DOWN, RIGHT)
    best, best_cost = _stub(rect, headings[0], 0, 0, pill, tag), inf
    if obstacles is None:
        return best
    bands, penalties = (cost_bands(obstacles, 0), cost_bands(obstacles, 1)), label_penalties(obstacles)
    reach = rect.grown(STUB_MARGIN)
    for extra_length, whole_side, acceptable_cost in _ATTEMPTS:
        for rank, heading in enumerate(headings):
            first, last = port_range(rect, 1 - (heading & 1))
            spread = [int((last - first) * step / 8) for step in range(-4, 5)]
            for shift in spread if whole_side else _SHIFTS:
                if 2 * abs(shift) <= last - first:
                    stub = _stub(rect, heading, shift, extra_length, pill, tag)
                    line, label, tag_rect = stub
                    cost: float = 40 * rank + abs(shift)
                    if cost + extra_length >= best_cost or (extra_length and not reach.holds(tag_rect)):
                        continue
                    cost += line_cost(line, bands) + label_cost(tag_rect, penalties)
                    cost += label_cost(label, penalties) if pill.rows else 0
                    if cost < best_cost:
                        best, best_cost = stub, cost
        if best_cost < acceptable_cost:
            break
    return best


def _stub(
    rect: Rect, heading: int, shift: float, extra_length: float, pill: Pill, tag: Pill
) -> tuple[Line, Rect, Rect]:
    """The line from the state outwards, the label's rectangle and the tag's."""
    axis = heading & 1
    length = extra_length + _MIN_LENGTH + (pill.width, pill.height)[axis]
    line = side_point(rect, heading, shift), side_point(rect, heading, shift, length)
    label = Rect.centred(
        side_point(rect, heading, shift, (length + extra_length) / 2), pill.width, pill.height
    )
    centre = side_point(rect, heading, shift, length + (tag.width, tag.height)[axis] / 2)
    return line, label, Rect.centred(centre, tag.width, tag.height)
