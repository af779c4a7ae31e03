"""Draft routes, which ignore obstacles. One is shown until routing finishes, or if routing fails."""

from itertools import pairwise

from model.geometry.frames import StateFrame
from model.geometry.routes import Route
from model.geometry.routing.ports import extend_to_outlines, leaves_side
from model.geometry.routing.requests import RouteRequest
from model.geometry.routing.stubs import stub_route
from model.geometry.shapes import Line, Rect, point_at, simplify_line


def draft_route(request: RouteRequest) -> Route:
    if request.stub_names or not request.source:
        return stub_route(request, None)
    targets = [target for target in request.targets if target]
    stored = stored_line(request, request.source, targets[0])
    lines = [stored or elbow(request.source.rect, targets[0].rect)]
    lines += [elbow(request.source.rect, target.rect) for target in targets[1:]]
    lines = [
        extend_to_outlines(line, request.source, target) for line, target in zip(lines, targets, strict=True)
    ]
    centre = (
        request.stored_route[0]
        if stored and request.label_fraction is None
        else point_at(lines[0], 0.5 if request.label_fraction is None else request.label_fraction)
    )
    label = Rect.centred(centre, request.pill.width, request.pill.height)
    return Route(tuple(lines), request.pill, label if request.pill.rows else None)


def stored_line(request: RouteRequest, source: StateFrame, target: StateFrame) -> Line | None:
    """The line that automatic layout chose, if it still joins the transition's ends."""
    line = request.stored_route[1:]
    if (
        len(line) > 1
        and leaves_side(source, line[0], line[1], request.end_ids[0] in request.levels)
        and leaves_side(target, line[-1], line[-2], request.end_ids[1] in request.levels)
        and all((a[0] == b[0]) != (a[1] == b[1]) for a, b in pairwise(line))
    ):
        return line
    return None


def elbow(source: Rect, target: Rect) -> Line:
    (x0, y0), (x1, y1) = source.centre, target.centre
    if source.right < target.left or target.right < source.left:
        x0, x1 = (source.right, target.left) if x0 < x1 else (source.left, target.right)
        return simplify_line(((x0, y0), ((x0 + x1) / 2, y0), ((x0 + x1) / 2, y1), (x1, y1)))
    if source.bottom < target.top or target.bottom < source.top:
        y0, y1 = (source.bottom, target.top) if y0 < y1 else (source.top, target.bottom)
        return simplify_line(((x0, y0), (x0, (y0 + y1) / 2), (x1, (y0 + y1) / 2), (x1, y1)))
    if source.right > target.right and source.holds(target):
        return (source.right, y1), (target.right, y1)
    if target.right > source.right and target.holds(source):
        return (source.right, y0), (target.right, y0)
    x0, x1 = (x0 - source.width / 4, x1 + target.width / 4) if x0 <= x1 else (x0, x1)
    top = min(source.top, target.top) - 28
    return (x0, source.top), (x0, top), (x1, top), (x1, target.top)
