"""Chance, with every outcome tried.

The engine rolls as usual, but a roll only serves as a name. What it came to is left open until something
asks, and is then narrowed just enough to answer. So a roll that is held and asked again stays consistent.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from model.engine.inspection import DICE, chance, face
from model.explorer.forks import Forks

Span = tuple[int, int]
"""The lowest and the highest that a roll may still be."""
Narrowed = dict[int, Span]
ANY: Span = (1, DICE)
UNTOUCHED: Narrowed = {}


@lru_cache(maxsize=4096)
def _first_failure(odds: float) -> int:
    return bisect_left(range(DICE + 1), True, lo=1, key=lambda roll: not chance(roll, odds))


@lru_cache(maxsize=4096)
def _first_giving(number: int, low: int, high: int) -> int:
    return bisect_left(range(DICE + 1), number, lo=1, key=lambda roll: low + face(roll, high - low))


class Dice:
    def __init__(self, forks: Forks) -> None:
        self.forks = forks
        self.narrowed = UNTOUCHED
        """Replaced and never changed, so that situations can share it."""

    def chance(self, roll: int, odds: float) -> bool:
        edge = _first_failure(odds)
        return chance(self._narrow(roll, [(1, edge - 1), (edge, DICE)]), odds)

    def one_of(self, roll: int, low: int, high: int, numbers: Sequence[int]) -> int:
        """What `random(low, high)` gives, of these."""
        spans = [(_first_giving(n, low, high), _first_giving(n + 1, low, high) - 1) for n in numbers]
        return low + face(self._narrow(roll, spans), high - low)

    def _narrow(self, roll: int, outcomes: list[Span]) -> int:
        least, most = known = self.narrowed.get(roll, ANY)
        spans = [(max(low, least), min(high, most)) for low, high in outcomes]
        span = self.forks.pick([each for each in spans if each[0] <= each[1]] or [(least, least)])
        if span != known:
            self.narrowed = {**self.narrowed, roll: span}
        return span[0]
