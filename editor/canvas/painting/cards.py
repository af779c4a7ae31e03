"""States and sticky notes."""

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QFont, QPainter

from editor.canvas.painting.arrows import paint_head
from editor.canvas.painting.inks import NO_BRUSH, NO_PEN, Type, brush, mix, pen, qrect, type_of
from editor.canvas.painting.look import Look
from editor.canvas.painting.rows import paint_row
from editor.canvas.painting.symbols import paint_symbol
from editor.canvas.scene.hits import fold_rect
from editor.core.theme import RADIUS
from model.chart import HISTORY_KINDS, State
from model.geometry.cards import ICON_ROOM, INSET, NAME_SIZE, ROW_HEIGHT, TEXT_SIZE, TITLE_HEIGHT, Card
from model.geometry.notes import NOTE_INSET, NOTE_LINE, NOTE_TEXT, note_lines
from model.geometry.shapes import Rect

_BOLD = QFont.Weight.DemiBold
_READABLE = 10
"""The least size, in screen pixels, at which a name is easy to read."""
_RIM = 2 * RADIUS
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


def colours_of(look: Look, key: str) -> tuple[str, str]:
    """The fill and the border of a state or sticky, before any emphasis."""
    colours, chart = look.colours, look.scene.shown
    if not (state := chart.states.get(key)):
        own = chart.stickies[key].colour or _STICKY_YELLOW
        return mix(colours.card, own, 0.17), mix(colours.card, own, 0.6)
    fill, border = colours.card, mix(colours.border, colours.arrow, 0.2)
    if look.scene.is_open(key):
        # Alternate levels differ, so that nesting reads at any depth.
        fill = mix(colours.nested, colours.card, 0.45 if len(look.scene.tree.ancestors(key)) % 2 else 0)
    elif look.scene.is_outside(key):
        fill = colours.canvas
    elif state.kind == "final":
        border = colours.arrow
    if state.colour:
        return mix(fill, state.colour, 0.13), mix(border, state.colour, 0.7)
    return fill, border


def paint_box(painter: QPainter, look: Look, key: str) -> None:
    scene, colours = look.scene, look.colours
    state, rect = scene.shown.states.get(key), scene.drawing.rects[key]
    kind, is_open = state.kind if state else "sticky", scene.is_open(key)
    fill, border = colours_of(look, key)
    region = bool(state and state.parent and scene.shown.states[state.parent].kind == "parallel")
    outline = pen(border, look.width(1), dashed=region or scene.is_outside(key))
    if emphasis := look.emphasis_of(key):
        colour = look.colour(emphasis.token)
        fill = mix(fill, colour, emphasis.tint * (0.3 if is_open else 1))
        outline = pen(colour, look.width(1.25 if is_open else 1.75), emphasis.dashed or region)
    if is_open and rect.grown(-_RIM)._replace(top=_heading_bottom(look, key)).holds(look.area):
        painter.fillRect(qrect(look.area), brush(fill))
        return
    painter.setPen(NO_PEN)
    if emphasis and emphasis.glow and not is_open:
        painter.setBrush(brush(look.colour(emphasis.token), 0.22))
        paint_outline(painter, kind, rect, 5)
    elif look.wordy and not is_open:
        painter.setBrush(brush("#000000", 0.06))
        paint_outline(painter, kind, rect.moved(0, 1.5), 0.75)
    painter.setPen(outline)
    painter.setBrush(brush(fill))
    if not is_open and scene.tree.children(key):
        # A second card peeps out from under a collapsed one.
        paint_outline(painter, kind, rect.moved(4, 4))
    paint_outline(painter, kind, rect)
    painter.setBrush(NO_BRUSH)
    if kind == "final":
        paint_outline(painter, kind, rect, -3)
    if key in look.selected:
        painter.setPen(pen(colours.accent, look.width(2)))
        paint_outline(painter, kind, rect, 2.5 if emphasis else 0)
    if not state:
        _paint_note(painter, look, scene.shown.stickies[key].note, rect)
    elif kind in HISTORY_KINDS:
        type_of(NAME_SIZE, _BOLD).centre(painter, "H" if kind == "history" else "H*", colours.text, rect)
    elif not look.wordy:
        _paint_far_name(painter, look, key, rect)
    elif kind == "decision":
        type_of(NAME_SIZE - 1, _BOLD).centre(
            painter, scene.drawing.cards[key].title, colours.text, rect.grown(-8)
        )
    else:
        _paint_words(painter, look, state, scene.drawing.cards[key], rect, mix(fill, border, 0.6))


