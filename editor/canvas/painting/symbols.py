"""The small signs on cards and labels. They are paths, so they stay sharp at any zoom and in SVG and PDF."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath

from editor.canvas.painting.styles import NO_BRUSH, NO_PEN, brush, pen

_Points = Sequence[tuple[float, float]]
# Each fits a square of 12 around the origin.
_STROKES: dict[str, Sequence[_Points]] = {
    "after": [[(0, -2.6), (0, 0), (2, 1.3)]],
    "done": [[(-4, 0.3), (-1.3, 3), (4.2, -3)]],
    "choice": [[(-4.6, -4), (4.6, -4), (4.6, 2.2), (-0.2, 2.2), (-2.8, 4.8), (-2.8, 2.2),
                (-4.6, 2.2), (-4.6, -4)]],
    "scene": [[(-4.5, -3.5), (4.5, -3.5)], [(-1.5, 0), (4.5, 0)], [(-4.5, 3.5), (2, 3.5)]],
    "parallel": [[(-2, -4.5), (-2, 4.5)], [(2, -4.5), (2, 4.5)]],
    "goal": [[(-3.5, 5), (-3.5, -5)]],
    "link": [[(-1, -4.5), (-4.5, -4.5), (-4.5, 4.5), (4.5, 4.5), (4.5, 1)], [(0, 0), (4.5, -4.5)],
             [(1.8, -4.5), (4.5, -4.5), (4.5, -1.8)]],
    "open": [[(-3.5, -1.8), (0, 1.8), (3.5, -1.8)]],
    "folded": [[(-1.8, -3.5), (1.8, 0), (-1.8, 3.5)]],
    "no_repeat": [[(-4, -1.6), (4, -1.6)], [(-4, 1.6), (4, 1.6)], [(2, -4.2), (-2, 4.2)]],
    "plus": [[(-3, 0), (3, 0)], [(0, -3), (0, 3)]],
}  # fmt: skip
_FILLS: dict[str, _Points] = {
    "event": [(1.4, -5.5), (-3.8, 0.9), (-0.5, 0.9), (-1.4, 5.5), (3.8, -0.9), (0.5, -0.9)],
    "goal": [(-3.5, -5), (4.8, -2.2), (-3.5, 0.8)],
}
_RINGS = {"after": 4.8, "final": 5.2}
_DISCS = {"final": 2.8}


@cache
def _paths(name: str) -> tuple[QPainterPath, QPainterPath]:
    stroke, fill = QPainterPath(), QPainterPath()
    for line in _STROKES.get(name, ()):
        stroke.addPolygon([QPointF(*point) for point in line])
    if name in _FILLS:
        fill.addPolygon([QPointF(*point) for point in _FILLS[name]])
    for path, radii in ((stroke, _RINGS), (fill, _DISCS)):
        if name in radii:
            path.addEllipse(QPointF(), radii[name], radii[name])
    return stroke, fill


def paint_symbol(painter: QPainter, name: str, colour: str, x: float, y: float) -> None:
    stroke, fill = _paths(name)
    for path, outline, inside in ((stroke, pen(colour, 1.3), NO_BRUSH), (fill, NO_PEN, brush(colour))):
        if not path.isEmpty():
            painter.setPen(outline)
            painter.setBrush(inside)
            painter.drawPath(path.translated(x, y))
