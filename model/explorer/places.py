"""For each set of active states: which inputs are worth giving, and what tells its situations apart."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from math import inf
from typing import Any, NamedTuple

from model import limits
from model.chart import Event
from model.engine.inspection import Checkpoint, Configuration
from model.explorer.dice import Narrowed
from model.explorer.game import Game, LazyFields
from model.explorer.timing import Timing
from model.script.nodes import Raise, Vary, statements_in
from model.script.syntax.triggers import hears
from model.simulation.playthrough import Choose, Refresh, Send, Tick

LONGEST_RACE = 100
"""Timers that run side by side are tried tick by tick only if they are at most this long."""
_ANY_OTHER = "any other event"


class Move(NamedTuple):
    play: Callable[[], bool | None]
    """False if nothing took it."""
    input: Send | Tick | Choose | Refresh | None
    """None for the start. An event's fields are left out."""


class Place:
    __slots__ = (
        "clocks", "counters", "histories", "keys", "marks", "moves", "restless", "rolls", "seen",
    )  # fmt: skip

    def __init__(self) -> None:
        self.moves: list[Move] = []
        """Those that do not depend on the timers and the offered choices."""
        self.restless = False
        self.keys: list[str] = []
        self.counters: list[tuple[str, float, float]] = []
        self.clocks: list[tuple[str, float]] = []
        self.rolls: list[str] = []
        self.marks: frozenset[str] = frozenset()
        self.histories: list[int] = []
        self.seen: tuple[dict[Hashable, int], dict[Hashable, int]] = ({}, {})
        """The number of each situation by its identity: before a goal was reached, and after."""

    def identity(self, here: Checkpoint, narrowed: Narrowed) -> tuple[Any, ...]:
        """Equal for situations from which the same things can happen."""
        data: dict[str, Any] = here.variables
        now = here.now
        parts: list[Any] = [*map(data.get, self.keys)]
        for key, low, high in self.counters:
            value = data.get(key, 0)
            parts.append(low if value < low else high if value > high else value)
        for key, high in self.clocks:
            parts.append(min(now - data[key], high))
        for key in self.rolls:
            parts.append(narrowed.get(data.get(key, 0)))
        if self.marks:
            parts.append(frozenset((key, mark) for key, mark in here.used.items() if key in self.marks))
        for index in self.histories:
            parts.append(here.history[index].key if index in here.history else "")
        for timer in here.timers:
            parts += (
                timer.due - now,
                (timer.event.name, *timer.event.fields.items()) if timer.event else timer.transition,
            )
        for offer in here.offers:
            parts.append(offer.choice)
        return tuple(parts)


