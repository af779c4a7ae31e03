"""Visits every situation of a chart, nearest first, so that the first way found to anything is a shortest."""

import sys
import time
from array import array
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from model.chart import Chart
from model.compiler.lowering import compile_chart
from model.engine.errors import Fault, MissingField, Unsettled
from model.engine.inspection import Checkpoint
from model.explorer.dice import UNTOUCHED, Narrowed
from model.explorer.forks import GivenUp, Picks
from model.explorer.game import Game, asks_the_game
from model.explorer.influence import Influence, Source
from model.explorer.places import Move, Place, Places
from model.explorer.runaways import Runaways
from model.explorer.watches import Trouble, Watch, watched, watches_of
from model.script.internal_events import internal_events
from model.simulation.playthrough import Choose, Send

_MOST_OUTCOMES = 1000
"""Of one input in one situation."""
_PAUSE_EVERY = 0.05


@dataclass(frozen=True)
class Budget:
    situations: int = 1_000_000
    megabytes: int = 400
    seconds: float = 30
    """Of the processor's time, so that a busy computer finds the same."""


class Way(NamedTuple):
    """One input, given in a situation, and turning out one way."""

    situation: int
    move: Move
    picks: Picks


class Search:
    """Situations are numbered as they are found. Number 0 is the moment before the chart starts."""

    def __init__(self, chart: Chart) -> None:
        """Takes a resolved chart. Raises `CannotRun`."""
        self.chart, self.program = chart, compile_chart(chart)
        rules = [each for key, each in watched(chart).items() if key in chart.rules]
        self.game = game = Game(Influence(self.program, rules))
        self.origin = game.character.checkpoint()
        self.first: dict[str, Way] = {}
        """How each state was first entered, each arrow taken and each line said."""
        self.troubles: dict[Trouble, Way] = {}
        self.has_faults = False
        self.guessed: set[Source] = set()
        """What was only sampled. `("waits", "")` and `("outcomes", "")` stand for those."""
        self.cut_off = ""
        """Which limit ended the search, or "cancelled"; nothing if it ran out of situations."""
        self.prizes = [
            key for key, s in chart.states.items() if s.goal or (s.kind == "final" and not s.parent)
        ]
        accepted = (key for key, s in chart.states.items() if not {"dead-end", "trap"}.isdisjoint(s.intended))
        self._winning = {*self.prizes, *accepted} if self.prizes else set()
        self.hopeful = {0}
        """The situations from which not everything was tried."""
        self.winners = array("i")
        """The situations that have reached an ending or a goal."""
        goals = [key for key in self.prizes if chart.states[key].goal and len(self.prizes) > 1]
        self.entries = {key: (array("i"), array("i")) for key in goals}
        """For each goal that is not the only prize: the pairs of situations between which it is entered."""
        self.sources, self.targets = array("i"), array("i")
        """The pairs of situations that an input leads between. Kept only if there is something to win."""
        self.parents = array("i", [0])
        self._moves: list[Move] = [Move(game.character.start, None)]
        self._picks: list[Picks] = [()]
        self._places = Places(game, internal_events(chart, self.program.blocks))
        self._runaways = Runaways(game)
        self._frontier: deque[tuple[int, Place, Checkpoint, Narrowed, bool]] = deque()
        self._frontier.append((0, Place(), self.origin, UNTOUCHED, False))
        self._frontier[0][1].moves.append(self._moves[0])
        watches = watches_of(chart, game)
        self._own_watches = [each for each in watches if not each.asks_the_game]
        self.game_watches = [each for each in watches if each.asks_the_game]
        variables = self.program.variables
        self._has_text = any(op == "var" and variables[key].type == "text" for op, key in game.influence.uses)
        self._bytes = 0

    @property
    def situations(self) -> int:
        return len(self.parents) - 1

    def way_to(self, situation: int) -> Way:
        return Way(self.parents[situation], self._moves[situation], self._picks[situation])

    def run(
        self, budget: Budget, carry_on: Callable[[int], bool] | None = None, until: Collection[str] = ()
    ) -> None:
        """`carry_on` hears the number of situations now and then. Stops early once all of `until` are met."""
        frontier, wanted, clock = self._frontier, list(until), time.thread_time
        start, pause = clock(), 0.0
        while frontier and not self.cut_off:
            self._expand(*frontier.popleft())
            while wanted and wanted[-1] in self.first:
                wanted.pop()
            if until and not wanted:
                return
            if len(self.parents) > budget.situations and frontier:
                self.cut_off = "situations"
            elif time.monotonic() >= pause and frontier:
                pause = time.monotonic() + _PAUSE_EVERY
                if carry_on and not carry_on(self.situations):
                    self.cut_off = "cancelled"
                elif self._memory() > budget.megabytes * 2**20:
                    self.cut_off = "memory"
                elif clock() - start > budget.seconds:
                    self.cut_off = "time"
        self.hopeful.update(each[0] for each in frontier)

    def _memory(self) -> int:
        """An estimate, on the high side, of the bytes held."""
        waiting = len(self._frontier) * (600 + 100 * len(self._frontier[-1][2].variables))
        return self._bytes + waiting + 100 * len(self.hopeful) + 16 * len(self.sources)

    def _expand(
        self, number: int, place: Place, checkpoint: Checkpoint, narrowed: Narrowed, won: bool
    ) -> None:
        game = self.game
        character, dice, forks, met = game.character, game.dice, game.forks, game.met
        moves, hasty = self._places.moves(place, checkpoint)
        if hasty:
            self._doubt(number, {("waits", "")})
        for move in moves:
            for _ in range(_MOST_OUTCOMES):
                character.rewind(checkpoint)
                dice.narrowed = narrowed
                try:
                    if move.play() is not False:
                        self._arrive(number, move, won)
                        if self.game_watches:
                            self._ask_game_watches(number, move, checkpoint)
                except Fault as fault:
                    self._fail(number, move, checkpoint, fault)
                except GivenUp:
                    forks.back_out()
                    self._doubt(number, {("outcomes", "")})
                met.clear()
                if game.given or game.written or game.guessed:
                    self._doubt(number, game.guessed)
                    game.forget()
                if not (forks.widths and forks.advance()):
                    break
            else:
                forks.planned = ()
                self._doubt(number, {("outcomes", "")})

    def _doubt(self, number: int, sources: set[Source]) -> None:
        if sources:
            self.hopeful.add(number)
            self.guessed |= sources

    def _arrive(self, origin: int, move: Move, won: bool) -> None:
        game, first = self.game, self.first
        here, narrowed, picks = game.character.checkpoint(), game.dice.narrowed, game.forks.planned
        had_won = won
        for key in game.met:
            if key not in first:
                first[key] = Way(origin, move, picks)
            if key in self._winning:
                won = True
        place = self._places[here.configuration.key]
        identity, fresh = place.identity(here, narrowed), len(self.parents)
        number = place.seen[won].setdefault(identity, fresh)
        for key in self.entries.keys() & game.met if self.entries else ():
            self.entries[key][0].append(origin)
            self.entries[key][1].append(number)
        if (self.entries or (self._winning and not had_won)) and number != origin:
            self.sources.append(origin)
            self.targets.append(number)
        if number != fresh:
            return
        self.parents.append(origin)
        self._moves.append(move)
        self._picks.append(picks)
        self._bytes += (
            220 + 40 * len(identity) + (6000 + 2000 * len(place.moves)) * (len(place.seen[won]) == 1)
        )
        if self._has_text or place.marks:
            self._bytes += sum(
                sys.getsizeof(each) * 3 for each in identity if isinstance(each, str | frozenset)
            )
        if won:
            self.winners.append(number)
        if narrowed:
            held = (int(here.variables.get(key, 0)) for key in place.rolls)
            narrowed = {roll: narrowed[roll] for roll in held if roll in narrowed} or UNTOUCHED
        self._frontier.append((number, place, here, narrowed, won))
        for watch in self._own_watches:
            if trouble := watch.trouble(game):
                self.troubles.setdefault(trouble, Way(origin, move, picks))

    def _ask_game_watches(self, number: int, move: Move, checkpoint: Checkpoint) -> None:
        """A rule about the game's values counts as broken only where the chart is what broke it."""
        game = self.game
        found = [(each, trouble) for each in self.game_watches if (trouble := each.trouble(game))]
        for watch, trouble in found:
            if trouble not in self.troubles and self._is_fair(
                move, checkpoint, None if trouble.reason else watch
            ):
                self.troubles[trouble] = Way(number, move, game.forks.planned)

    def _fail(self, number: int, move: Move, checkpoint: Checkpoint, fault: Fault) -> None:
        self.hopeful.add(number)
        if isinstance(fault, MissingField) and isinstance(move.input, Send) and not move.input.event:
            self._doubt(number, {("outcomes", "")})
            return
        self.has_faults = True
        self._runaways.note(fault)
        trouble = Trouble(fault.element, fault.expression, fault.reason, isinstance(fault, Unsettled))
        with suppress(GivenUp):
            if trouble not in self.troubles and self._is_fair(move, checkpoint, None):
                self.troubles[trouble] = Way(number, move, self.game.forks.planned)

    def _is_fair(self, move: Move, checkpoint: Checkpoint, rule: Watch | None) -> bool:
        """Whether, with these answers, the rule held before the input and the choice was still on offer."""
        game = self.game
        game.character.rewind(checkpoint)
        game.written.clear()
        if move.input is None:
            return rule is None or not any(game.forks.planned)
        if isinstance(move.input, Choose):
            guard = self.program.transitions[move.input.choice].guard
            row = game.tables.transitions_by_id[move.input.choice]
            if guard and row.guard and asks_the_game(self.program, guard):
                try:
                    if not game.character.evaluate(row.guard):
                        return False
                except Fault:
                    return False
        return rule is None or rule.trouble(game) is None
