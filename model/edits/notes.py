"""Keeps a designer's notes when the elements that hold them are joined."""

from typing import TypeVar

from model.chart import Element
from model.script.typed_values import checked_text

E = TypeVar("E", bound=Element)


def with_notes_of(kept: E, *removed: Element) -> E:
    """An element that takes the place of others keeps what the designer wrote about them."""
    notes = dict.fromkeys(filter(None, (kept.note, *(each.note for each in removed))))
    return kept.but(note=checked_text("\n\n".join(notes)))
