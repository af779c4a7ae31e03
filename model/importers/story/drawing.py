"""Puts scenes where the story's editor had them, and draws the arrows that start them as stubs."""

from collections.abc import Iterable, Iterator, Mapping

from model.chart import Bend, Box, Chart
from model.geometry.cards import INITIAL_ROOM, PADDING
from model.geometry.shapes import Point
from model.importers.spacing import spread_boxes
from model.importers.story.passages import Passage

_NODE_SIZE = 120
"""About that of a box in a story's editor. Cards are larger, so the drawing is spread out."""
_SCALE = 1.5
_CLOSEST = _NODE_SIZE / _SCALE
_WIDEST = 10_000
_MARGIN = 8 * PADDING + INITIAL_ROOM
_MOST_ENDINGS = 4


def draw_story(chart: Chart, whole: str, passages: Mapping[str, Passage]) -> Chart:
    """`passages` has each scene's first. One with no position is left for automatic layout."""
    starts = [key for key, each in chart.transitions.items() if each.source == whole]
    endings = [key for key, each in chart.transitions.items() if each.source != whole]
    in_cards = dict.fromkeys(endings if len(endings) > _MOST_ENDINGS else [], Bend(in_card=True))
    chart = chart.but(bends=dict.fromkeys(starts, Bend(stubs=True)) | in_cards)
    files: dict[str, dict[str, Point]] = {}
    for key, passage in passages.items():
        if passage.position:
            files.setdefault(passage.origin.file, {})[key] = passage.position
    boxes = dict(_side_by_side(drawing for each in files.values() if len(drawing := _apart(each)) > 1))
    if not boxes:
        return chart
    right, bottom = max(each.x for each in boxes.values()), max(each.y for each in boxes.values())
    boxes[whole] = Box(x=0, y=0, width=right + _NODE_SIZE + _MARGIN, height=bottom + _NODE_SIZE + _MARGIN)
    chart = chart.place(boxes)
    return chart.place(spread_boxes(chart))


def _apart(positions: Mapping[str, Point]) -> dict[str, Point]:
    """Without those that lie on top of another, as all do in a story that nobody has arranged."""
    kept: dict[str, Point] = {}
    cells: dict[tuple[float, float], Point] = {}
    for key, (x, y) in positions.items():
        column, row = x // _CLOSEST, y // _CLOSEST
        near = (cells.get((column + across, row + down)) for across in (-1, 0, 1) for down in (-1, 0, 1))
        if not any(
            max(abs(x - other_x), abs(y - other_y)) < _CLOSEST for other_x, other_y in filter(None, near)
        ):
            kept[key] = cells[column, row] = (x, y)
    return kept


def _side_by_side(drawings: Iterable[Mapping[str, Point]]) -> Iterator[tuple[str, Box]]:
    """Each file is a drawing of its own."""
    start = _MARGIN
    for drawing in drawings:
        across, down = zip(*drawing.values(), strict=True)
        left, top = min(across), min(down)
        for key, (x, y) in drawing.items():
            x, y = start + round((x - left) * _SCALE), _MARGIN + round((y - top) * _SCALE)
            yield key, Box(x=x, y=y, width=_NODE_SIZE, height=_NODE_SIZE)
        start += min(round((max(across) - left) * _SCALE), _WIDEST) + _NODE_SIZE + _MARGIN