class Places(dict[str, Place]):
    """By the key of its configuration. Makes each place when it is first asked for."""

    def __init__(self, game: Game, internal: frozenset[str]) -> None:
        super().__init__()
        self.game, self.character, self.tables = game, game.character, game.tables
        self.timing, program = Timing(game.influence), game.program
        statements = [each for block in program.blocks for each in statements_in(block)]
        raises = [each for each in statements if isinstance(each, Raise) and not each.broadcast]
        self._delays = any(each.delay for each in raises)
        listened = {name for arrow in program.transitions.values() for name in arrow.events}
        self._events = [each for each in _sendable(program.events, listened) if each.name not in internal]
        # Of two equally short playthroughs, the better has no event that the chart raises itself.
        raised = {each.event for each in raises}
        self._order = {each.name: (each.name in raised, n) for n, each in enumerate(self._events)}
        self._heard: dict[str, list[Event]] = {}
        self._choices = {
            row: Move(partial(self.character.choose, row.id), Choose(row.id))
            for row in self.tables.transitions
            if row.kind == "choice"
        }
        self._ticks: dict[int, Move] = {}
        states = self.tables.states
        self._histories = [row for row in states if "history" in row.kind]
        self._marks = frozenset(
            [row.id for row in self._choices if row.once]
            + [line.id for each in statements if isinstance(each, Vary) for line in each.lines]
        )
        self._recalled = {
            target
            for row in self.tables.transitions
            for target in row.targets
            if row.kind == "default"
            or target.ancestors[0] in (states[row.source], *states[row.source].ancestors)
        }
        """Any other history is written again before it is read, as long as its parent is active."""
        self._visits = [source for source in game.influence.uses if source[0] == "visits"]

    def __missing__(self, key: str) -> Place:
        configuration = self.character.configuration
        place = self[key] = Place()
        if not configuration.finished:
            self._add_moves(place, configuration)
        self._add_identity(place, configuration)
        return place

    def _add_moves(self, place: Place, configuration: Configuration) -> None:
        character, ids = self.character, [state.id for state in configuration.states]
        names = {name for state in configuration.states for row in state.transitions for name in row.events}
        events = {each.name: each for name in names for each in self._heard_as(name)}
        for name in sorted(events, key=self._order.__getitem__):
            play = partial(character.take_event, name, LazyFields(self.game, events[name]))
            place.moves.append(Move(play, Send(events[name].id, name=name)))
        place.restless = not self.timing.restless.isdisjoint(ids)
        if place.restless:
            place.moves.append(self._tick(1))
        waiting = configuration.always or configuration.live_choices
        if waiting and not self.timing.watchful.isdisjoint(ids):
            place.moves.append(Move(character.refresh, Refresh()))

    def _heard_as(self, name: str) -> list[Event]:
        if name not in self._heard:
            self._heard[name] = [each for each in self._events if hears(name, each.name)]
        return self._heard[name]

    def _add_identity(self, place: Place, configuration: Configuration) -> None:
        influence, states = self.game.influence, configuration.states
        for row in (
            row for state in (self.tables.states[0], *states) for row in state.variables if not row.game
        ):
            if (source := ("var", row.id)) in influence.uses:
                low, high = influence.limits(source)
                if influence.uses[source].steps and (low > -inf or high < inf):
                    place.counters.append((row.slot, low, high))
                else:
                    place.keys.append(row.slot)
        place.counters += [
            (self.tables.by_id[each[1]].visits_slot, 0, influence.limits(each)[1]) for each in self._visits
        ]
        timed = [("elapsed", state.id) for state in states if ("elapsed", state.id) in influence.uses]
        place.clocks = [(self.tables.by_id[each[1]].since_slot, influence.limits(each)[1]) for each in timed]
        place.rolls = [key for state in states for row in state.transitions for key in row.rolls]
        place.marks = self._marks
        place.histories = [
            row.index
            for row in self._histories
            if row in self._recalled or row.ancestors[0].index not in configuration.active
        ]

    def _tick(self, count: int) -> Move:
        if count not in self._ticks:
            self._ticks[count] = Move(partial(self.character.tick, count), Tick(count))
        return self._ticks[count]

    def moves(self, place: Place, here: Checkpoint) -> tuple[list[Move], bool]:
        """The inputs for one situation, and whether waits were left out that might make a difference."""
        timers, now = here.timers, here.now
        moves = [*(self._choices[each.choice] for each in here.offers), *place.moves]
        if not timers or place.restless:
            return moves, False
        wait = timers[0].due - now
        moves = [*moves, self._tick(min(wait, limits.TICKS))]
        if wait > 1 and (
            self._delays or any(t.transition and t.transition.id in self.timing.racing for t in timers)
        ):
            if timers[-1].due - now > LONGEST_RACE:
                return moves, True
            moves.append(self._tick(1))
        return moves, False


def _sendable(declared: tuple[Event, ...], listened: set[str]) -> list[Event]:
    """The chart's events, and one with no id for what only a wildcard hears."""
    names = {_ANY_OTHER if each == "*" else each for each in listened} - {each.name for each in declared}
    return [*declared, *(Event.model_construct(id="", name=name) for name in sorted(names))]
