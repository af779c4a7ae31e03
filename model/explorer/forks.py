"""Goes through every way in which one input can turn out, by giving it again with other picks."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
Picks = tuple[int, ...]
_MOST_PICKS = 48
_FORKS_KEPT = 4


class GivenUp(Exception):
    """A step is not followed to its end. One that keeps rolling again is given up, not called endless."""


class Forks:
    def __init__(self) -> None:
        self.planned: Picks = ()
        """Which option to take at each fork. Past its end, the first."""
        self.widths: list[int] = []
        """How many options each fork so far had."""

    def pick(self, options: Sequence[T]) -> T:
        if len(options) == 1:
            return options[0]
        place = len(self.widths)
        if place == _MOST_PICKS:
            raise GivenUp
        self.widths.append(len(options))
        return options[self.planned[place] if place < len(self.planned) else 0]

    def back_out(self) -> None:
        """After a step was given up, skips the ways that differ from it only late on."""
        self.planned = self.planned[:_FORKS_KEPT]
        del self.widths[_FORKS_KEPT:]

    def advance(self) -> bool:
        """Plans the next way, like an odometer. False once they have all been gone through."""
        planned, widths = self.planned, self.widths
        while widths:
            place = len(widths) - 1
            following = (planned[place] if place < len(planned) else 0) + 1
            if following < widths.pop():
                self.planned = planned[:place] + (0,) * (place - len(planned)) + (following,)
                widths.clear()
                return True
        self.planned = ()
        return False
