"""An arrow drawn as short stubs, each ending in a tag that names the other end."""

from math import inf

from model.geometry.board import Surroundings, segments_of
from model.geometry.cards import Pill, tag_of
from model.geometry.costs import (
    CROSSING,
    LABEL_ON_BORDER,
    SPACING,
    bars_of,
    label_hazards,
    label_price,
    price_of,
)
from model.geometry.frames import Frame
from model.geometry.jobs import Job
from model.geometry.lanes import span_of
from model.geometry.ports import reaching, side_point
from model.geometry.routes import Route
from model.geometry.search import DOWN, LEFT, RIGHT, UP
from model.geometry.shapes import Line, Rect

STUB_ROOM = 480
"""How far from its state a stub with its label and tag may reach."""
_SHORTEST = 32
_SHIFTS = (0, SPACING, -SPACING, 3 * SPACING, -3 * SPACING)
_ROUNDS = [
    (0, False, CROSSING),
    (32, False, CROSSING),
    (64, False, LABEL_ON_BORDER),
    *((extra, True, LABEL_ON_BORDER) for extra in range(0, 320, 32)),
]
"""How much longer a stub may be, whether it may leave the middle of a side, and what price ends the hunt."""
_NO_PILL = Pill("always", (), 0, 0)


def stub_route(job: Job, near: Surroundings | None) -> Route:
    """Without surroundings, stubs simply leave to the right and arrive from the left."""
    stubs: list[tuple[Frame, bool, str]] = [(end, False, job.names[0]) for end in job.targets if end]
    if job.source:
        stubs.insert(0, (job.source, True, ", ".join(job.names[1:])))
    lines, labels, tags = [], [], []
    for index, (frame, leaving, name) in enumerate(stubs):
        tag, pill = tag_of(name), _NO_PILL if index else job.pill
        line, label, tag_rect = _best_stub(frame.rect, leaving, pill, tag, near)
        if near:
            near.segments.extend(segments_of(line))
            near.labels.extend([tag_rect, label] if pill.rows else [tag_rect])
        line = reaching(line, frame, None)
        lines.append(line if leaving else line[::-1])
        labels.append(label)
        tags.append((tag, tag_rect))
    return Route(tuple(lines), job.pill, labels[0] if job.pill.rows else None, tuple(tags))


def _best_stub(
    rect: Rect, leaving: bool, pill: Pill, tag: Pill, near: Surroundings | None
) -> tuple[Line, Rect, Rect]:
    headings = (RIGHT, DOWN, UP, LEFT) if leaving else (LEFT, UP, DOWN, RIGHT)
    best, lowest = _stub(rect, headings[0], 0, 0, pill, tag), inf
    if near is None:
        return best
    bars, hazards = (bars_of(near, 0), bars_of(near, 1)), label_hazards(near)
    reach = rect.grown(STUB_ROOM)
    for extra, anywhere, bearable in _ROUNDS:
        for rank, heading in enumerate(headings):
            first, last = span_of(rect, 1 - (heading & 1))
            spread = [int((last - first) * step / 8) for step in range(-4, 5)]
            for shift in spread if anywhere else _SHIFTS:
                if 2 * abs(shift) <= last - first:
                    line, label, tag_rect = stub = _stub(rect, heading, shift, extra, pill, tag)
                    price: float = 40 * rank + abs(shift)
                    if price + extra >= lowest or (extra and not reach.holds(tag_rect)):
                        continue
                    price += price_of(line, bars) + label_price(tag_rect, hazards)
                    price += label_price(label, hazards) if pill.rows else 0
                    if price < lowest:
                        best, lowest = stub, price
        if lowest < bearable:
            break
    return best


def _stub(
    rect: Rect, heading: int, shift: float, extra: float, pill: Pill, tag: Pill
) -> tuple[Line, Rect, Rect]:
    """The line from the state outwards, the label's rectangle and the tag's."""
    axis = heading & 1
    length = extra + _SHORTEST + (pill.width, pill.height)[axis]
    line = side_point(rect, heading, shift), side_point(rect, heading, shift, length)
    label = Rect.centred(side_point(rect, heading, shift, (length + extra) / 2), pill.width, pill.height)
    centre = side_point(rect, heading, shift, length + (tag.width, tag.height)[axis] / 2)
    return line, label, Rect.centred(centre, tag.width, tag.height)
