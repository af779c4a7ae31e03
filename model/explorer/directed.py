"""Directed search for one target: greedy on branch distance, with novelty judged afresh at each distance."""

from collections import defaultdict
from collections.abc import Callable
from heapq import heappop, heappush

from model.explorer.distance import Distance
from model.explorer.features import FeatureReader
from model.explorer.novelty import NEW_MARK, NoveltyTable
from model.explorer.scheduling import IDLE, Work
from model.explorer.search import SearchEdge, Situation, StateSpace
from model.explorer.targets import Target

_SEEDS_AT_ONCE = 3
_MAX_LEAD_IN = 100
_MAX_LAP = 24


class DirectedSearch:
    def __init__(self, space: StateSpace, reader: FeatureReader, distance: Distance, target: Target) -> None:
        self._space, self._reader, self._distance, self._target = space, reader, distance, target
        self._tables = defaultdict[float, NoveltyTable](NoveltyTable)
        self._queue: list[tuple[bool, float, int, int, int]] = []
        self._gaps: dict[Situation, float] = {}

    def run(self, seeds: list[Situation], is_wanted: Callable[[], bool]) -> Work[None]:
        """It starts from the way to what precedes the target, and gradually takes in the growing `seeds`."""
        space, sown = self._space, 0
        edge = space.first_edge.get(self._target.previous)
        yield self._consider(edge.situation.path()[-_MAX_LEAD_IN:] if edge and edge.situation.number else [])
        while is_wanted() and space.unexpanded:
            batch = seeds[sown : sown + _SEEDS_AT_ONCE]
            sown += len(batch)
            steps = self._consider(batch)
            if not self._queue:
                yield steps or IDLE
                continue
            situation = space.situations[heappop(self._queue)[-1]]
            yield from self._repeat_lap(situation, is_wanted)
            yield steps + space.expand(situation, False) + self._consider(situation.successors)

    def _gap(self, situation: Situation) -> float:
        known = self._gaps.get(situation)
        return self._distance.to(self._target, situation.checkpoint) if known is None else known

    def _consider(self, situations: list[Situation]) -> int:
        new = [each for each in dict.fromkeys(situations) if each not in self._gaps]
        for each in new:
            gap = self._gaps[each] = self._gap(each)
            novelty = self._tables[gap].record(self._reader.of(each))
            heappush(self._queue, (novelty > NEW_MARK, gap, novelty, each.depth, each.number))
        return len(new)

    def _last_lap(self, end: Situation) -> list[SearchEdge]:
        """The way here from when it was last in these states, if that was further from the target."""
        lap, situation = list[SearchEdge](), end
        while (edge := situation.edge) and len(lap) < _MAX_LAP:
            lap.insert(0, edge)
            situation = edge.situation
            if situation.info is end.info and self._reader.places(situation) == self._reader.places(end):
                return lap if self._gap(situation) > self._gap(end) else []
        return []

    def _repeat_lap(self, start: Situation, is_wanted: Callable[[], bool]) -> Work[None]:
        """What has helped once, such as paying a compliment, is done again for as long as it helps."""
        lap, best = self._last_lap(start), start
        while lap and is_wanted():
            situation, before = best, self._space.environment.ticks
            for edge in lap:
                if (following := self._space.repeat(edge, situation)) is None:
                    break
                situation = following
            yield len(lap) + self._space.environment.ticks - before
            if self._gap(situation) >= self._gap(best):
                break
            best = situation
        self._consider([best])
