"""The result of routing one transition."""

from typing import NamedTuple

from model.geometry.cards import Pill
from model.geometry.shapes import Line, Rect


class Route(NamedTuple):
    lines: tuple[Line, ...]
    """Polylines that end in arrowheads, one for each target. A fork's later lines branch off the first."""
    pill: Pill
    label: Rect | None
    """Where the pill is: on the first line, or in the card of a targetless transition's source."""
    tags: tuple[tuple[Pill, Rect], ...] = ()
    """The names at the loose ends of stubs, and of a transition whose target is missing."""
