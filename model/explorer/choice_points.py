"""Enumerates the nondeterministic outcomes of one input by re-execution, depth first."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
Picks = tuple[int, ...]
_MAX_PICKS = 48
_KEPT_AFTER_ABANDONING = 4


class StepAbandonedError(Exception):
    """Abandons a step, such as one that keeps rolling again. The step is not reported as endless."""


class ChoicePoints:
    def __init__(self, most: int = _MAX_PICKS) -> None:
        self._most = most
        self.planned: Picks = ()
        """The option to take at each choice point. Later choice points take their first option."""
        self.widths: list[int] = []
        """The number of options at each choice point so far."""

    def pick(self, options: Sequence[T]) -> T:
        if len(options) == 1:
            return options[0]
        depth = len(self.widths)
        if depth == self._most:
            raise StepAbandonedError
        self.widths.append(len(options))
        # Picks that were made in one situation may be tried in another, which has fewer options.
        return options[self.planned[depth] % len(options) if depth < len(self.planned) else 0]

    def backtrack(self) -> None:
        """After an abandoned step, skips the outcomes that differ from it only at late choice points."""
        self.planned = self.planned[:_KEPT_AFTER_ABANDONING]
        del self.widths[_KEPT_AFTER_ABANDONING:]

    def reset(self, planned: Picks = ()) -> None:
        self.planned = planned
        self.widths.clear()

    def advance(self) -> bool:
        """Plans the next outcome in lexicographic order. Returns False when none is left."""
        planned, widths = self.planned, self.widths
        while widths:
            depth = len(widths) - 1
            following = (planned[depth] if depth < len(planned) else 0) + 1
            if following < widths.pop():
                padding = (0,) * (depth - len(planned))
                self.planned = planned[:depth] + padding + (following,)
                widths.clear()
                return True
        self.planned = ()
        return False