def _heading_bottom(look: Look, key: str) -> float:
    """Below this, an open state has only its fill and its rim."""
    return look.scene.drawing.rects[key].top + max(look.scene.drawing.cards[key].height, 2 * TITLE_HEIGHT)


def paint_start(painter: QPainter, look: Look, key: str) -> None:
    if mark := look.scene.start_mark(key):
        dot, tip = mark
        colour = mix(look.colours.text, look.colours.arrow, 0.35)
        painter.setPen(pen(colour, look.width(1.5)))
        painter.setBrush(brush(colour))
        painter.drawLine(QLineF(*dot, tip[0] - 4, tip[1]))
        painter.drawEllipse(QPointF(*dot), 4, 4)
        paint_head(painter, dot, tip, colour)


def _paint_words(painter: QPainter, look: Look, state: State, card: Card, rect: Rect, rule: str) -> None:
    scene, colours = look.scene, look.colours
    is_open, nested = scene.is_open(state.id), bool(scene.tree.children(state.id))
    signs = (("link", state.link), (state.kind, state.kind != "state"), ("goal", state.goal))
    sign = next((sign for sign, has in signs if has), "")
    left, right, middle = rect.left + INSET, rect.right - INSET, rect.top + TITLE_HEIGHT / 2
    name = _name_type(look, card.title, right - left - ICON_ROOM * (bool(sign) + nested), 18)
    if card.rows or card.handlers or is_open:
        painter.setPen(pen(rule))
        y = rect.top + TITLE_HEIGHT - 1.5
        painter.drawLine(QLineF(rect.left + 4, y, rect.right - 4, y))
    elif rect.height <= 2 * TITLE_HEIGHT:
        middle = rect.centre[1]
        if not nested:
            left += max(0, right - left - name.width(card.title) - (ICON_ROOM if sign else 0)) / 2
    for number, row in enumerate(card.rows):
        y = rect.top + TITLE_HEIGHT + 3 + (number + 0.5) * ROW_HEIGHT
        paint_row(painter, look, row, colours.text, left, y, right - left)
    if nested and state.id != scene.root and (look.interactive or not is_open):
        paint_symbol(
            painter, "open" if is_open else "folded", colours.muted, fold_rect(rect).centre[0], middle
        )
        right -= ICON_ROOM - 4
    if state.kind == "parallel" and not nested and look.interactive and rect.height > card.height + 48:
        room = rect.grown(-INSET)._replace(top=rect.top + card.height)
        type_of(TEXT_SIZE, italic=True).centre(painter, "Double-click to add a region", colours.muted, room)
    if sign:
        paint_symbol(painter, sign, colours.muted, left + 5, middle)
        left += ICON_ROOM
    colour = colours.muted if scene.is_outside(state.id) else colours.text
    name.write(painter, card.title, colour, left, middle, right - left)


def _name_type(look: Look, title: str, room: float, most: float) -> Type:
    """Names grow as the view draws back, as far as there is room, so that they can still be read."""
    fitting = NAME_SIZE * room / max(1, type_of(NAME_SIZE, _BOLD).width(title))
    return type_of(int(max(NAME_SIZE, min(_READABLE / look.zoom, fitting, most))), _BOLD)


def _paint_far_name(painter: QPainter, look: Look, key: str, rect: Rect) -> None:
    title, colour = look.scene.drawing.cards[key].title, look.colours.text
    if look.scene.drawing.cards[key].handlers:
        rect = rect._replace(bottom=rect.top + look.scene.drawing.cards[key].handlers[0][2] + 4)
    if look.scene.is_open(key):
        room = rect.width - 2 * INSET
        _name_type(look, title, room, 36).write(
            painter, title, colour, rect.left + INSET, rect.top + 24, room
        )
    else:
        _name_type(look, title, rect.width - 12, min(48, rect.height * 0.6)).centre(
            painter, title, colour, rect.grown(-6)
        )


def _paint_note(painter: QPainter, look: Look, words: str, rect: Rect) -> None:
    if look.zoom < 0.25 or not (words or look.interactive):
        return
    lines, room = note_lines(words or "Double-click to write", rect.width), rect.grown(-NOTE_INSET)
    most = max(1, int(room.height // NOTE_LINE))
    if len(lines) > most:
        lines = (*lines[: most - 1], lines[most - 1] + "…")
    letters, colour = type_of(NOTE_TEXT, italic=not words), look.colours.text if words else look.colours.muted
    for number, line in enumerate(lines):
        letters.write(painter, line, colour, room.left, room.top + (number + 0.5) * NOTE_LINE, room.width)
