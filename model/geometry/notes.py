"""How a sticky's words break into lines, and how much room they take."""

from functools import lru_cache

from model.geometry.text import wrapped

NOTE_TEXT = 12
NOTE_LINE = 16
NOTE_INSET = 10
_LONGEST = 4000


@lru_cache(maxsize=512)
def note_lines(words: str, width: float) -> tuple[str, ...]:
    room = max(2 * NOTE_TEXT, width - 2 * NOTE_INSET)
    paragraphs = (" ".join(each.split()) for each in words[:_LONGEST].split("\n"))
    return tuple(line for each in paragraphs for line in wrapped(each, NOTE_TEXT, room, _LONGEST))


def note_height(words: str, width: float) -> int:
    """How tall a sticky of this width must be to show all its words."""
    return len(note_lines(words, width)) * NOTE_LINE + 2 * NOTE_INSET
