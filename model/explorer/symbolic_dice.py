"""Symbolic dice, which let the search try every outcome of a roll.

The engine's roll only identifies a symbolic value, which has a range. Each use narrows the range just enough
to decide the outcome, so a roll that is held and used again stays consistent.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import pairwise

from model.engine.inspection import DICE, branch_for_roll, chance, face
from model.explorer.choice_points import ChoicePoints

RollRange = tuple[int, int]
"""The lowest and highest value that a roll may still have."""
RollRanges = dict[int, RollRange]
ANY_ROLL: RollRange = (1, DICE)
UNCONSTRAINED: RollRanges = {}


@lru_cache(maxsize=4096)
def _first_failure(odds: float) -> int:
    return bisect_left(range(DICE + 1), True, lo=1, key=lambda roll: not chance(roll, odds))


@lru_cache(maxsize=4096)
def _first_giving(number: int, low: int, high: int) -> int:
    return bisect_left(range(DICE + 1), number, lo=1, key=lambda roll: low + face(roll, high - low))


@lru_cache(maxsize=4096)
def _rolls_drawing_each(weights: tuple[float, ...]) -> list[RollRange]:
    key = partial(branch_for_roll, weights=list(weights))
    starts = [bisect_left(range(DICE + 1), index, lo=1, key=key) for index in range(len(weights) + 1)]
    return [(low, beyond - 1) for low, beyond in pairwise(starts)]


class SymbolicDice:
    def __init__(self, choice_points: ChoicePoints) -> None:
        self.choice_points = choice_points
        self.roll_ranges = UNCONSTRAINED
        """The narrowed range of each roll. It is copied on write, so that situations can share it."""

    def chance(self, roll: int, odds: float) -> bool:
        threshold = _first_failure(odds)
        return chance(self._narrow(roll, [(1, threshold - 1), (threshold, DICE)]), odds)

    def one_of(self, roll: int, low: int, high: int, numbers: Sequence[int]) -> int:
        """Picks one of `numbers` as the result of `random(low, high)`."""
        ranges = [(_first_giving(n, low, high), _first_giving(n + 1, low, high) - 1) for n in numbers]
        return low + face(self._narrow(roll, ranges), high - low)

    def sample(self, roll: int) -> int:
        """Picks the lowest, the middle or the highest roll."""
        return self._narrow(roll, [(each, each) for each in (1, DICE // 2, DICE)])

    def branch(self, roll: int, weights: list[float]) -> int:
        """Picks one of the branches in a draw."""
        return branch_for_roll(self._narrow(roll, _rolls_drawing_each(tuple(weights))), weights)

    def _narrow(self, roll: int, outcomes: list[RollRange]) -> int:
        least, most = known = self.roll_ranges.get(roll, ANY_ROLL)
        ranges = [(max(low, least), min(high, most)) for low, high in outcomes]
        picked = self.choice_points.pick([each for each in ranges if each[0] <= each[1]] or [(least, least)])
        if picked != known:
            self.roll_ranges = {**self.roll_ranges, roll: picked}
        return picked[0]
