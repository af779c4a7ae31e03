"""The rows of words on a card or a label."""

from PySide6.QtGui import QFont, QPainter

from editor.canvas.painting.inks import mix, type_of
from editor.canvas.painting.look import Look
from model.geometry.cards import TEXT_SIZE, Row


def paint_row(painter: QPainter, look: Look, row: Row, colour: str, x: float, y: float, room: float) -> None:
    """`colour` is a trigger's. `y` is the row's middle."""
    colours, text = look.colours, row.text
    if row.kind == "trigger":
        type_of(TEXT_SIZE, QFont.Weight.Medium).write(painter, text, colour, x, y, room)
    elif row.kind in ("heading", "more"):
        type_of(TEXT_SIZE, italic=True).write(painter, text, colours.muted, x, y, room)
    elif row.kind == "speech":
        plain = type_of(TEXT_SIZE, italic=not row.speaker)
        name, colon, words = text.partition(":")
        if colon and row.speaker and name.strip(' "') == row.speaker:
            own = look.speaker_colours.get(row.speaker)
            share = plain.width(name + colon) * min(1, room / plain.width(text))
            plain.write(
                painter, name + colon, mix(own, colours.text, 0.35) if own else colours.choice, x, y, share
            )
            text, x, room = words, x + share, room - share
        plain.write(painter, text, colours.text, x, y, room)
    else:
        type_of(TEXT_SIZE).write(
            painter, text, colours.text if row.kind == "guard" else colours.muted, x, y, room
        )
