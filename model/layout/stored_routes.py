"""Routes the transitions of newly placed states, and stores the routes so that opening the chart is quick."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from model.chart import Bend, Chart
from model.geometry.routing.requests import origin_for
from model.geometry.shapes import Line, Rect
from model.layout.blocks import SketchedLine
from model.layout.rerouting import BatchRouter


class RoutedChart(NamedTuple):
    chart: Chart
    routing: BatchRouter


def with_routes(
    chart: Chart,
    moved: Collection[str],
    straighten: Collection[str],
    sketched: Mapping[str, SketchedLine],
    stored: Collection[str],
) -> RoutedChart:
    """Reroutes the transitions at `moved` states. Manual bends stay unless all ends are in `straighten`.

    A `sketched` line is kept unless it is blocked, or another way has fewer crossings. A transition that is
    not among the `stored`, such as a scene's jump, is routed only to see how it will be drawn.
    """
    bends, rerouted, unstored = dict(chart.bends), [], []
    for key, transition in chart.transitions.items():
        ends, bend = (transition.source, *transition.targets), bends.get(key)
        manual = bend and (bend.label is not None or (bend.points and not bend.automatic))
        if not any(end in moved for end in ends):
            continue
        if key not in stored:
            unstored.append(key)
        elif not manual or all(end in straighten for end in ends):
            bends.pop(key, None)
            rerouted.append(key)
            if bend and (bend.stubs or bend.in_card):
                bends[key] = Bend(stubs=bend.stubs, in_card=bend.in_card)
            elif key in sketched:
                bends[key] = Bend(points=(sketched[key].label, *sketched[key].line), automatic=True)
    routing = BatchRouter(chart.but(bends=bends), set(rerouted), set(unstored))
    routing.reduce_crossings()
    for key in rerouted:
        transition, request = chart.transitions[key], routing.requests.get(key)
        if (
            request
            and request.source
            and request.targets[0]
            and not request.stub_names
            and request.end_ids == (transition.source, *transition.targets)
        ):
            route, (left, top) = routing.routes[key], origin_for(transition, routing.obstacle_map.frames)
            line = _extend_to_rects(route.lines[0], request.source.rect, request.targets[0].rect)
            points = (route.label.centre if route.label else line[0], *line)
            bends[key] = Bend(points=tuple((x - left, y - top) for x, y in points), automatic=True)
    return RoutedChart(chart.but(bends=bends), routing)


def _extend_to_rects(line: Line, source: Rect, target: Rect) -> Line:
    """Moves a line's ends from a diamond's or circle's outline to its bounding rectangle."""
    ends = []
    for (x, y), (next_x, next_y), rect in ((line[0], line[1], source), (line[-1], line[-2], target)):
        if rect.left < x < rect.right and rect.top < y < rect.bottom:
            x = rect.right if next_x > x else rect.left if next_x < x else x
            y = rect.bottom if next_y > y else rect.top if next_y < y else y
        ends.append((x, y))
    return (ends[0], *line[1:-1], ends[1])
