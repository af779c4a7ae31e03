"""Paints states and stickies."""

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QFont, QPainter

from editor.canvas.painting.context import PaintContext
from editor.canvas.painting.rows import paint_row
from editor.canvas.painting.styles import NO_BRUSH, NO_PEN, TextStyle, brush, mix, pen, qrect, text_style
from editor.canvas.painting.symbols import paint_symbol
from editor.canvas.painting.transitions import paint_arrowhead
from editor.canvas.scene.hit_testing import chevron_rect
from editor.core.theme import RADIUS
from model.chart import HISTORY_KINDS, State
from model.edits.arrange import is_collapsed
from model.geometry.cards import (
    ICON_ROOM,
    INSET,
    NAME_SIZE,
    ROW_HEIGHT,
    ROWS_TOP,
    TEXT_SIZE,
    TITLE_HEIGHT,
    Card,
)
from model.geometry.notes import NOTE_FONT_SIZE, NOTE_INSET, NOTE_LINE_HEIGHT, note_lines
from model.geometry.shapes import Rect

_BOLD = QFont.Weight.DemiBold
_MIN_READABLE_SIZE = 10
"""The least size, in screen pixels, at which a name is easy to read."""
_BORDER_MARGIN = 2 * RADIUS
_STICKY_YELLOW = "#f5c84c"


def paint_outline(painter: QPainter, kind: str, rect: Rect, margin: float = 0) -> None:
    """The shape of a kind of state, `margin` outside it, in the painter's pen and brush."""
    if kind == "decision":
        stretch = (rect.width**2 + rect.height**2) ** 0.5 * margin
        (x, y), dx, dy = rect.centre, stretch / max(rect.height, 1), stretch / max(rect.width, 1)
        corners = ((rect.left - dx, y), (x, rect.top - dy), (rect.right + dx, y), (x, rect.bottom + dy))
        painter.drawPolygon([QPointF(*corner) for corner in corners])
    elif kind in HISTORY_KINDS:
        painter.drawEllipse(qrect(rect.grown(margin)))
    else:
        radius = (3 if kind == "sticky" else RADIUS) + margin
        painter.drawRoundedRect(qrect(rect.grown(margin)), radius, radius)


def colours_of(context: PaintContext, key: str) -> tuple[str, str]:
    """The fill and the border of a state or sticky, before any emphasis."""
    colours, chart = context.colours, context.scene.shown
    if not (state := chart.states.get(key)):
        own = chart.stickies[key].colour or _STICKY_YELLOW
        return mix(colours.card, own, 0.17), mix(colours.card, own, 0.6)
    fill, border = colours.card, mix(colours.border, colours.arrow, 0.2)
    if context.scene.is_expanded(key):
        # Alternate levels differ, so that nesting reads at any depth.
        fill = mix(colours.nested, colours.card, 0.45 if len(context.scene.tree.ancestors(key)) % 2 else 0)
    elif context.scene.is_outside(key):
        fill = colours.canvas
    elif state.kind == "final":
        border = colours.arrow
    if state.colour:
        return mix(fill, state.colour, 0.13), mix(border, state.colour, 0.7)
    return fill, border


def paint_box(painter: QPainter, context: PaintContext, key: str) -> None:
    scene, colours = context.scene, context.colours
    state, rect = scene.shown.states.get(key), scene.drawing.rects[key]
    kind, is_expanded = state.kind if state else "sticky", scene.is_expanded(key)
    fill, border = colours_of(context, key)
    region = bool(state and state.parent and scene.shown.states[state.parent].kind == "parallel")
    outline = pen(border, context.width(1), dashed=region or scene.is_outside(key))
    if emphasis := context.emphasis_of(key):
        colour = context.colour(emphasis.token)
        fill = mix(fill, colour, emphasis.tint * (0.3 if is_expanded else 1))
        outline = pen(colour, context.width(1.25 if is_expanded else 1.75), emphasis.dashed or region)
    if is_expanded and rect.grown(-_BORDER_MARGIN)._replace(top=_heading_bottom(context, key)).holds(
        context.area
    ):
        painter.fillRect(qrect(context.area), brush(fill))
        return
    painter.setPen(NO_PEN)
    if emphasis and emphasis.glow and not is_expanded:
        painter.setBrush(brush(context.colour(emphasis.token), 0.22))
        paint_outline(painter, kind, rect, 5)
    elif context.shows_text and not is_expanded:
        painter.setBrush(brush("#000000", 0.06))
        paint_outline(painter, kind, rect.moved(0, 1.5), 0.75)
    painter.setPen(outline)
    painter.setBrush(brush(fill))
    if not is_expanded and scene.tree.children(key):
        # A collapsed state is drawn as a stack of two cards.
        paint_outline(painter, kind, rect.moved(4, 4))
    paint_outline(painter, kind, rect)
    painter.setBrush(NO_BRUSH)
    if kind == "final":
        paint_outline(painter, kind, rect, -3)
    if key in context.selected:
        painter.setPen(pen(colours.accent, context.width(2)))
        paint_outline(painter, kind, rect, 2.5 if emphasis else 0)
    if not context.shows_text:
        return
    if not state:
        _paint_note(painter, context, scene.shown.stickies[key].note, rect)
    elif kind in HISTORY_KINDS:
        text_style(NAME_SIZE, _BOLD).draw_centred(
            painter, "H" if kind == "history" else "H*", colours.text, rect
        )
        if state.keeps_timers:
            _paint_option(painter, context, "after", rect.right - 6, rect.bottom - 6)
    elif kind == "decision":
        text_style(NAME_SIZE - 1, _BOLD).draw_centred(
            painter, scene.drawing.cards[key].title, colours.text, rect.grown(-8)
        )
        if state.no_repeat:
            _paint_option(
                painter, context, "no_repeat", rect.left + rect.width * 0.75, rect.bottom - rect.height / 4
            )
    else:
        _paint_card_text(painter, context, state, scene.drawing.cards[key], rect, mix(fill, border, 0.6))


