"""The rows of words on a card or a label."""

import unicodedata

from PySide6.QtCore import QLineF
from PySide6.QtGui import QFont, QPainter

from editor.canvas.painting.context import PaintContext
from editor.canvas.painting.styles import mix, pen, text_style
from model.geometry.cards import BRANCH_INDENT, ROW_HEIGHT, TEXT_SIZE, TextRow

_RIGHT_TO_LEFT_MARK = "\u200f"


def paint_row(
    painter: QPainter, context: PaintContext, row: TextRow, colour: str, x: float, y: float, available: float
) -> None:
    """`colour` is a trigger's. `y` is the row's middle."""
    colours, text = context.colours, row.text
    if row.depth:
        _paint_tree_lines(painter, context, row.depth, x, y)
        x, available = x + row.depth * BRANCH_INDENT, available - row.depth * BRANCH_INDENT
    if row.kind == "trigger":
        text_style(TEXT_SIZE, QFont.Weight.Medium).draw_text(painter, text, colour, x, y, available)
    elif row.kind in ("heading", "more"):
        text_style(TEXT_SIZE, italic=True).draw_text(painter, text, colours.muted, x, y, available)
    elif row.kind == "speech":
        _paint_speech(painter, context, row, x, y, available)
    else:
        colour = {"guard": colours.text, "choice": colours.choice}.get(row.kind, colours.muted)
        text_style(TEXT_SIZE).draw_text(painter, text, colour, x, y, available)


def _paint_tree_lines(painter: QPainter, context: PaintContext, depth: int, x: float, y: float) -> None:
    painter.setPen(pen(mix(context.colours.border, context.colours.arrow, 0.4)))
    for level in range(depth):
        left = x + level * BRANCH_INDENT + 4
        painter.drawLine(QLineF(left, y - ROW_HEIGHT / 2, left, y + ROW_HEIGHT / 2))
    painter.drawLine(QLineF(left, y, left + BRANCH_INDENT / 2, y))


def _paint_speech(
    painter: QPainter, context: PaintContext, row: TextRow, x: float, y: float, available: float
) -> None:
    """The speaker is at the start of the line, which is on the right in Arabic or Hebrew."""
    style, text = text_style(TEXT_SIZE, italic=not row.speaker), row.text
    name, colon, words = text.partition(":")
    if not (colon and row.speaker and name.lstrip(' "').startswith(row.speaker)):
        style.draw_text(painter, text, context.colours.text, x, y, available)
        return
    own = context.speaker_colours.get(row.speaker)
    parts = [
        (name + colon, mix(own, context.colours.text, 0.35) if own else context.colours.choice),
        (words, context.colours.text),
    ]
    if _is_right_to_left(text):
        parts = [(_RIGHT_TO_LEFT_MARK + part + _RIGHT_TO_LEFT_MARK, colour) for part, colour in parts[::-1]]
    scale = min(1, available / style.width(text))
    for part, colour in parts:
        width = style.width(part) * scale
        style.draw_text(painter, part, colour, x, y, width)
        x += width


def _is_right_to_left(text: str) -> bool:
    """By its first strong character, as in Unicode's bidirectional algorithm."""
    strong = (each for each in map(unicodedata.bidirectional, text) if each in ("L", "R", "AL"))
    return next(strong, "L") != "L"
