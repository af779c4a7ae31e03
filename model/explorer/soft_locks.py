"""Finds soft locks by backward reachability: situations from which a goal can no longer be reached."""

from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from model.explorer.search import StateSpaceSearch


class SoftLockFinder:
    """Finds the locked situations whose parent in the search tree is not locked, nearest first.

    This is sound for an incomplete search too: a situation with unexplored successors counts as live.
    """

    def __init__(self, search: StateSpaceSearch) -> None:
        self._search = search

    def losing_all_goals(self) -> Iterator[int]:
        if self._search.goals:
            yield from self._first_locked(self._can_reach(self._search.goal_situations))

    def losing_goal(self, goal: str) -> Iterator[int]:
        """The situations that lose this goal before it has been reached."""
        parents = self._search.parents
        (before, after) = self._search.goal_edges[goal]
        live = self._can_reach(before)
        passed = bytearray(len(parents))
        for origin, number in zip(before, after, strict=True):
            passed[number] |= parents[number] == origin
        for number in range(1, len(parents)):
            if passed[number] or passed[parents[number]]:
                passed[number] = live[number] = True
        return self._first_locked(live)

    def _first_locked(self, live: bytearray) -> Iterator[int]:
        return (n for n in range(1, len(live)) if not live[n] and live[self._search.parents[n]])

    @cached_property
    def _predecessors(self) -> tuple["array[int]", "array[int]"]:
        """The reversed edges in compressed sparse row form. A networkx graph takes fifty times the memory."""
        search = self._search
        counts = array("i", [0]) * (len(search.parents) + 1)
        for target in search.targets:
            counts[target] += 1
        starts = array("i", accumulate(counts))
        sources = array("i", search.sources)
        for source, target in zip(search.sources, search.targets, strict=True):
            starts[target] -= 1
            sources[starts[target]] = source
        return starts, sources

    def _can_reach(self, wanted: Iterable[int]) -> bytearray:
        starts, sources = self._predecessors
        live = bytearray(len(self._search.parents))
        pending = [*self._search.unfinished, *wanted]
        while pending:
            if not live[number := pending.pop()]:
                live[number] = True
                pending += sources[starts[number] : starts[number + 1]]
        return live
