"""Wraps and measures a sticky's text."""

from functools import lru_cache

from model.geometry.text import wrapped

NOTE_FONT_SIZE = 12
NOTE_LINE_HEIGHT = 16
NOTE_INSET = 10
_MAX_CHARACTERS = 4000


@lru_cache(maxsize=512)
def note_lines(text: str, width: float) -> tuple[str, ...]:
    text_width = max(2 * NOTE_FONT_SIZE, width - 2 * NOTE_INSET)
    paragraphs = (" ".join(each.split()) for each in text[:_MAX_CHARACTERS].split("\n"))
    return tuple(
        line for each in paragraphs for line in wrapped(each, NOTE_FONT_SIZE, text_width, _MAX_CHARACTERS)
    )


def note_height(text: str, width: float) -> int:
    """How tall a sticky of this width must be to show all its words."""
    return len(note_lines(text, width)) * NOTE_LINE_HEIGHT + 2 * NOTE_INSET
