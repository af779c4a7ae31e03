"""Breadth-first explicit-state model checker.

A situation is a search state: a configuration together with the data that can affect behaviour. Since the
search is breadth first, the first path found to anything is a shortest one.
"""

import sys
import time
from array import array
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from model.chart import Chart
from model.compiler.lowering import compile_chart
from model.engine.errors import Fault, MissingField, Unsettled
from model.engine.inspection import Checkpoint
from model.explorer.choice_points import Picks, StepAbandonedError
from model.explorer.configurations import ConfigurationInfo, ConfigurationTable
from model.explorer.environment import Environment, reads_game
from model.explorer.influence import ConeOfInfluence, Source
from model.explorer.invariants import Invariant, Violation, invariant_expressions, invariants_of
from model.explorer.livelocks import LivelockCache
from model.explorer.search_input import SearchInput
from model.explorer.symbolic_dice import UNCONSTRAINED, RollRanges
from model.script.internal_events import internal_events
from model.simulation.playthrough import Choose, Send

_MAX_OUTCOMES = 1000
"""The most outcomes that are tried for one input in one situation."""
_POLL_SECONDS = 0.05
_SKIPPED_WAITS: Source = ("waits", "")
_SKIPPED_OUTCOMES: Source = ("outcomes", "")


@dataclass(frozen=True)
class Budget:
    situations: int = 1_000_000
    megabytes: int = 400
    seconds: float = 30
    """CPU time, so that a busy computer finds the same results."""


class SearchEdge(NamedTuple):
    """An edge of the state space: a source situation, an input, and the picks that select its outcome."""

    situation: int
    search_input: SearchInput
    picks: Picks


