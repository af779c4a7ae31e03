"""How one arrow is drawn."""

from typing import NamedTuple

from model.geometry.cards import Pill
from model.geometry.shapes import Line, Rect


class Route(NamedTuple):
    lines: tuple[Line, ...]
    """Each ends in an arrowhead. A fork's later lines branch off the first. A targetless arrow has none."""
    pill: Pill
    label: Rect | None
    """Where the pill is: on the first line, or in the card of a targetless arrow's source."""
    tags: tuple[tuple[Pill, Rect], ...] = ()
    """The names at the loose ends of stubs, and of an arrow whose target is missing."""
