"""Counterexample-guided refinement: when a proof fails, it follows what was in its way, and tries again."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import isfinite
from typing import NamedTuple

from model.chart import Value
from model.compiler.codegen.bounds import Bounds
from model.compiler.program import Program
from model.engine.inspection import Checkpoint, InspectedCharacter
from model.explorer.game_events import GameEvents
from model.explorer.influence import Source
from model.explorer.proofs.allowances import Allowances
from model.explorer.proofs.data_flow import DataFlow
from model.explorer.proofs.domain import meet
from model.explorer.proofs.evaluation import clamp, sources_in
from model.explorer.proofs.fixpoint import Arrival, Fixpoint
from model.explorer.proofs.interpreter import Precision
from model.explorer.proofs.machine import AbstractMachine, Place
from model.explorer.proofs.skeleton import Skeleton
from model.explorer.proofs.slicing import Slicer
from model.explorer.scheduling import Work
from model.script.nodes import Assign

_FIRST_ADDED = 4
"""The most variables that the first refinement adds. Each later one may double their number."""


class Strategy(NamedTuple):
    """What refinement may do, beside keeping ranges. Each of these can multiply the size of a proof."""

    tracks_flags: bool = False
    adds_regions: bool = False
    tracks_counters: bool = False
    is_timed: bool = False


class Attempt(NamedTuple):
    proof: Fixpoint | None
    precision: Precision
    """The last that was tried."""
    obstacles: list[Source]
    """If there is no proof: what was still not known, nearest first."""


class Prover:
    def __init__(
        self, program: Program, real: InspectedCharacter, events: GameEvents, from_cast: Sequence[Assign]
    ) -> None:
        """`real` runs the program itself, and is rewound to the situations that proofs start from."""
        self._program, self._real, self._events, self._from_cast = program, real, events, from_cast
        self.skeleton = Skeleton(program)
        self.flow = DataFlow(self.skeleton, from_cast)
        self._slicer = Slicer(self.skeleton)
        self._machines: dict[frozenset[str], AbstractMachine] = {}
        self._slices: dict[frozenset[str], AbstractMachine] = {}
        self._from_start: dict[tuple[AbstractMachine, Precision], Fixpoint] = {}
        self._allowances: dict[AbstractMachine, Allowances] = {}
        variables = self.skeleton.desugarer.variables
        self._own = {("var", key) for key, each in variables.items() if not each.game}
        self._constants = frozenset(self._own - self.flow.causes.keys())

    def machine_for(self, states: frozenset[str]) -> AbstractMachine:
        if states not in self._slices:
            regions = self._slicer.left_out(states)
            if regions not in self._machines:
                self._machines[regions] = AbstractMachine(
                    self.skeleton, self._slicer, regions, self.flow, self._events
                )
            self._slices[states] = self._machines[regions]
        return self._slices[states]

    def first_precision(self, states: Collection[str]) -> Precision:
        return Precision(frozenset(states), self._constants)

    def prove(
        self,
        targets: Collection[str],
        precision: Precision,
        strategy: Strategy,
        start: Checkpoint | None = None,
        on_failure: Callable[[list[Source]], None] | None = None,
    ) -> Work[Attempt]:
        """Tries to prove that no target can be reached from a real situation, or else from the start."""
        while True:
            machine = self.machine_for(precision.states)
            if any(self._is_plain_counter(each) for each in precision.bounded):
                yield from self._work_out_allowances(machine)
            fixpoint = self._fixpoint(machine, precision, start)
            if start and strategy == Strategy():
                _skip_ahead(fixpoint)
            while not (found := [key for key in targets if key in fixpoint.reached]) and not fixpoint.is_over:
                yield fixpoint.advance()
            if not found:
                return Attempt(fixpoint if fixpoint.is_proof else None, precision, [])
            obstacles = fixpoint.blamed_for(found[0])
            if on_failure:
                on_failure(obstacles)
            finer = self._refined(precision, strategy, machine, obstacles)
            if finer == precision:
                return Attempt(None, precision, obstacles)
            precision = finer
            yield 5

    def relevant_variables(self, precision: Precision) -> list[str]:
        """Those whose values in a real situation decide whether a proof from there succeeds."""
        sources = set(precision.bounded - self._constants)
        if allowances := self._allowances.get(self.machine_for(precision.states)):
            counters = filter(self._is_plain_counter, precision.bounded)
            sources.update(mark for each in counters for mark in allowances.marks_for(each))
        return sorted(key for _, key in sources)

    def _is_plain_counter(self, source: Source) -> bool:
        return source in self.flow.counters and source not in self.flow.reassigned

    def _work_out_allowances(self, machine: AbstractMachine) -> Work[None]:
        graph = self._fixpoint(machine, Precision(bounded=self._constants), None)
        while not graph.is_over:
            yield graph.advance()
        if graph.is_proof and machine not in self._allowances:
            self._allowances[machine] = Allowances(graph)

    def _fixpoint(self, machine: AbstractMachine, precision: Precision, start: Checkpoint | None) -> Fixpoint:
        """Those from the chart's start are shared by all targets."""
        key = machine, precision._replace(states=frozenset())
        if start is None and key in self._from_start:
            return self._from_start[key]
        fixpoint = Fixpoint(machine, self.flow, precision, self._from_cast)
        if start is None:
            self._from_start[key] = fixpoint
            fixpoint.edges = set() if key[1] == Precision(bounded=self._constants) else None
            for values in ({}, *(each.values for each in self._program.variants.values())):
                read = partial(self._starting_value, values)
                fixpoint.add(machine.origin, fixpoint.interpreter.starting_store(read), Arrival(None, ()))
            self._limit_counters(fixpoint, machine.origin, partial(self._starting_value, {}))
        else:
            self._real.rewind(start)
            read = partial(self.skeleton.desugarer.actual_value, checkpoint=start)
            place = machine.place_of(self._real.machine, precision.is_timed)
            fixpoint.add(place, fixpoint.interpreter.starting_store(read), Arrival(None, ()))
            self._limit_counters(fixpoint, machine.place_of(self._real.machine, False), read)
        return fixpoint

    def _starting_value(self, variant: dict[str, Value], key: str) -> Value:
        value = variant.get(key, self.skeleton.desugarer.variables[key].default)
        assert value is not None
        return value

    def _limit_counters(self, fixpoint: Fixpoint, place: Place, read: Callable[[str], Value]) -> None:
        allowances, ranges = self._allowances.get(fixpoint.machine), fixpoint.interpreter.ranges
        key = fixpoint.machine.key(place)
        for counter in filter(self._is_plain_counter, fixpoint.interpreter.lasting):
            value, limits = read(counter[1]), ranges[counter]
            if allowances and isinstance(value, int) and isinstance(limits, Bounds):
                fall, rise = (allowances.left(counter, sign, key, read) for sign in (-1, 1))
                fixpoint.allowed[counter] = Bounds(value - fall, value + rise)
                ranges[counter] = clamp(fixpoint.allowed[counter], limits)

    def _refined(
        self, precision: Precision, strategy: Strategy, machine: AbstractMachine, blamed: list[Source]
    ) -> Precision:
        """The cheapest step that helps with the obstacles, or failing that with what decides their values."""
        steps = [
            Strategy(),
            Strategy(strategy.tracks_flags),
            strategy._replace(tracks_counters=False),
            strategy,
        ]
        seen: set[Source] = set()
        while True:
            for step in dict.fromkeys(steps):
                finer, room = precision, _FIRST_ADDED + len(precision.bounded - self._constants)
                for source in blamed:
                    if room and (added := self._following(finer, step, machine, source)) != finer:
                        finer, room = added, room - 1
                if finer != precision:
                    return finer
            if strategy.is_timed and not precision.is_timed and self._program.uses_ticks:
                delays = self._own.intersection(x for each in self.skeleton.delays for x in sources_in(each))
                return precision._replace(is_timed=True, bounded=precision.bounded | delays)
            seen.update(blamed)
            causes = (cause for each in blamed for cause in self.flow.causes.get(each, ()))
            blamed = [each for each in dict.fromkeys(causes) if each not in seen]
            if not blamed:
                return precision

    def _following(
        self, precision: Precision, strategy: Strategy, machine: AbstractMachine, source: Source
    ) -> Precision:
        op, key = source
        needed = ({key} if op == "active" else self.flow.writers.get(source, set())) & machine.left_out
        if (op != "active" and source not in self._own) or (needed and not strategy.adds_regions):
            return precision
        precision = precision._replace(states=precision.states | needed)
        if op == "active" or source in self._constants:
            return precision
        if source not in precision.bounded:
            return precision._replace(bounded=precision.bounded | {source})
        if strategy.tracks_counters if source in self.flow.counters else strategy.tracks_flags:
            return precision._replace(tracked=precision.tracked | {source})
        return precision


def _skip_ahead(fixpoint: Fixpoint) -> None:
    """Gives each counter its whole allowance at once, which is coarser but saves going round to gain it."""
    [start] = fixpoint.nodes.values()
    for counter, allowed in fixpoint.allowed.items():
        value = start.store[counter]
        assert isinstance(value, Bounds)
        low, high = (limit if isfinite(limit) else now for limit, now in zip(allowed, value, strict=True))
        start.store[counter] = meet(Bounds(low, high), fixpoint.interpreter.ranges[counter]) or value
