"""Situations from which the endings and goals, or one of the goals, cannot be reached any more."""

from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from model.explorer.search import Search


class Locks:
    """Finds the locked situations that were first reached from one that is not, nearest first.

    This holds for an incomplete search too: wherever something was left untried, there is still hope.
    """

    def __init__(self, search: Search) -> None:
        self._search = search

    def losing_everything(self) -> Iterator[int]:
        if self._search.prizes:
            yield from self._first_without(self._hope_of(self._search.winners))

    def losing(self, goal: str) -> Iterator[int]:
        """Only where the goal has not been reached on the way."""
        parents, (before, after) = self._search.parents, self._search.entries[goal]
        hope, passed = self._hope_of(before), bytearray(len(parents))
        for origin, number in zip(before, after, strict=True):
            passed[number] |= parents[number] == origin
        for number in range(1, len(parents)):
            if passed[number] or passed[parents[number]]:
                passed[number] = hope[number] = True
        return self._first_without(hope)

    def _first_without(self, hope: bytearray) -> Iterator[int]:
        return (n for n in range(1, len(hope)) if not hope[n] and hope[self._search.parents[n]])

    @cached_property
    def _backwards(self) -> tuple["array[int]", "array[int]"]:
        """The inputs by where they lead. Flat arrays, since a networkx graph takes fifty times the memory."""
        search = self._search
        counts = array("i", [0]) * (len(search.parents) + 1)
        for target in search.targets:
            counts[target] += 1
        starts, sources = array("i", accumulate(counts)), array("i", search.sources)
        for source, target in zip(search.sources, search.targets, strict=True):
            starts[target] -= 1
            sources[starts[target]] = source
        return starts, sources

    def _hope_of(self, wanted: Iterable[int]) -> bytearray:
        starts, sources = self._backwards
        hope, pending = bytearray(len(self._search.parents)), [*self._search.hopeful, *wanted]
        while pending:
            if not hope[number := pending.pop()]:
                hope[number] = True
                pending += sources[starts[number] : starts[number + 1]]
        return hope