class StateSpaceSearch:
    """The search and its results. Situations are numbered in discovery order; 0 precedes the start."""

    def __init__(self, chart: Chart) -> None:
        """Prepares a search of a resolved chart. Raises `CannotRun`."""
        self.chart = chart
        self.program = compile_chart(chart)
        rules = [each for key, each in invariant_expressions(chart).items() if key in chart.rules]
        self.environment = environment = Environment(ConeOfInfluence(self.program, rules))
        self.origin = environment.character.checkpoint()
        self.first_edge: dict[str, SearchEdge] = {}
        """The edge on which each state was first entered, each transition taken and each line said."""
        self.violations: dict[Violation, SearchEdge] = {}
        self.has_faults = False
        self.sampled: set[Source] = set()
        """The sources that were only sampled, including `_SKIPPED_WAITS` and `_SKIPPED_OUTCOMES`."""
        self.cut_off = ""
        """The limit that ended the search, or "cancelled". Empty if the frontier was exhausted."""
        self.goals = [
            key for key, s in chart.states.items() if s.goal or (s.kind == "final" and not s.parent)
        ]
        accepted = (key for key, s in chart.states.items() if not {"dead-end", "trap"}.isdisjoint(s.intended))
        self._success_states = {*self.goals, *accepted} if self.goals else set()
        self.unfinished = {0}
        """The situations whose successors were not all explored."""
        self.goal_situations = array("i")
        """The situations in which a final state or a goal has been reached."""
        separate_goals = [key for key in self.goals if chart.states[key].goal and len(self.goals) > 1]
        self.goal_edges = {key: (array("i"), array("i")) for key in separate_goals}
        """For each goal, if there are several: the sources and targets of the edges that enter it."""
        self.sources = array("i")
        self.targets = array("i")
        """The edges of the state space, as parallel arrays. They are kept only if the chart has a goal."""
        self.parents = array("i", [0])
        self._inputs: list[SearchInput] = [SearchInput(environment.character.start, None)]
        self._picks: list[Picks] = [()]
        self._configurations = ConfigurationTable(environment, internal_events(chart, self.program.blocks))
        self._livelocks = LivelockCache(environment)
        self._frontier: deque[tuple[int, ConfigurationInfo, Checkpoint, RollRanges, bool]] = deque()
        before_start = ConfigurationInfo()
        before_start.inputs.append(self._inputs[0])
        for variant in self.program.variants:
            before_start.inputs.append(SearchInput(partial(self._start_as, variant), None, variant))
        self._frontier.append((0, before_start, self.origin, UNCONSTRAINED, False))
        invariants = invariants_of(chart, environment)
        self._own_invariants = [each for each in invariants if not each.reads_game]
        self.game_invariants = [each for each in invariants if each.reads_game]
        variables = self.program.variables
        self._has_text = any(
            op == "var" and variables[key].type == "text" for op, key in environment.influence.uses
        )
        self._bytes = 0

    @property
    def situations(self) -> int:
        return len(self.parents) - 1

    @property
    def depends_on_settings(self) -> bool:
        """Whether an override, which the search does not try, could change what happens."""
        return any(("var", each.id) in self.environment.influence.uses for each in self.program.settings)

    def _start_as(self, variant: str) -> None:
        self.environment.character.select_variant(variant)
        self.environment.character.start()

    def edge_to(self, situation: int) -> SearchEdge:
        return SearchEdge(self.parents[situation], self._inputs[situation], self._picks[situation])

    def run(
        self, budget: Budget, carry_on: Callable[[int], bool] | None = None, until: Collection[str] = ()
    ) -> None:
        """Searches until the frontier is empty, the budget is spent or all ids in `until` are found.

        `carry_on` is called periodically with the number of situations, and cancels by returning False.
        """
        frontier = self._frontier
        missing = list(until)
        clock = time.thread_time
        start, next_poll = clock(), 0.0
        while frontier and not self.cut_off:
            self._expand(*frontier.popleft())
            while missing and missing[-1] in self.first_edge:
                missing.pop()
            if until and not missing:
                return
            if len(self.parents) > budget.situations and frontier:
                self.cut_off = "situations"
            elif time.monotonic() >= next_poll and frontier:
                next_poll = time.monotonic() + _POLL_SECONDS
                if carry_on and not carry_on(self.situations):
                    self.cut_off = "cancelled"
                elif self._memory() > budget.megabytes * 2**20:
                    self.cut_off = "memory"
                elif clock() - start > budget.seconds:
                    self.cut_off = "time"
        self.unfinished.update(each[0] for each in frontier)

    def _memory(self) -> int:
        """An upper estimate of the search's memory, in bytes."""
        waiting = len(self._frontier) * (600 + 100 * len(self._frontier[-1][2].variables))
        return self._bytes + waiting + 100 * len(self.unfinished) + 16 * len(self.sources)

    def _size_of(self, situation_key: tuple[object, ...], info: ConfigurationInfo, successful: bool) -> int:
        """Estimates the bytes of a new situation, and of its configuration if it is the first there."""
        size = 220 + 40 * len(situation_key)
        if len(info.seen[successful]) == 1:
            size += 6000 + 2000 * len(info.inputs)
        if self._has_text or info.used_keys:
            size += sum(3 * sys.getsizeof(x) for x in situation_key if isinstance(x, str | frozenset))
        return size

    def _expand(
        self,
        number: int,
        info: ConfigurationInfo,
        checkpoint: Checkpoint,
        roll_ranges: RollRanges,
        successful: bool,
    ) -> None:
        environment = self.environment
        character = environment.character
        dice = environment.dice
        choice_points = environment.choice_points
        reached = environment.reached
        inputs, skipped_waits = self._configurations.inputs(info, checkpoint)
        if skipped_waits:
            self._mark_sampled(number, {_SKIPPED_WAITS})
        for search_input in inputs:
            for _ in range(_MAX_OUTCOMES):
                character.rewind(checkpoint)
                dice.roll_ranges = roll_ranges
                try:
                    if environment.play(search_input.play) is not False:
                        self._visit_successor(number, search_input, successful)
                        if self.game_invariants:
                            self._check_game_invariants(number, search_input, checkpoint)
                except Fault as fault:
                    self._record_fault(number, search_input, checkpoint, fault)
                except StepAbandonedError:
                    choice_points.backtrack()
                    self._mark_sampled(number, {_SKIPPED_OUTCOMES})
                reached.clear()
                if environment.supplied or environment.written or environment.sampled:
                    if environment.sampled:
                        self._mark_sampled(number, environment.sampled)
                    environment.end_input()
                if not (choice_points.widths and choice_points.advance()):
                    break
            else:
                choice_points.planned = ()
                self._mark_sampled(number, {_SKIPPED_OUTCOMES})

    def _mark_sampled(self, number: int, sources: set[Source]) -> None:
        self.unfinished.add(number)
        self.sampled |= sources

    def _visit_successor(self, origin: int, search_input: SearchInput, successful: bool) -> None:
        environment = self.environment
        first_edge = self.first_edge
        machine = environment.machine
        roll_ranges = environment.dice.roll_ranges
        picks = environment.choice_points.planned
        was_successful = successful
        for key in environment.reached:
            if key not in first_edge:
                first_edge[key] = SearchEdge(origin, search_input, picks)
            if key in self._success_states:
                successful = True
        info = self._configurations[machine.configuration.key]
        situation_key = info.situation_key(machine, roll_ranges)
        next_number = len(self.parents)
        number = info.seen[successful].setdefault(situation_key, next_number)
        if self.goal_edges:
            for key in self.goal_edges.keys() & environment.reached:
                sources, targets = self.goal_edges[key]
                sources.append(origin)
                targets.append(number)
        if (self.goal_edges or (self._success_states and not was_successful)) and number != origin:
            self.sources.append(origin)
            self.targets.append(number)
        if number != next_number:
            return
        checkpoint = environment.character.checkpoint()
        self.parents.append(origin)
        self._inputs.append(search_input)
        self._picks.append(picks)
        self._bytes += self._size_of(situation_key, info, successful)
        if successful:
            self.goal_situations.append(number)
        if roll_ranges:
            held = (int(checkpoint.variables.get(key, 0)) for key in info.rolls)
            roll_ranges = {roll: roll_ranges[roll] for roll in held if roll in roll_ranges} or UNCONSTRAINED
        self._frontier.append((number, info, checkpoint, roll_ranges, successful))
        for invariant in self._own_invariants:
            if violation := invariant.violation(environment):
                self.violations.setdefault(violation, SearchEdge(origin, search_input, picks))

    def _check_game_invariants(self, number: int, search_input: SearchInput, checkpoint: Checkpoint) -> None:
        """Checks the invariants that read the game. A violation counts only if the chart caused it."""
        environment = self.environment
        found = [
            (each, violation) for each in self.game_invariants if (violation := each.violation(environment))
        ]
        for invariant, violation in found:
            rule = None if violation.reason else invariant
            if violation not in self.violations and self._is_feasible(search_input, checkpoint, rule):
                self.violations[violation] = SearchEdge(
                    number, search_input, environment.choice_points.planned
                )

    def _record_fault(
        self, number: int, search_input: SearchInput, checkpoint: Checkpoint, fault: Fault
    ) -> None:
        self.unfinished.add(number)
        if (
            isinstance(fault, MissingField)
            and isinstance(search_input.input, Send)
            and not search_input.input.event
        ):
            self._mark_sampled(number, {_SKIPPED_OUTCOMES})
            return
        self.has_faults = True
        self._livelocks.record(fault)
        violation = Violation(fault.element, fault.expression, fault.reason, isinstance(fault, Unsettled))
        with suppress(StepAbandonedError):
            if violation not in self.violations and self._is_feasible(search_input, checkpoint, None):
                self.violations[violation] = SearchEdge(
                    number, search_input, self.environment.choice_points.planned
                )

    def _is_feasible(self, search_input: SearchInput, checkpoint: Checkpoint, rule: Invariant | None) -> bool:
        """Whether, with these game values, the rule held before the input and the choice was offered."""
        environment = self.environment
        environment.character.rewind(checkpoint)
        environment.written.clear()
        if search_input.input is None:
            return rule is None or not any(environment.choice_points.planned)
        if isinstance(search_input.input, Choose):
            guard = self.program.transitions[search_input.input.choice].guard
            row = environment.tables.transitions_by_id[search_input.input.choice]
            if guard and row.guard and reads_game(self.program, guard):
                try:
                    if not environment.character.evaluate(row.guard):
                        return False
                except Fault:
                    return False
        return rule is None or rule.violation(environment) is None
