"""Writes down a way that the search found as a playthrough that the simulator can replay."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from model import limits
from model.chart import ZERO
from model.engine.errors import Fault
from model.engine.inspection import DICE, next_roll
from model.explorer.dice import ANY, UNTOUCHED, Narrowed
from model.explorer.forks import GivenUp
from model.explorer.search import Search, Way
from model.simulation.playthrough import (
    FAIL,
    SUCCEED,
    Answer,
    Dice,
    Input,
    Playthrough,
    Send,
    Setting,
    SetVariable,
    Start,
    Tick,
)


class Played(NamedTuple):
    way: Way
    met: list[str]
    given: dict[tuple[str, str, tuple[Any, ...]], Any]
    written: dict[str, Any]
    rolls: list[int]
    """The names of the rolls that it made, in order."""


class Witness:
    """Plays the way from the start once more, and notes what the game and the dice did."""

    def __init__(self, search: Search, last: Way) -> None:
        self.search, game = search, search.game
        ways = [last]
        while ways[-1].situation:
            ways.append(search.way_to(ways[-1].situation))
        game.character.rewind(search.origin)
        game.after_microstep, game.dice.narrowed = None, UNTOUCHED
        self._rolled: set[int] = set()
        self.steps = [self._play(way) for way in reversed(ways)]
        self.narrowed: Narrowed = game.dice.narrowed
        self.states = [each.id for each in game.character.configuration.leaves]
        """Where it ends."""

    def _play(self, way: Way) -> Played:
        game = self.search.game
        rolled, known = game.character.checkpoint().dice, game.dice.narrowed
        game.forks.planned, after = way.picks, None
        with suppress(Fault, GivenUp):
            way.move.play()
            after = game.character.checkpoint().dice
            for watch in self.search.game_watches:
                watch.trouble(game)
        played = Played(way, game.met[:], dict(game.given), dict(game.written), [])
        # A fault takes its rolls back, so then they are counted up to the last one that mattered.
        unseen = game.dice.narrowed.keys() - known.keys() - self._rolled
        while unseen if after is None else rolled != after:
            played.rolls.append(rolled := next_roll(rolled))
            unseen.discard(rolled)
        self._rolled.update(played.rolls)
        game.met.clear()
        game.forget()
        game.forks.planned = ()
        game.forks.widths.clear()
        return played

    def playthrough(self, title: str = "") -> Playthrough:
        program = self.search.program
        current = {("var", key, ()): each.default for key, each in program.variables.items()}
        opening, *rest = self.steps
        start = Start(settings=tuple(self._settings(opening, current)))
        inputs: list[Input] = []
        for step in rest:
            inputs += self._settings(step, current)
            given = self._input(step)
            earlier = inputs[-1] if inputs else None
            if (
                isinstance(given, Tick)
                and isinstance(earlier, Tick)
                and earlier.count + given.count <= limits.TICKS
            ):
                inputs[-1] = Tick(earlier.count + given.count)
            else:
                inputs.append(given)
        return Playthrough(tuple(inputs), start, title)

    def _settings(self, step: Played, current: dict[Any, Any]) -> Iterator[Setting]:
        """Only what differs from how the simulator's game already stands."""
        for (op, key, args), value in step.given.items():
            if op == "var" and current[op, key, args] != value:
                yield SetVariable(key, value)
            elif (
                op == "query"
                and current.get((op, key, args), self.search.program.queries[key].default) != value
            ):
                yield Answer(key, args or None, value)
        current.update(step.given)
        current.update({("var", key, ()): value for key, value in step.written.items()})
        if any(each in self.narrowed for each in step.rolls):
            yield Dice(tuple(_fraction(self.narrowed.get(each, ANY)) for each in step.rolls))

    def _input(self, step: Played) -> Input:
        given = step.way.move.input
        assert given is not None
        if not isinstance(given, Send):
            return given
        fields = next((each.fields for each in self.search.program.events if each.id == given.event), ())
        values = ((each.id, step.given.get(("field", each.name, ()), ZERO[each.type])) for each in fields)
        return replace(given, fields=tuple(values))


def _fraction(span: Sequence[int]) -> float:
    low, high = span
    return SUCCEED if low == 1 else FAIL if high == DICE else ((low + high) // 2 - 0.5) / DICE
