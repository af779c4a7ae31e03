"""One thing that the game can do to a character, as the search plays it and as a playthrough holds it."""

from collections.abc import Callable
from typing import NamedTuple

from model.chart import Value
from model.simulation.playthrough import Choose, EndTask, NextLine, Refresh, Send, TimeInput


class CastChange(NamedTuple):
    """What playing another character does to the variables that the cast shares."""

    values: tuple[tuple[str, Value], ...]
    """By id."""
    description: str


class SearchInput(NamedTuple):
    play: Callable[[], bool | None]
    """Applies the input. Returns False if no transition took it."""
    input: Send | TimeInput | Choose | EndTask | NextLine | Refresh | None
    """The input without its event fields or result, or None for the start."""
    variant: str = ""
    """For a start: the variant's id."""
    cast_change: CastChange | None = None
