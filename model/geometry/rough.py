"""Routes that ignore what is in the way: shown until the real one is ready, or if there is none."""

from itertools import pairwise

from model.geometry.frames import Frame
from model.geometry.jobs import Job
from model.geometry.ports import reaching, touches
from model.geometry.routes import Route
from model.geometry.shapes import Line, Rect, point_at, straightened
from model.geometry.stubs import stub_route


def rough_route(job: Job) -> Route:
    if job.names or not job.source:
        return stub_route(job, None)
    targets = [target for target in job.targets if target]
    stored = stored_line(job, job.source, targets[0])
    lines = [stored or elbow(job.source.rect, targets[0].rect)]
    lines += [elbow(job.source.rect, target.rect) for target in targets[1:]]
    lines = [reaching(line, job.source, target) for line, target in zip(lines, targets, strict=True)]
    centre = (
        job.stored[0]
        if stored and job.slid is None
        else point_at(lines[0], 0.5 if job.slid is None else job.slid)
    )
    label = Rect.centred(centre, job.pill.width, job.pill.height)
    return Route(tuple(lines), job.pill, label if job.pill.rows else None)


def stored_line(job: Job, source: Frame, target: Frame) -> Line | None:
    """The line that automatic layout chose, if it still joins the arrow's ends."""
    line = job.stored[1:]
    if (
        len(line) > 1
        and touches(source, line[0], line[1], job.ends[0] in job.levels)
        and touches(target, line[-1], line[-2], job.ends[1] in job.levels)
        and all((a[0] == b[0]) != (a[1] == b[1]) for a, b in pairwise(line))
    ):
        return line
    return None


def elbow(source: Rect, target: Rect) -> Line:
    (x0, y0), (x1, y1) = source.centre, target.centre
    if source.right < target.left or target.right < source.left:
        x0, x1 = (source.right, target.left) if x0 < x1 else (source.left, target.right)
        return straightened(((x0, y0), ((x0 + x1) / 2, y0), ((x0 + x1) / 2, y1), (x1, y1)))
    if source.bottom < target.top or target.bottom < source.top:
        y0, y1 = (source.bottom, target.top) if y0 < y1 else (source.top, target.bottom)
        return straightened(((x0, y0), (x0, (y0 + y1) / 2), (x1, (y0 + y1) / 2), (x1, y1)))
    if source.right > target.right and source.holds(target):
        return (source.right, y1), (target.right, y1)
    if target.right > source.right and target.holds(source):
        return (source.right, y0), (target.right, y0)
    x0, x1 = (x0 - source.width / 4, x1 + target.width / 4) if x0 <= x1 else (x0, x1)
    top = min(source.top, target.top) - 28
    return (x0, source.top), (x0, top), (x1, top), (x1, target.top)
