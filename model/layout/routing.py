"""Routes the arrows of newly placed states, and stores the routes so that opening the chart is quick."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from model.chart import Bend, Chart
from model.geometry.jobs import origin_for
from model.geometry.shapes import Line, Rect
from model.layout.untangling import Routing


class Routed(NamedTuple):
    chart: Chart
    tangle: Callable[[], int]
    """Counts the crossings of the new routes, and much more any label that found no room."""


def with_routes(chart: Chart, moved: Collection[str], straighten: Collection[str]) -> Routed:
    """Arrows at `moved` states get new routes. Those between states to `straighten` lose their bends too."""
    bends, fresh = dict(chart.bends), []
    for key, arrow in chart.transitions.items():
        ends, bend = (arrow.source, *arrow.targets), bends.get(key)
        by_hand = bend and (bend.label is not None or (bend.points and not bend.automatic))
        if any(end in moved for end in ends) and not (by_hand and not all(end in straighten for end in ends)):
            bends.pop(key, None)
            fresh.append(key)
            if bend and bend.stubs:
                bends[key] = Bend(stubs=True)
    routing = Routing(chart.but(bends=bends), set(fresh))
    routing.untangle()
    for key in fresh:
        arrow, job = chart.transitions[key], routing.jobs.get(key)
        if (
            job
            and job.source
            and job.targets[0]
            and not job.names
            and job.ends == (arrow.source, *arrow.targets)
        ):
            route, (left, top) = routing.routes[key], origin_for(arrow, routing.board.frames)
            line = _squared(route.lines[0], job.source.rect, job.targets[0].rect)
            points = (route.label.centre if route.label else line[0], *line)
            bends[key] = Bend(points=tuple((x - left, y - top) for x, y in points), automatic=True)
    return Routed(chart.but(bends=bends), routing.tangle)


def _squared(line: Line, source: Rect, target: Rect) -> Line:
    """Ends on the rectangles of a diamond or a circle, and not on their outlines."""
    ends = []
    for (x, y), (next_x, next_y), rect in ((line[0], line[1], source), (line[-1], line[-2], target)):
        if rect.left < x < rect.right and rect.top < y < rect.bottom:
            x = rect.right if next_x > x else rect.left if next_x < x else x
            y = rect.bottom if next_y > y else rect.top if next_y < y else y
        ends.append((x, y))
    return (ends[0], *line[1:-1], ends[1])
