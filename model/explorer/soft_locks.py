"""Finds soft locks: situations that real play reached, and from which a goal can no longer be reached.

A lock is proved either by having played all that can follow it, or by an abstraction that starts from it.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import NamedTuple

from model.explorer.proofs.prover import Attempt, Prover, Strategy
from model.explorer.scheduling import IDLE, Work
from model.explorer.search import Situation, StateSpace

_MAX_LOCKS = 100
_MAX_STEPS_FOR_ONE = 40_000
_SCANNED_AT_ONCE = 100


class Objective(NamedTuple):
    goals: tuple[str, ...]
    """Those that a finding names."""
    ends: frozenset[str]
    """Entering any of these meets it."""
    leading_there: frozenset[str] | None = None
    """For one goal of several: the states from which transitions lead to it. To lose it elsewhere is to have
    taken a branch that was drawn on purpose."""

    def is_open_in(self, situation: Situation) -> bool:
        if not self.ends.isdisjoint(situation.goals):
            return False
        leaves = situation.checkpoint.configuration.leaves
        return self.leading_there is None or any(each.id in self.leading_there for each in leaves)


class Lock(NamedTuple):
    situation: Situation
    """The first on its path that is known to be locked."""
    objective: Objective
    left_out: Collection[str] = ()
    """The states of the regions that its proof did not need."""


def able_to_reach(space: StateSpace, starts: Iterable[Situation]) -> set[Situation]:
    """Backward reachability over the edges that have been played."""
    predecessors = defaultdict[Situation, list[Situation]](list)
    for situation in space.situations:
        for each in situation.successors:
            predecessors[each].append(situation)
    found, pending = set[Situation](), list(starts)
    while pending:
        if (situation := pending.pop()) not in found:
            found.add(situation)
            pending += predecessors.get(situation, ())
    return found


def played_out_locks(space: StateSpace, objective: Objective) -> Iterator[Lock]:
    """This is sound for an incomplete search too: a situation with unplayed inputs counts as live."""
    entering = (each for key in objective.ends for each in space.entering[key])
    live = able_to_reach(space, [*entering, *(each for each in space.situations if not each.is_closed)])
    for each in space.situations:
        is_first = each.edge and (each.edge.situation in live or not each.edge.situation.number)
        if is_first and each not in live and objective.is_open_in(each):
            yield Lock(each, objective)


class LockProver:
    """Tries a proof from each situation that differs from those tried before in something that matters."""

    def __init__(
        self, space: StateSpace, prover: Prover, objective: Objective, strategy: Strategy, locks: list[Lock]
    ) -> None:
        """Adds to `locks`, which it shares with the provers that use other strategies."""
        self._space, self._prover, self._objective, self._strategy = space, prover, objective, strategy
        self._locks = locks
        self._precision = prover.first_precision(objective.ends)
        self._relevant: list[str] = []
        self._tried: set[Situation] = set()
        self._signatures: set[Hashable] = set()
        self._settled: set[Situation] = set()
        """Those from which the objective has been met in real play, or from which a proof has failed."""
        self._settled_at = 0

    def run(self, landmarks: list[Situation], is_searching: Callable[[], bool]) -> Work[None]:
        """The `landmarks` go first, and both they and the space may grow while the search goes on."""
        returns: list[Situation] = []
        queues, cursors, places = (returns, landmarks, self._space.situations), [0, 0, 1], set[Hashable]()
        sorted_out = 0
        while len(self._locks) < _MAX_LOCKS:
            # A lock lasts, so a proof at a hub finds what has gone wrong on any of the ways back to it.
            for each in landmarks[sorted_out:]:
                returns += [each] if (place := _place(each, ())) in places else []
                places.add(place)
            sorted_out = len(landmarks)
            which = next((n for n, queue in enumerate(queues) if cursors[n] < len(queue)), None)
            if which is None and not is_searching():
                return
            if which is None:
                yield IDLE
                continue
            yield self._note_real_ways(2 if is_searching() else 1)
            relevant, scanned = self._relevant, 0
            for situation in queues[which][cursors[which] : cursors[which] + _SCANNED_AT_ONCE]:
                scanned += 1
                if self._is_worth_trying(situation):
                    yield from self._examine(situation)
                    break
            cursors[which] += scanned
            yield scanned // 4
            cursors = cursors if relevant == self._relevant else [0, 0, 1]

    def _note_real_ways(self, growth: int) -> int:
        space = self._space
        if len(space.situations) <= growth * self._settled_at:
            return 0
        self._settled_at = len(space.situations)
        entering = [each for key in self._objective.ends for each in space.entering[key]]
        self._settled |= able_to_reach(space, entering) if entering else set()
        return self._settled_at // 20

    def _signature(self, situation: Situation) -> Hashable:
        checkpoint, read = situation.checkpoint, self._prover.skeleton.desugarer.actual_value
        left_out = self._prover.machine_for(self._precision.states).left_out
        return _place(situation, left_out), *(read(key, checkpoint) for key in self._relevant)

    def _is_worth_trying(self, situation: Situation) -> bool:
        if situation in self._settled or not self._objective.is_open_in(situation):
            return False
        if self._signature(situation) in self._signatures:
            return False
        locked = {each.situation for each in self._locks if each.objective == self._objective}
        return not locked or locked.isdisjoint(situation.path())

    def _examine(self, situation: Situation) -> Work[None]:
        attempt = yield from self._attempt(situation)
        if not (proof := attempt.proof):
            return
        path = situation.path()
        low, high = 0, len(path) - 1
        while low < high:
            middle = high - 1 if high == len(path) - 1 else (low + high) // 2
            earlier = None if path[middle] in self._settled else (yield from self._attempt(path[middle]))
            if earlier and earlier.proof:
                high, proof = middle, earlier.proof
            else:
                low = middle + 1
        if self._objective.is_open_in(path[high]):
            self._locks.append(Lock(path[high], self._objective, proof.machine.left_out))

    def _attempt(self, situation: Situation) -> Work[Attempt]:
        prover, spent = self._prover, 0
        work = prover.prove(
            sorted(self._objective.ends), self._precision, self._strategy, situation.checkpoint
        )
        attempt = Attempt(None, self._precision, [])
        try:
            while spent < _MAX_STEPS_FOR_ONE:
                steps = next(work)
                spent += steps
                yield steps
        except StopIteration as end:
            attempt = end.value
        self._tried.add(situation)
        self._precision = attempt.precision
        if not attempt.proof:
            self._settled.add(situation)
        if (relevant := prover.relevant_variables(self._precision)) != self._relevant:
            self._relevant = relevant
            self._signatures = {self._signature(each) for each in self._tried}
        self._signatures.add(self._signature(situation))
        return attempt


def _place(situation: Situation, left_out: Collection[str]) -> Hashable:
    checkpoint = situation.checkpoint
    return tuple(
        (each.index, each.scene and checkpoint.variables.get(each.scene.beat_slot))
        for each in checkpoint.configuration.leaves
        if each.id not in left_out
    )
