"""The result of routing one transition."""

from typing import NamedTuple

from model.geometry.cards import CARD_ARROW_LENGTH, INSET, CardLabel, Pill
from model.geometry.shapes import Line, Rect


class Route(NamedTuple):
    lines: tuple[Line, ...]
    """Polylines that end in arrowheads, one for each target. A fork's later lines branch off the first."""
    pill: Pill
    label: Rect | None
    """Where the pill is: on the first line, or in its source's card."""
    tags: tuple[tuple[Pill, Rect], ...] = ()
    """The names at the loose ends of stubs, and of a transition whose target is missing."""


def route_in_card(label: CardLabel, card: Rect) -> Route:
    """The label at the card's left. If it has a target, a short line leads to the tag that names it."""
    _, pill, top, tag = label
    rect = Rect.sized(card.left + INSET, card.top + top, pill.width, pill.height)
    if not tag:
        return Route((), pill, rect)
    end, y = rect.right + CARD_ARROW_LENGTH, rect.top + tag.height / 2
    tag_rect = Rect.sized(end, rect.top, tag.width, tag.height)
    return Route((((rect.right, y), (end, y)),), pill, rect, ((tag, tag_rect),))
