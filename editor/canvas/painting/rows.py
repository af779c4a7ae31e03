"""Paints the rows of text on a card or a label."""

from PySide6.QtGui import QFont, QPainter

from editor.canvas.painting.context import PaintContext
from editor.canvas.painting.styles import mix, text_style
from model.geometry.cards import TEXT_SIZE, TextRow


def paint_row(
    painter: QPainter, context: PaintContext, row: TextRow, colour: str, x: float, y: float, available: float
) -> None:
    """Paints one row centred vertically on `y`. `colour` is used only for a trigger."""
    colours, text = context.colours, row.text
    if row.kind == "trigger":
        text_style(TEXT_SIZE, QFont.Weight.Medium).draw_text(painter, text, colour, x, y, available)
    elif row.kind in ("heading", "more"):
        text_style(TEXT_SIZE, italic=True).draw_text(painter, text, colours.muted, x, y, available)
    elif row.kind == "speech":
        plain = text_style(TEXT_SIZE, italic=not row.speaker)
        name, colon, speech = text.partition(":")
        if colon and row.speaker and name.strip(' "') == row.speaker:
            own = context.speaker_colours.get(row.speaker)
            share = plain.width(name + colon) * min(1, available / plain.width(text))
            plain.draw_text(
                painter, name + colon, mix(own, colours.text, 0.35) if own else colours.choice, x, y, share
            )
            text, x, available = speech, x + share, available - share
        plain.draw_text(painter, text, colours.text, x, y, available)
    else:
        text_style(TEXT_SIZE).draw_text(
            painter, text, colours.text if row.kind == "guard" else colours.muted, x, y, available
        )
