"""Paints transitions: their lines and arrowheads."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath

from editor.canvas.painting.context import PaintContext
from editor.canvas.painting.styles import NO_BRUSH, NO_PEN, brush, dotted_pen, pen
from model.geometry.shapes import Line, Point

CORNER_RADIUS = 8
_ARROWHEAD_SIZE = 8


def _towards(start: Point, end: Point, distance: float) -> Point:
    fraction = distance / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction


@lru_cache(maxsize=4096)
def path_of(line: Line) -> QPainterPath:
    """A line's path with rounded corners. It stops short of the tip, to keep the arrowhead sharp."""
    path = QPainterPath(QPointF(*line[0]))
    for before, corner, after in zip(line, line[1:], line[2:], strict=False):
        radius = min(CORNER_RADIUS, dist(before, corner) / 2, dist(corner, after) / 2)
        path.lineTo(*_towards(corner, before, radius))
        path.quadTo(*corner, *_towards(corner, after, radius))
    path.lineTo(*_towards(line[-1], line[-2], min(_ARROWHEAD_SIZE / 2, dist(*line[-2:]) / 2)))
    return path


def paint_arrowhead(
    painter: QPainter, start: Point, tip: Point, colour: str, size: float = _ARROWHEAD_SIZE
) -> None:
    x, y = _towards(tip, start, size)
    dx, dy = (tip[0] - x) * 0.48, (tip[1] - y) * 0.48
    painter.setPen(NO_PEN)
    painter.setBrush(brush(colour))
    painter.drawPolygon([QPointF(*tip), QPointF(x + dy, y - dx), QPointF(x - dy, y + dx)])


class _LineStyle(NamedTuple):
    colour: str
    width: float
    dashed: bool = False
    glow: bool = False
    dotted: bool = False


def _style_of(context: PaintContext, key: str) -> _LineStyle:
    emphasis, style = context.emphasis_of(key), _LineStyle(context.colours.arrow, 1.4)
    if emphasis:
        width = 2.2 if emphasis.glow else emphasis.line_width
        style = _LineStyle(context.colour(emphasis.token), width, emphasis.dashed, emphasis.glow)
    elif colour := context.direction_colour(key):
        style = _LineStyle(colour, 2.4, dotted=context.selection_arrows[key] == "arriving")
    if key in context.selected:
        return style._replace(colour=style.colour if style.glow else context.colours.accent, width=2.2)
    return style


def _lines_of(context: PaintContext, key: str) -> list[Line]:
    """Zoomed out, a row of a card has only its caption, and a stub goes with its tag."""
    drawing = context.scene.drawing
    is_hidden = not context.shows_text and drawing.is_in_card(key)
    is_hidden |= not context.shows_labels and bool(drawing.routes[key].tags) and not context.highlight_of(key)
    return [] if is_hidden else [line for line in drawing.routes[key].lines if len(line) > 1]


def paint_lines(painter: QPainter, context: PaintContext, key: str) -> None:
    style = _style_of(context, key)
    painter.setBrush(NO_BRUSH)
    for line in _lines_of(context, key):
        if style.glow:
            painter.setPen(pen(style.colour, context.width(7), opacity=0.2))
            painter.drawPath(path_of(line))
        width = context.width(style.width)
        painter.setPen(
            dotted_pen(style.colour, width) if style.dotted else pen(style.colour, width, style.dashed)
        )
        painter.drawPath(path_of(line))


def paint_line_ends(painter: QPainter, context: PaintContext, key: str) -> None:
    """The arrowheads, and the dots where a fork branches. They go over any caption that spreads to them."""
    style = _style_of(context, key)
    size = min(14, context.width(_ARROWHEAD_SIZE + (style.width > 2)))
    for number, line in enumerate(_lines_of(context, key)):
        paint_arrowhead(painter, line[-2], line[-1], style.colour, size)
        if number:
            painter.drawEllipse(QPointF(*line[0]), 3.5, 3.5)
