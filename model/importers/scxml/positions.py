"""Where Qt Creator drew each state."""

from collections.abc import Mapping

from model.chart import Box, Chart
from model.geometry.shapes import Point, Rect
from model.importers.scxml.markup import XmlNode

_FURTHEST = 1e7


def qt_boxes(chart: Chart, nodes: Mapping[str, XmlNode]) -> dict[str, Box]:
    """A box for each state that has a position, and whose parents have one. `nodes` is by state id."""
    origins: dict[str | None, Point] = {None: (0, 0)}
    rects: dict[str, Rect] = {}
    for key in chart.tree.descendants(None):
        parent = chart.states[key].parent
        if key not in nodes:
            origins[key] = origins[parent]
        elif parent in origins:
            x, y = origins[parent]
            # Both are a point and then a rectangle. The local rectangle is relative to the point.
            if local := _numbers(nodes[key], "geometry"):
                x, y = origins[key] = x + local[0], y + local[1]
                rects[key] = Rect.sized(x + local[2], y + local[3], local[4], local[5])
            elif scene := _numbers(nodes[key], "scenegeometry"):
                origins[key], rects[key] = (scene[0], scene[1]), Rect.sized(*scene[2:])
    for key in chart.states.keys() - nodes.keys():
        if inner := [rects[child] for child in chart.tree.children(key) if child in rects]:
            rects[key] = Rect.holding(inner).grown(64)
    boxes = {}
    for key, rect in rects.items():
        left, top = rects[parent][:2] if (parent := chart.states[key].parent) else (0, 0)
        x, y, width, height = (round(n) for n in (rect.left - left, rect.top - top, rect.width, rect.height))
        if max(map(abs, (x, y, width, height))) < 10 * _FURTHEST:
            boxes[key] = Box(x=x, y=y, width=width, height=height)
    return boxes


def _numbers(state: XmlNode, attribute: str) -> list[float] | None:
    for info in state.all("qt:editorinfo"):
        try:
            numbers = [float(each) for each in info.get(attribute).split(";")]
        except ValueError:
            continue
        if len(numbers) == 6 and all(abs(n) < _FURTHEST for n in numbers) and min(numbers[4:]) > 0:
            return numbers
    return None
