"""Runs the searches and the proofs side by side, until each target is reached or ruled out."""

import time
from collections.abc import Callable, Collection
from functools import partial
from itertools import islice

import networkx as nx

from model.chart import Chart
from model.checks.context import CheckContext
from model.explorer.cast import CastVisits, as_own, cast_around, scripted_variables
from model.explorer.directed import DirectedSearch
from model.explorer.distance import Causes, Distance
from model.explorer.features import FeatureReader
from model.explorer.influence import Source
from model.explorer.novelty import NEW_MARK, NEW_PAIR, NoveltySearch, breadth_first
from model.explorer.proofs.fixpoint import Fixpoint
from model.explorer.proofs.prover import Prover, Strategy
from model.explorer.scheduling import IDLE, Scheduler, Work
from model.explorer.search import Budget, StateSpace
from model.explorer.soft_locks import Lock, LockProver, Objective, played_out_locks
from model.explorer.targets import Target, targets_of
from model.explorer.witness import WitnessRecorder
from model.project.context import NO_CONTEXT, ChartContext
from model.storage.library import SAVED, Library

_POLL_SECONDS = 0.05
_BREADTH_FIRST_STEPS = 1500
"""The search begins breadth first, so that on a small chart every playthrough is a shortest one."""
_FRUITFUL_STEPS = 2000
_EXPLAINING_STEPS = 3000
_MAX_STEPS_AFTER_SEARCH = 150_000
_MAX_OPEN_TARGETS = 24
_MAX_PLAYED_OUT_LOCKS = 300
_PROOF_SHARES = {
    Strategy(): 4,
    Strategy(tracks_flags=True, adds_regions=True): 2,
    Strategy(tracks_flags=True, is_timed=True): 8,
    Strategy(tracks_flags=True, adds_regions=True, tracks_counters=True): 1,
    Strategy(tracks_flags=True, adds_regions=True, tracks_counters=True, is_timed=True): 0.5,
}
_LOCK_SHARES = {
    Strategy(): 4,
    Strategy(tracks_flags=True, adds_regions=True): 1,
    Strategy(tracks_flags=True, adds_regions=True, tracks_counters=True, is_timed=True): 1,
}