def _paint_option(painter: QPainter, context: PaintContext, symbol: str, x: float, y: float) -> None:
    """Marks an option on the outline of a shape that has no room for words."""
    painter.setPen(NO_PEN)
    painter.setBrush(brush(context.colours.canvas))
    painter.drawEllipse(QPointF(x, y), 6.5, 6.5)
    paint_symbol(painter, symbol, context.colours.timer, x, y)


def _heading_bottom(context: PaintContext, key: str) -> float:
    """The y below which an expanded state paints only its fill and border."""
    return context.scene.drawing.rects[key].top + max(
        context.scene.drawing.cards[key].height, 2 * TITLE_HEIGHT
    )


def paint_initial_marker(painter: QPainter, context: PaintContext, key: str) -> None:
    if mark := context.scene.initial_marker(key):
        dot, tip = mark
        colour = mix(context.colours.text, context.colours.arrow, 0.35)
        painter.setPen(pen(colour, context.width(1.5)))
        painter.setBrush(brush(colour))
        painter.drawLine(QLineF(*dot, tip[0] - 4, tip[1]))
        painter.drawEllipse(QPointF(*dot), 4, 4)
        paint_arrowhead(painter, dot, tip, colour)


def _paint_card_text(
    painter: QPainter, context: PaintContext, state: State, card: Card, rect: Rect, rule: str
) -> None:
    scene, colours = context.scene, context.colours
    is_expanded, nested = scene.is_expanded(state.id), bool(scene.tree.children(state.id))
    symbols = (("link", state.link), (state.kind, state.kind != "state"), ("goal", state.goal))
    symbol = next((symbol for symbol, has in symbols if has), "")
    left, right, middle = rect.left + INSET, rect.right - INSET, rect.top + TITLE_HEIGHT / 2
    name = _name_style(
        context, card.title, right - left - ICON_ROOM * (bool(symbol) + scene.is_foldable(state.id)), 18
    )
    if card.rows or card.labels or is_expanded:
        painter.setPen(pen(rule))
        y = rect.top + TITLE_HEIGHT - 1.5
        painter.drawLine(QLineF(rect.left + 4, y, rect.right - 4, y))
    elif rect.height <= 2 * TITLE_HEIGHT:
        middle = rect.centre[1]
        if not nested:
            left += max(0, right - left - name.width(card.title) - (ICON_ROOM if symbol else 0)) / 2
    for number, row in enumerate(card.rows):
        y = rect.top + ROWS_TOP + (number + 0.5) * ROW_HEIGHT
        paint_row(painter, context, row, colours.text, left, y, right - left)
    if scene.is_foldable(state.id) and (context.interactive or (nested and not is_expanded)):
        chevron = "folded" if is_collapsed(scene.shown, state.id) else "open"
        paint_symbol(painter, chevron, colours.muted, chevron_rect(rect).centre[0], middle)
        right -= ICON_ROOM - 4
    if state.kind == "parallel" and not nested and context.interactive and rect.height > card.height + 48:
        available = rect.grown(-INSET)._replace(top=rect.top + card.height)
        text_style(TEXT_SIZE, italic=True).draw_centred(
            painter, "Double-click to add a region", colours.muted, available
        )
    if symbol:
        paint_symbol(painter, symbol, colours.muted, left + 5, middle)
        left += ICON_ROOM
    colour = colours.muted if scene.is_outside(state.id) else colours.text
    name.draw_text(painter, card.title, colour, left, middle, right - left)


def _name_style(context: PaintContext, title: str, available: float, limit: float) -> TextStyle:
    """The style of a name, enlarged at a low zoom as far as the available width allows."""
    fitting = NAME_SIZE * available / max(1, text_style(NAME_SIZE, _BOLD).width(title))
    return text_style(int(max(NAME_SIZE, min(_MIN_READABLE_SIZE / context.zoom, fitting, limit))), _BOLD)


def _paint_note(painter: QPainter, context: PaintContext, text: str, rect: Rect) -> None:
    if not (text or context.interactive):
        return
    lines, available = note_lines(text or "Double-click to write", rect.width), rect.grown(-NOTE_INSET)
    limit = max(1, int(available.height // NOTE_LINE_HEIGHT))
    if len(lines) > limit:
        lines = (*lines[: limit - 1], lines[limit - 1] + "…")
    style, colour = (
        text_style(NOTE_FONT_SIZE, italic=not text),
        context.colours.text if text else context.colours.muted,
    )
    for number, line in enumerate(lines):
        style.draw_text(
            painter,
            line,
            colour,
            available.left,
            available.top + (number + 0.5) * NOTE_LINE_HEIGHT,
            available.width,
        )
