"""Paints transitions: their lines, arrowheads and labels."""

from functools import lru_cache
from math import dist

from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont, QPainter, QPainterPath

from editor.canvas.painting.context import PaintContext
from editor.canvas.painting.rows import paint_row
from editor.canvas.painting.styles import NO_BRUSH, NO_PEN, brush, mix, pen, qrect, text_style
from editor.canvas.painting.symbols import paint_symbol
from model.geometry.cards import ICON_ROOM, PILL_INSET, PILL_MARGIN, ROW_HEIGHT, TEXT_SIZE, Pill
from model.geometry.shapes import Line, Point, Rect

_CORNER_RADIUS = 8
_ARROWHEAD_SIZE = 8
_MIN_TRIGGER_ZOOM = 0.25
_TRIGGER_COLOURS = {
    "event": "event",
    "after": "timer",
    "choice": "choice",
    "done": "active",
    "always": "muted",
}


def _towards(start: Point, end: Point, distance: float) -> Point:
    fraction = distance / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction


@lru_cache(maxsize=4096)
def path_of(line: Line) -> QPainterPath:
    """A line's path with rounded corners. It stops short of the tip, to keep the arrowhead sharp."""
    path = QPainterPath(QPointF(*line[0]))
    for before, corner, after in zip(line, line[1:], line[2:], strict=False):
        radius = min(_CORNER_RADIUS, dist(before, corner) / 2, dist(corner, after) / 2)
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


def paint_lines(painter: QPainter, context: PaintContext, key: str) -> None:
    emphasis, colour, width = context.emphasis_of(key), context.colours.arrow, 1.4
    if emphasis:
        colour, width = context.colour(emphasis.token), 2.2 if emphasis.glow else emphasis.line_width
    if key in context.selected:
        colour, width = colour if emphasis and emphasis.glow else context.colours.accent, 2.2
    for number, line in enumerate(context.scene.drawing.routes[key].lines):
        if len(line) < 2:
            continue
        painter.setBrush(NO_BRUSH)
        if emphasis and emphasis.glow:
            painter.setPen(pen(colour, context.width(7), opacity=0.2))
            painter.drawPath(path_of(line))
        painter.setPen(pen(colour, context.width(width), bool(emphasis and emphasis.dashed)))
        painter.drawPath(path_of(line))
        paint_arrowhead(
            painter, line[-2], line[-1], colour, min(14, context.width(_ARROWHEAD_SIZE + (width > 2)))
        )
        if number:
            painter.drawEllipse(QPointF(*line[0]), 3.5, 3.5)


def paint_labels(painter: QPainter, context: PaintContext, key: str) -> None:
    route = context.scene.drawing.routes[key]
    for pill, rect in (*route.tags, (route.pill, route.label)):
        if rect and rect.grown(2).overlaps(context.area):
            _paint_pill(painter, context, key, pill, rect, tag=rect is not route.label)


def _paint_pill(
    painter: QPainter, context: PaintContext, key: str, pill: Pill, rect: Rect, tag: bool
) -> None:
    colours = context.colours
    colour = context.colour(_TRIGGER_COLOURS[pill.kind])
    fill, outline = mix(colours.card, colour, 0.07), pen(mix(colours.card, colour, 0.4))
    if tag:
        fill, outline = colours.canvas, pen(colours.arrow, dashed=True)
    if emphasis := context.emphasis_of(key):
        fill = mix(colours.card, context.colour(emphasis.token), emphasis.tint)
        outline = pen(context.colour(emphasis.token), 1.5, emphasis.dashed)
    painter.setPen(pen(colours.accent, 2) if key in context.selected else outline)
    painter.setBrush(brush(fill))
    radius = 3 if tag else rect.height / 2 if len(pill.rows) == 1 else _CORNER_RADIUS
    painter.drawRoundedRect(qrect(rect), radius, radius)
    if not context.shows_text and context.zoom >= _MIN_TRIGGER_ZOOM and pill.rows:
        # At a low zoom, paint only the trigger, as large as the label allows.
        text, available = pill.rows[0].text, rect.grown(-4)
        size = TEXT_SIZE * available.width / max(1, text_style(TEXT_SIZE, QFont.Weight.Medium).width(text))
        text_style(int(max(TEXT_SIZE, min(size, 18))), QFont.Weight.Medium).draw_centred(
            painter, text, colour, available
        )
    for number, row in enumerate(pill.rows if context.shows_text else ()):
        x, y = rect.left + PILL_INSET, rect.top + PILL_MARGIN + (number + 0.5) * ROW_HEIGHT
        if number == 0 and pill.kind != "always":
            paint_symbol(painter, pill.kind, colour, x + 5, y)
            x += ICON_ROOM
        paint_row(painter, context, row, colour, x, y, rect.right - PILL_INSET + 2 - x)
