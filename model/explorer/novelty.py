"""Best-first width search: it goes on first from the situations that show something new."""

from collections import defaultdict
from collections.abc import Hashable
from heapq import heappop, heappush

from model.explorer.features import FeatureReader, Features
from model.explorer.scheduling import IDLE, Work
from model.explorer.search import Situation, StateSpace

NEW_VALUE, NEW_PAIR, NEW_MARK, NOTHING_NEW = range(4)
"""The levels of novelty. A pair is a place with a value, or with another place."""


class NoveltyTable:
    def __init__(self) -> None:
        self._anywhere: set[Hashable] = set()
        self._values = defaultdict[Hashable, set[Hashable]](set)
        self._marks = defaultdict[Hashable, set[Hashable]](set)

    def record(self, features: Features) -> int:
        """Returns their novelty."""
        places, values, marks = features
        novelty = NOTHING_NEW
        for place in places:
            if not values <= self._values[place]:
                self._values[place] |= values
                novelty = NEW_PAIR
            if not marks <= self._marks[place]:
                self._marks[place] |= marks
                novelty = min(novelty, NEW_MARK)
        if novelty == NEW_PAIR and not values <= self._anywhere:
            self._anywhere |= values
            return NEW_VALUE
        return novelty


class NoveltySearch:
    """Sorts every situation by its novelty, whichever job discovered it."""

    def __init__(self, space: StateSpace, reader: FeatureReader) -> None:
        self._space, self._reader = space, reader
        self._table = NoveltyTable()
        self._sorted = 1
        self._queues: list[list[tuple[int, int]]] = [[], [], []]
        self.landmarks: list[Situation] = []
        """The situations that showed a new value or were the first to reach something."""

    def _sort_new(self) -> int:
        new = self._space.situations[self._sorted :]
        self._sorted += len(new)
        for each in new:
            novelty = self._table.record(self._reader.of(each))
            if each.is_first or novelty == NEW_VALUE:
                self.landmarks.append(each)
                novelty = NEW_VALUE
            if novelty != NOTHING_NEW:
                heappush(self._queues[novelty], (each.depth, each.number))
        return len(new) // 2

    def follow(self, level: int) -> Work[None]:
        """Expands the situations with this novelty or more, nearest first."""
        space = self._space
        while space.unexpanded:
            steps = self._sort_new()
            queue = next(filter(None, self._queues[: level + 1]), None)
            yield steps + space.expand(space.situations[heappop(queue)[1]], False) if queue else IDLE
        self._sort_new()


def breadth_first(space: StateSpace) -> Work[None]:
    """Plays all that the other jobs leave, which for a small chart ends in every path having been played."""
    for situation in space.situations:
        yield space.expand(situation)
