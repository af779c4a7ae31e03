"""Paints the labels and tags of transitions: in full, or when zoomed out as their triggers alone."""

from PySide6.QtGui import QFont, QPainter

from editor.canvas.painting.badges import countdown_of
from editor.canvas.painting.captions import fit_caption
from editor.canvas.painting.context import PaintContext
from editor.canvas.painting.rows import paint_row
from editor.canvas.painting.styles import brush, mix, pen, qrect
from editor.canvas.painting.symbols import paint_symbol
from editor.canvas.painting.transitions import CORNER_RADIUS
from editor.canvas.scene.caption_space import REACH, space_around
from model.geometry.cards import ICON_ROOM, PILL_GAP, PILL_INSET, PILL_MARGIN, ROW_HEIGHT, Pill
from model.geometry.shapes import Rect

_TRIGGER_COLOURS = {
    "event": "event",
    "after": "timer",
    "choice": "choice",
    "done": "active",
    "always": "muted",
}
_TRIGGER_SIZE = 9
"""In screen pixels, when zoomed out."""
_MIN_ELIDED_LENGTH = 40
"""In screen pixels. Less of a trigger than this says nothing."""


def paint_labels(painter: QPainter, context: PaintContext, key: str) -> None:
    drawing = context.scene.drawing
    route = drawing.routes[key]
    if not context.shows_text and drawing.is_in_card(key):
        if context.shows_labels_in_cards and route.label:
            _paint_caption_in_card(painter, context, key, route.label)
        return
    for pill, rect in (*route.tags, (route.pill, route.label)) if context.shows_labels else ():
        if rect and rect.grown(2 if context.shows_text else REACH[0] + 2).overlaps(context.area):
            is_tag = rect is not route.label
            if context.shows_text:
                _paint_pill(painter, context, key, pill, rect, is_tag)
            else:
                space = space_around(context.scene, rect, among_labels=True)
                _paint_caption(painter, context, key, pill, rect, space, is_tag)


def _paint_plate(
    painter: QPainter, context: PaintContext, key: str, pill: Pill, rect: Rect, is_tag: bool, fill: str = ""
) -> str:
    """Returns the colour of its trigger."""
    colours = context.colours
    colour = context.colour(_TRIGGER_COLOURS[pill.kind])
    tint, outline = mix(colours.card, colour, 0.07), pen(mix(colours.card, colour, 0.4), context.width(1))
    if is_tag:
        tint, outline = colours.canvas, pen(colours.arrow, dashed=True)
    if emphasis := context.emphasis_of(key):
        tint = mix(colours.card, context.colour(emphasis.token), emphasis.tint)
        outline = pen(context.colour(emphasis.token), context.width(1.5), emphasis.dashed)
    elif own := context.direction_colour(key):
        outline = pen(mix(colours.card, own, 0.8), context.width(1.2))
    painter.setPen(pen(colours.accent, context.width(2)) if key in context.selected else outline)
    painter.setBrush(brush(fill or tint))
    is_round = len(pill.rows) == 1 and context.shows_text
    radius = 3 if is_tag else rect.height / 2 if is_round else CORNER_RADIUS
    painter.drawRoundedRect(qrect(rect), radius, radius)
    return colour


def _paint_pill(
    painter: QPainter, context: PaintContext, key: str, pill: Pill, rect: Rect, is_tag: bool
) -> None:
    colour = _paint_plate(painter, context, key, pill, rect, is_tag)
    for number, row in enumerate(pill.rows):
        x, y = rect.left + PILL_INSET, rect.top + PILL_MARGIN + (number + 0.5) * ROW_HEIGHT
        if number == 0 and pill.kind != "always":
            paint_symbol(painter, pill.kind, colour, x + 5, y)
            x += ICON_ROOM
        paint_row(painter, context, row, colour, x, y, rect.right - PILL_INSET + 2 - x)


def _paint_caption_in_card(painter: QPainter, context: PaintContext, key: str, label: Rect) -> None:
    """The trigger and its target as one caption, across the card."""
    route = context.scene.drawing.routes[key]
    card = context.scene.drawing.rects[context.scene.shown.transitions[key].source]
    # It stays within the reach of the transition's own footprint, which is what gets it repainted.
    whole = Rect.holding((label, *(rect for _, rect in route.tags)))
    right = min(card.right - PILL_GAP, whole.right + REACH[0])
    space = Rect(card.left + PILL_GAP, label.top - PILL_GAP / 2, right, label.bottom + PILL_GAP / 2)
    text = " → ".join((route.pill.summary, *(tag.summary for tag, _ in route.tags)))
    plate = label._replace(left=space.left, right=space.right)
    _paint_caption(painter, context, key, route.pill._replace(summary=text), plate, space, is_tag=False)


def _paint_caption(
    painter: QPainter, context: PaintContext, key: str, pill: Pill, rect: Rect, space: Rect, is_tag: bool
) -> None:
    """A label with no room for readable words is left out, and its line shows instead."""
    zoom, countdown = context.zoom, "" if is_tag else countdown_of(context.marks_of(key))
    size = _TRIGGER_SIZE - is_tag
    caption = fit_caption(countdown or pill.summary, space, zoom, size, QFont.Weight.Medium)
    if caption and (caption.is_whole or caption.width * len(caption.lines) >= _MIN_ELIDED_LENGTH):
        at, fill = caption.rect(rect.centre, space, zoom), context.colours.timer if countdown else ""
        colour = _paint_plate(painter, context, key, pill, Rect.holding((rect, at)), is_tag, fill)
        caption.paint(painter, context.colours.on_accent if countdown else colour, at, zoom)
