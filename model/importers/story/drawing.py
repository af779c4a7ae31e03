"""Puts scenes where the story's editor had them, and draws the arrows that start them as stubs."""

from collections.abc import Mapping

from model.chart import Bend, Box, Chart
from model.geometry.cards import INITIAL_ROOM, PADDING
from model.importers.spacing import spread_boxes

_NODE_SIZE = 120
"""About that of a box in a story's editor. Cards are larger, so the drawing is spread out."""
_SCALE = 1.5
_MARGIN = 8 * PADDING + INITIAL_ROOM
_MOST_ENDINGS = 4


def draw_story(chart: Chart, whole: str, positions: Mapping[str, tuple[float, float] | None]) -> Chart:
    """A scene with no position, or with that of another, is left for automatic layout."""
    starts = [key for key, each in chart.transitions.items() if each.source == whole]
    endings = [key for key, each in chart.transitions.items() if each.source != whole]
    stubs = starts + (endings if len(endings) > _MOST_ENDINGS else [])
    chart = chart.but(bends=dict.fromkeys(stubs, Bend(stubs=True)))
    places = {position: key for key, position in reversed(list(positions.items())) if position}
    if len(places) < 2:
        return chart
    left, top = min(x for x, _ in places), min(y for _, y in places)
    boxes = {
        key: Box(
            x=round((x - left) * _SCALE) + _MARGIN,
            y=round((y - top) * _SCALE) + _MARGIN,
            width=_NODE_SIZE,
            height=_NODE_SIZE // 2,
        )
        for (x, y), key in places.items()
    }
    right, bottom = max(each.x for each in boxes.values()), max(each.y for each in boxes.values())
    boxes[whole] = Box(x=0, y=0, width=right + _NODE_SIZE + _MARGIN, height=bottom + _NODE_SIZE + _MARGIN)
    chart = chart.place(boxes)
    return chart.place(spread_boxes(chart))
