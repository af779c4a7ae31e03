"""The state space of a chart, which is discovered by playing inputs on the real engine.

A situation is a search state: a configuration together with the data that can affect behaviour. Which one to
go on from is for the callers to decide.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from model.chart import Chart
from model.compiler.lowering import compile_chart
from model.engine.errors import Fault, MissingField, Unsettled
from model.engine.inspection import Checkpoint, Offer, TransitionRow
from model.explorer.choice_points import Picks, StepAbandonedError
from model.explorer.configurations import ConfigurationInfo, ConfigurationTable
from model.explorer.environment import Environment, reads_game
from model.explorer.game_events import GameEvents
from model.explorer.influence import ConeOfInfluence, Source
from model.explorer.invariants import Invariant, Violation, invariant_expressions, invariants_of
from model.explorer.livelocks import LivelockCache
from model.explorer.search_input import SearchInput
from model.explorer.symbolic_dice import UNCONSTRAINED, RollRanges
from model.script.nodes import Expr
from model.simulation.playthrough import Choose, EndTask, Send
from model.simulation.tasks import task_ended_by

_MAX_OUTCOMES = 1000
"""The most outcomes that are tried for one input in one situation, if each is one step."""
_MAX_LONG_WAITS = 6
_OFFERS_PER_STEP = 40
_IDS_PER_STEP = 12
"""With these, a long menu or a long step counts as several steps."""
_EVENTS_AT_A_GLANCE = 6
_SKIPPED_WAITS: Source = ("waits", "")
_SKIPPED_OUTCOMES: Source = ("outcomes", "")
_SKIPPED_CAST: Source = ("cast", "")


@dataclass(frozen=True)
class Budget:
    situations: int = 1_000_000
    megabytes: int = 400
    seconds: float = 30
    """CPU time, so that a busy computer finds the same results."""


class SearchEdge(NamedTuple):
    """An edge of the state space: a source situation, an input, and the picks that select its outcome."""

    situation: Situation
    search_input: SearchInput
    picks: Picks


@dataclass(eq=False, slots=True)
class Situation:
    number: int
    """In the order of discovery. 0 precedes the start."""
    edge: SearchEdge | None
    """The one by which it was discovered."""
    info: ConfigurationInfo
    checkpoint: Checkpoint
    roll_ranges: RollRanges
    depth: int = 0
    goals: frozenset[str] = frozenset()
    """The goals and accepted dead ends that were entered on the way."""
    is_first: bool = False
    """Whether its edge was the first to reach some element."""
    successors: list[Situation] = field(default_factory=list)
    unplayed: Sequence[SearchInput] | None = None
    """The inputs that are left, once some have been played."""
    is_exact: bool = True
    """False if some of its outcomes were only sampled, or faulted."""
    has_waited: bool = False
    """Whether a long wait has been tried."""

    @property
    def is_closed(self) -> bool:
        """Whether all that can follow it is among its successors."""
        return self.is_exact and self.unplayed is not None and not self.unplayed

    def path(self) -> list[Situation]:
        """From the start to here."""
        found = [self]
        while (edge := found[-1].edge) and edge.situation.number:
            found.append(edge.situation)
        return found[::-1]


class StateSpace:
    def __init__(self, chart: Chart, watched: Iterable[Expr] = ()) -> None:
        """Prepares a resolved chart. `watched` values also tell situations apart. Raises `CannotRun`."""
        self.chart = chart
        self.program = compile_chart(chart)
        rules = [each for key, each in invariant_expressions(chart).items() if key in chart.rules]
        self.environment = environment = Environment(ConeOfInfluence(self.program, [*rules, *watched]))
        self.events = GameEvents(chart, self.program)
        self.first_edge: dict[str, SearchEdge] = {}
        """The edge on which each state was first entered, each transition taken and each line said."""
        self.violations: dict[Violation, SearchEdge] = {}
        self.has_faults = False
        self.sampled: set[Source] = set()
        """The sources that were only sampled, including skipped waits, outcomes and other characters."""
        self.goals = [
            key for key, s in chart.states.items() if s.goal or (s.kind == "final" and not s.parent)
        ]
        accepted = (key for key, s in chart.states.items() if not {"dead-end", "trap"}.isdisjoint(s.intended))
        self.entering: dict[str, set[Situation]] = {key: set() for key in (*self.goals, *accepted)}
        """For each goal or accepted dead end, the situations from which one input enters it."""
        self.cast_inputs: Callable[[Checkpoint], Sequence[SearchInput]] | None = None
        """Gives some of what other characters can do to shared variables."""
        self.steps = 0
        self.bytes = 0
        """An upper estimate of the memory in use."""
        self._configurations = ConfigurationTable(environment, self.events)
        self._livelocks = LivelockCache(environment)
        self._offers: dict[TransitionRow, Offer] = {}
        self._glanced_at: set[ConfigurationInfo] = set()
        before_start = ConfigurationInfo()
        before_start.inputs.append(SearchInput(environment.character.start, None))
        for variant in self.program.variants:
            before_start.inputs.append(SearchInput(partial(self._start_as, variant), None, variant))
        self.situations = [
            Situation(0, None, before_start, environment.character.checkpoint(), UNCONSTRAINED)
        ]
        self.unexpanded = 1
        """The number of situations with inputs that have not been played."""
        invariants = invariants_of(chart, environment)
        self._own_invariants = [each for each in invariants if not each.reads_game]
        self.game_invariants = [each for each in invariants if each.reads_game]
        self._has_text = any(
            each.type == "text" and not each.game for each in self.program.variables.values()
        )

    @property
    def is_exhaustive(self) -> bool:
        """Whether every path has been played."""
        return not (self.unexpanded or self.sampled or self.has_faults)

    @property
    def depends_on_settings(self) -> bool:
        """Whether an override, which the search does not try, could change what happens."""
        return any(("var", each.id) in self.environment.influence.uses for each in self.program.settings)

    def _start_as(self, variant: str) -> None:
        self.environment.character.select_variant(variant)
        self.environment.character.start()

    def expand(self, situation: Situation, in_full: bool = True) -> int:
        """Finds a situation's successors. Returns the number of steps that this took.

        Unless `in_full`, it leaves out most of a great many events, and also tries a long wait.
        """
        before = self.steps + self.environment.ticks
        if situation.unplayed is None or (in_full and situation.unplayed):
            inputs, rest = (
                (situation.unplayed, []) if situation.unplayed else self._inputs(situation, in_full)
            )
            for each in inputs:
                self._play(situation, each)
            situation.unplayed = rest or ()
            self.unexpanded -= not rest
            self.bytes += 8 * (len(situation.successors) + len(rest))
        if not (in_full or situation.has_waited):
            situation.has_waited = True
            if wait := self._configurations.long_wait(situation.info, situation.checkpoint):
                self._short_cut(situation, wait, _MAX_LONG_WAITS)
        return self.steps + self.environment.ticks - before

    def _inputs(self, situation: Situation, in_full: bool) -> tuple[list[SearchInput], list[SearchInput]]:
        """Those to play now, and the rest."""
        info, checkpoint = situation.info, situation.checkpoint
        inputs, skipped_waits = self._configurations.inputs(info, checkpoint)
        if skipped_waits:
            self._mark_sampled(situation, {_SKIPPED_WAITS})
        if self.cast_inputs and situation.number and not checkpoint.configuration.finished:
            inputs += self.cast_inputs(checkpoint)
            self._mark_sampled(situation, {_SKIPPED_CAST})
        now, later, place = info.events, list[SearchInput](), len(checkpoint.offers)
        if not in_full and len(now) > _EVENTS_AT_A_GLANCE and info in self._glanced_at:
            turn = situation.number % len(now)
            turned = now[turn:] + now[:turn]
            count = 1 if checkpoint.configuration.scenes else _EVENTS_AT_A_GLANCE
            now, later = turned[:count], turned[count:]
        self._glanced_at.add(info)
        return [*inputs[:place], *now, *inputs[place:]], later

    def _play(self, origin: Situation, search_input: SearchInput) -> None:
        environment = self.environment
        choice_points = environment.choice_points
        last_step = self.steps + _MAX_OUTCOMES * (1 + len(origin.checkpoint.offers) // _OFFERS_PER_STEP)
        while self.steps < last_step:
            try:
                if self._play_outcome(origin, search_input) and self.game_invariants:
                    self._check_game_invariants(origin, search_input)
            except Fault as fault:
                self._record_fault(origin, search_input, fault)
            except StepAbandonedError:
                choice_points.backtrack()
                self._mark_sampled(origin, {_SKIPPED_OUTCOMES})
            if environment.sampled:
                self._mark_sampled(origin, environment.sampled)
            self.steps += len(environment.reached) // _IDS_PER_STEP
            environment.end_input()
            if not (choice_points.widths and choice_points.advance()):
                break
        else:
            self._mark_sampled(origin, {_SKIPPED_OUTCOMES})
        choice_points.reset()

    def _short_cut(self, origin: Situation, search_input: SearchInput, most: int) -> Situation | None:
        """Plays a few outcomes, and gives the last. A full expansion leads there too, so none is owed."""
        environment, found = self.environment, None
        with suppress(Fault, StepAbandonedError):
            for _ in range(most):
                found = self._play_outcome(origin, search_input)
                if found and self.game_invariants:
                    self._check_game_invariants(origin, search_input)
                environment.end_input()
                if not environment.choice_points.advance():
                    break
        environment.end_input()
        environment.choice_points.reset()
        return found

    def repeat(self, edge: SearchEdge, origin: Situation) -> Situation | None:
        """Plays an edge's input again from another situation, with the same picks. None if it is not open."""
        given, offers = edge.search_input.input, origin.checkpoint.offers
        if isinstance(given, Choose) and all(each.choice.id != given.choice for each in offers):
            return None
        if isinstance(given, EndTask) and not task_ended_by(
            given, self.environment.tables, origin.checkpoint
        ):
            return None
        if edge.search_input.cast_change:
            return None
        self.environment.choice_points.reset(edge.picks)
        return self._short_cut(origin, edge.search_input, 1)

    def _play_outcome(self, origin: Situation, search_input: SearchInput) -> Situation | None:
        environment = self.environment
        environment.character.rewind(origin.checkpoint)
        environment.dice.roll_ranges = origin.roll_ranges
        self.steps += 1 + len(origin.checkpoint.offers) // _OFFERS_PER_STEP
        if environment.play(search_input.play) is False:
            return None
        return self._visit(SearchEdge(origin, search_input, environment.choice_points.planned))

    def _mark_sampled(self, situation: Situation, sources: set[Source]) -> None:
        situation.is_exact = False
        self.sampled |= sources

    def _visit(self, edge: SearchEdge) -> Situation:
        environment, origin, first_edge = self.environment, edge.situation, self.first_edge
        goals, known = origin.goals, len(first_edge)
        for key in environment.reached:
            if key not in first_edge:
                first_edge[key] = edge
            if key in self.entering:
                self.entering[key].add(origin)
                goals |= {key}
        info = self._configurations[environment.machine.configuration.key]
        key_parts = info.situation_key(environment.machine, environment.dice.roll_ranges)
        number = info.seen[bool(goals)].setdefault(key_parts, len(self.situations))
        if number == len(self.situations):
            self._add(edge, info, goals, key_parts)
        self.situations[number].is_first |= len(first_edge) > known
        if number != origin.number:
            origin.successors.append(self.situations[number])
        return self.situations[number]

    def _add(
        self, edge: SearchEdge, info: ConfigurationInfo, goals: frozenset[str], key_parts: tuple[object, ...]
    ) -> None:
        environment = self.environment
        checkpoint, ranges = environment.character.checkpoint(), environment.dice.roll_ranges
        # The words of a choice are never read, so situations can share their offers.
        checkpoint.offers = [self._offers.setdefault(each.choice, each) for each in checkpoint.offers]
        if ranges:
            held = (int(checkpoint.variables.get(key, 0)) for key in info.rolls)
            ranges = {roll: ranges[roll] for roll in held if roll in ranges} or UNCONSTRAINED
        depth = edge.situation.depth + 1
        self.situations.append(Situation(len(self.situations), edge, info, checkpoint, ranges, depth, goals))
        self.unexpanded += 1
        self.bytes += 1100 + 24 * len(key_parts) + 45 * len(checkpoint.variables) + 110 * len(checkpoint.used)
        if len(info.seen[bool(goals)]) == 1:
            self.bytes += 6000 + 2000 * len(info.events)
        if self._has_text:
            self.bytes += 3 * sum(len(each) for each in key_parts if isinstance(each, str))
        for invariant in self._own_invariants:
            if violation := invariant.violation(environment):
                self.violations.setdefault(violation, edge)

    def _check_game_invariants(self, origin: Situation, search_input: SearchInput) -> None:
        """Checks the invariants that read the game. A violation counts only if the chart caused it."""
        environment = self.environment
        found = [
            (each, violation) for each in self.game_invariants if (violation := each.violation(environment))
        ]
        for invariant, violation in found:
            rule = None if violation.reason else invariant
            if violation not in self.violations and self._is_feasible(search_input, origin.checkpoint, rule):
                self.violations[violation] = SearchEdge(
                    origin, search_input, environment.choice_points.planned
                )

    def _record_fault(self, origin: Situation, search_input: SearchInput, fault: Fault) -> None:
        origin.is_exact = False
        given = search_input.input
        if isinstance(fault, MissingField) and isinstance(given, Send) and not given.event:
            self._mark_sampled(origin, {_SKIPPED_OUTCOMES})
            return
        self.has_faults = True
        self._livelocks.record(fault)
        violation = Violation(fault.element, fault.expression, fault.reason, isinstance(fault, Unsettled))
        with suppress(StepAbandonedError):
            if violation not in self.violations and self._is_feasible(search_input, origin.checkpoint, None):
                picks = self.environment.choice_points.planned
                self.violations[violation] = SearchEdge(origin, search_input, picks)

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