class Explorer:
    def __init__(
        self, chart: Chart, chart_context: ChartContext = NO_CONTEXT, library: Library = SAVED
    ) -> None:
        """Prepares a resolved chart. `library` gives the rest of its cast. Raises `CannotRun`."""
        cast = cast_around(chart, chart_context, library)
        self.is_cast_unknown = cast is None
        self.space = space = StateSpace(
            chart if cast is None else as_own(chart, [*scripted_variables(chart)])
        )
        space.cast_inputs = CastVisits(space, cast) if cast else None
        self.context = CheckContext(chart, chart, chart_context)
        from_cast = [each for member in cast or () for each in member.assignments]
        self.prover = Prover(space.program, space.environment.character, space.events, from_cast)
        self.recorder = WitnessRecorder(space)
        self.targets = targets_of(space.program, space.goals)
        self.proofs: dict[str, Fixpoint] = {}
        """By target, the abstraction that rules it out."""
        self.obstacles: dict[str, list[Source]] = {}
        """By target, what its latest attempt at a proof did not know."""
        self.cut_off = ""
        """The limit that ended the search, or "cancelled". Empty if no situation was left to go on from."""
        self._proved_locks: list[Lock] = []
        tests = [test for each in self.targets.values() for test, _ in each.conditions]
        self._reader = FeatureReader(space, self.prover.flow, tests)
        self._novelty = NoveltySearch(space, self._reader)
        self.causes = Causes(space, self.targets)
        self._objectives = self._find_objectives()

    @property
    def situations(self) -> int:
        return len(self.space.situations) - 1

    @property
    def progress(self) -> tuple[int, ...]:
        """Changes when there may be a new finding."""
        near = sum(self.targets[key].previous in self.space.first_edge for key in self.proofs)
        return len(self.space.violations), len(self._proved_locks), len(self.proofs), near

    def is_impossible(self, key: str) -> bool:
        return key not in self.space.first_edge and (key in self.proofs or self.space.is_exhaustive)

    def is_decided(self, key: str) -> bool:
        return key in self.space.first_edge or key in self.proofs

    def locks(self, has_ended: bool = True) -> list[Lock]:
        """Those with the shortest playthroughs first. Until the search has ended, only the cheap to list."""
        found = [] if self.space.is_exhaustive else list(self._proved_locks)
        if has_ended and (not self.space.unexpanded or self.situations < 50_000):
            for objective in self._objectives:
                found += islice(played_out_locks(self.space, objective), _MAX_PLAYED_OUT_LOCKS)
        return sorted(
            found,
            key=lambda each: (
                each.objective.leading_there is not None,
                each.situation.depth,
                -len(each.left_out),
            ),
        )

    def _find_objectives(self) -> list[Objective]:
        space, flow = self.space, self.context.flow
        found = [Objective(tuple(space.goals), frozenset(space.entering))] if space.goals else []
        for goal in space.goals if len(space.goals) > 1 else ():
            if space.chart.states[goal].goal and goal in flow.reached:
                before = nx.ancestors(flow.graph, goal)
                states = frozenset(each for each in before if isinstance(each, str))
                found.append(Objective((goal,), frozenset([goal]), states))
        return found

    def run(
        self,
        budget: Budget,
        carry_on: Callable[[int], bool] | None = None,
        until: Collection[str] | None = None,
    ) -> None:
        """Works until nothing is left to do, the budget is spent, or the targets in `until` are decided.

        `carry_on` is called periodically with the number of situations, and cancels by returning False.
        """
        wanted = [each for key, each in self.targets.items() if until is None or key in until]
        missing, began, next_poll = list(until or ()), time.thread_time(), 0.0
        for _ in self._work(budget, wanted, until is None):
            while missing and self.is_decided(missing[-1]):
                missing.pop()
            if until is not None and not missing:
                return
            if time.monotonic() >= next_poll:
                next_poll = time.monotonic() + _POLL_SECONDS
                if carry_on and not carry_on(self.situations):
                    self.cut_off = "cancelled"
                    return
                if time.thread_time() - began > budget.seconds:
                    self.cut_off = self.cut_off or ("time" if self.space.unexpanded else "")
                    return

    def _work(self, budget: Budget, wanted: list[Target], finds_locks: bool) -> Work[None]:
        space, novelty = self.space, self._novelty
        breadth = self._within(budget, breadth_first(space))
        while space.steps < _BREADTH_FIRST_STEPS and (steps := next(breadth, None)) is not None:
            yield steps
        jobs = Scheduler()
        jobs.add(self._within(budget, novelty.follow(NEW_PAIR)), 2)
        jobs.add(self._within(budget, novelty.follow(NEW_MARK)), 0.5)
        jobs.add(breadth, 0.5)
        jobs.add(self._within(budget, self._for_each_open(wanted, self._add_search)), 4)
        jobs.add(proofs := self._giving_way(self._for_each_open(wanted, self._add_proofs)), 12)
        if finds_locks:
            jobs.add(self._find_locks(), 4)
        steps_left = min(_MAX_STEPS_AFTER_SEARCH, 10 * budget.situations)
        while jobs and steps_left > 0 and not space.is_exhaustive:
            yield (steps := jobs.advance())
            steps_left -= 0 if self._is_searching() else steps
        # Having played every path is proof enough, but an abstraction can say why.
        spent = 0
        while space.is_exhaustive and spent < _EXPLAINING_STEPS and (steps := next(proofs, None)) is not None:
            spent += steps
            yield steps

    def _within(self, budget: Budget, search: Work[None]) -> Work[None]:
        """Ends a search once there is no room for more situations. Proofs go on."""
        space = self.space
        while not self.cut_off and (steps := next(search, None)) is not None:
            if space.unexpanded and self.situations >= budget.situations:
                self.cut_off = "situations"
            elif space.unexpanded and space.bytes > budget.megabytes * 2**20:
                self.cut_off = "memory"
            yield steps

    def _giving_way(self, proofs: Work[None]) -> Work[None]:
        """While the search is still reaching new things, most proofs would be wasted, so they get less."""
        space, reached, last_progress = self.space, 0, 0
        for steps in proofs:
            if len(space.first_edge) > reached:
                reached, last_progress = len(space.first_edge), space.steps
            is_fruitful = self._is_searching() and space.steps - last_progress < _FRUITFUL_STEPS
            yield steps * (6 if is_fruitful else 1)

    def _is_searching(self) -> bool:
        return bool(self.space.unexpanded) and not self.cut_off

    def _for_each_open(self, wanted: list[Target], add: Callable[[Scheduler, Target], None]) -> Work[None]:
        """Starts jobs for each undecided target that play has come close to."""
        jobs, waiting = Scheduler(), wanted
        while True:
            waiting = [each for each in waiting if not self.is_decided(each.id)]
            is_near = {x.id: self._is_near(x) or len(wanted) < _MAX_OPEN_TARGETS for x in waiting}
            started = sorted((x for x in waiting if is_near[x.id]), key=lambda x: not x.conditions)
            started = started[:_MAX_OPEN_TARGETS] or ([] if jobs or self._is_searching() else waiting[:1])
            for each in started:
                add(jobs, each)
            waiting = [each for each in waiting if each not in started]
            if not (jobs or waiting):
                return
            spent = 0
            while jobs and spent < 10 * IDLE + len(waiting):
                spent += (steps := jobs.advance())
                yield steps
            yield len(waiting) // 10 if spent else IDLE

    def _is_near(self, target: Target) -> bool:
        """A state is reached by way of a transition, which is a target of its own."""
        is_state = target.kind in ("state", "goal")
        return not is_state and (not target.previous or self.is_decided(target.previous))

    def _add_search(self, jobs: Scheduler, target: Target) -> None:
        def is_wanted() -> bool:
            return not self.is_decided(target.id)

        distance = Distance(self.space, self.prover.skeleton.desugarer, self.targets, self.causes)
        search = DirectedSearch(self.space, self._reader, distance, target)
        jobs.add(search.run(self._novelty.landmarks, is_wanted))

    def _add_proofs(self, jobs: Scheduler, target: Target) -> None:
        for strategy, share in _PROOF_SHARES.items():
            if not strategy.is_timed or self.space.program.uses_ticks:
                jobs.add(self._prove(target, strategy), share)

    def _prove(self, target: Target, strategy: Strategy) -> Work[None]:
        precision = self.prover.first_precision([target.state])
        note = partial(self.obstacles.__setitem__, target.id)
        work = self.prover.prove([target.id], precision, strategy, on_failure=note)
        try:
            while not self.is_decided(target.id):
                yield next(work)
        except StopIteration as end:
            if proof := end.value.proof:
                for key, each in self.targets.items():
                    if key not in proof.reached and each.state not in proof.machine.left_out:
                        self.proofs.setdefault(key, proof)

    def _find_locks(self) -> Work[None]:
        jobs = Scheduler()
        for objective in self._objectives:
            for strategy, share in _LOCK_SHARES.items():
                prover = LockProver(self.space, self.prover, objective, strategy, self._proved_locks)
                jobs.add(prover.run(self._novelty.landmarks, self._is_searching), share)
        return jobs.run()
