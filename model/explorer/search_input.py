"""One thing that the game can do to a character, as the search plays it and as a playthrough holds it."""

from collections.abc import Callable
from typing import NamedTuple

from model.simulation.playthrough import Choose, EndTask, NextLine, Refresh, Send, TimeInput


class SearchInput(NamedTuple):
    play: Callable[[], bool | None]
    """Applies the input. Returns False if no transition took it."""
    input: Send | TimeInput | Choose | EndTask | NextLine | Refresh | None
    """The input without its event fields or result, or None for the start."""
    variant: str = ""
    """For a start: the variant's id."""
