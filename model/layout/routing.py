"""Routes the arrows of newly placed states, and stores the routes so that opening the chart is quick."""

from collections.abc import Collection

from model.chart import Bend, Chart
from model.geometry.drawing import Drawing
from model.geometry.shapes import Line, Rect

_STEPS = 40_000


def with_routes(chart: Chart, moved: Collection[str], straighten: Collection[str]) -> Chart:
    """Arrows at `moved` states get new routes. Those between states to `straighten` lose their bends too."""
    bends, fresh = dict(chart.bends), []
    for key, arrow in chart.transitions.items():
        ends, bend = (arrow.source, *arrow.targets), bends.get(key)
        by_hand = bend and (bend.label is not None or (bend.points and not bend.automatic))
        if any(end in moved for end in ends) and not (by_hand and not all(end in straighten for end in ends)):
            bends.pop(key, None)
            if bend and bend.stubs:
                bends[key] = Bend(stubs=True)
            elif arrow.targets and all(end in chart.states for end in ends):
                fresh.append(key)
    drawing = Drawing(_STEPS)
    drawing.update(chart.but(bends=bends))
    drawing.finish()
    for key in fresh:
        arrow = chart.transitions[key]
        if key in drawing.routes and arrow.source in drawing.rects and arrow.targets[0] in drawing.rects:
            route, (left, top) = drawing.routes[key], drawing.origin_of(key)
            line = _squared(route.lines[0], drawing.rects[arrow.source], drawing.rects[arrow.targets[0]])
            points = (route.label.centre if route.label else line[0], *line)
            bends[key] = Bend(points=tuple((x - left, y - top) for x, y in points), automatic=True)
    return chart.but(bends=bends)


def _squared(line: Line, source: Rect, target: Rect) -> Line:
    """Ends on the rectangles of a diamond or a circle, and not on their outlines."""
    ends = []
    for (x, y), (next_x, next_y), rect in ((line[0], line[1], source), (line[-1], line[-2], target)):
        if rect.left < x < rect.right and rect.top < y < rect.bottom:
            x = rect.right if next_x > x else rect.left if next_x < x else x
            y = rect.bottom if next_y > y else rect.top if next_y < y else y
        ends.append((x, y))
    return (ends[0], *line[1:-1], ends[1])
