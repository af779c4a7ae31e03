"""For each set of active states: which inputs are worth giving, and what tells its situations apart."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from model import limits
from model.chart import Event
from model.explorer.dice import Narrowed
from model.explorer.game import Fields, Game
from model.explorer.timing import Timing
from model.script.nodes import Raise, Vary, statements_in
from model.script.triggers import hears
from model.simulation.playthrough import Choose, Refresh, Send, Tick

if TYPE_CHECKING:
    from model.engine.machine import Machine
    from model.engine.planning import Configuration
    from model.engine.tables import StateRow

LONGEST_RACE = 100
"""Timers that run side by side are tried tick by tick only if they are at most this long."""
_FEW_MARKS = 24
_ANY_OTHER = "any other event"


class Move(NamedTuple):
    play: Callable[[], bool | None]
    """False if nothing took it."""
    input: Send | Tick | Choose | Refresh | None
    """None for the start. An event's fields are left out."""


class Place:
    __slots__ = (
        "clocks", "counters", "keys", "marks", "moves", "restless", "rolls", "seen", "stale",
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
        self.stale: frozenset[str] = frozenset()
        self.seen: tuple[dict[Hashable, int], dict[Hashable, int]] = ({}, {})
        """The number of each situation by its identity: before a goal was reached, and after."""

    def identity(self, machine: Machine, narrowed: Narrowed) -> tuple[Any, ...]:
        """Equal for situations from which the same things can happen."""
        data, now = machine._data, machine._now
        parts: list[Any] = [*map(data.get, self.keys)]
        for key, low, high in self.counters:
            value = data.get(key, 0)
            parts.append(low if value < low else high if value > high else value)
        for key, high in self.clocks:
            parts.append(min(now - data[key], high))
        for key in self.rolls:
            parts.append(narrowed.get(data.get(key, 0)))
        if self.marks:
            parts.append(frozenset((key, data[key]) for key in self.marks.intersection(data) - self.stale))
        for due, cause, fields in machine._timers:
            parts += due - now, (cause, *fields.items()) if fields else cause
        for choice, _ in machine._offered:
            parts.append(choice)
        return tuple(parts)


class Places(dict["frozenset[StateRow]", Place]):
    """Makes each place when it is first asked for."""

    def __init__(self, game: Game, internal: frozenset[str]) -> None:
        super().__init__()
        self.game, self.machine, self.tables = game, game.machine, game.machine._tables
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
            row: Move(partial(self.machine.choose, key), Choose(key))
            for key, row in self.tables.transitions.items()
            if row.kind == "choice"
        }
        self._ticks: dict[int, Move] = {}
        histories = [row for row in self.tables.states.values() if "history" in row.kind]
        self._marks = frozenset(
            [f"used:{row.id}" for row in self._choices if row.once]
            + [f"used:{line.id}" for each in statements if isinstance(each, Vary) for line in each.lines]
            + [f"history:{row.id}" for row in histories]
        )
        recalled = {
            target
            for row in self.tables.transitions.values()
            for target in row.targets
            if row.kind == "default" or target.parent in (row.source, *row.source.ancestors)
        }
        self._overwritten = {row for row in histories if row not in recalled}
        """Histories that are written again before they are read, as long as their parent is active."""
        self._visits = [source for source in game.influence.uses if source[0] == "visits"]

    def __missing__(self, active: frozenset[StateRow]) -> Place:
        configuration = self.machine._configuration
        place = self[active] = Place()
        if not configuration.finished:
            self._add_moves(place, configuration)
        self._add_identity(place, configuration)
        return place

    def _add_moves(self, place: Place, configuration: Configuration) -> None:
        machine, ids = self.machine, [state.id for state in configuration.states]
        names = {name for state in configuration.states for row in state.transitions for name in row.events}
        events = {each.name: each for name in names for each in self._heard_as(name)}
        for name in sorted(events, key=self._order.__getitem__):
            play = partial(machine._step, configuration.route(name), Fields(self.game, events[name]))  # type: ignore[arg-type]
            place.moves.append(Move(play, Send(events[name].id, name=name)))
        place.restless = not self.timing.restless.isdisjoint(ids)
        if place.restless:
            place.moves.append(self._tick(1))
        waiting = configuration.always or configuration.live_choices
        if waiting and not self.timing.watchful.isdisjoint(ids):
            place.moves.append(Move(machine.refresh, Refresh()))

    def _heard_as(self, name: str) -> list[Event]:
        if name not in self._heard:
            self._heard[name] = [each for each in self._events if hears(name, each.name)]
        return self._heard[name]

    def _add_identity(self, place: Place, configuration: Configuration) -> None:
        influence, states = self.game.influence, configuration.states
        for row in (row for state in (self.tables.root, *states) for row in state.variables if not row.game):
            if (source := ("var", row.id)) in influence.uses:
                low, high = influence.limits(source)
                if influence.uses[source].steps and (low > -inf or high < inf):
                    place.counters.append((row.key, low, high))
                else:
                    place.keys.append(row.key)
        place.counters += [(f"visits:{each[1]}", 0, influence.limits(each)[1]) for each in self._visits]
        timed = [("elapsed", state.id) for state in states if ("elapsed", state.id) in influence.uses]
        place.clocks = [(f"since:{each[1]}", influence.limits(each)[1]) for each in timed]
        place.rolls = [key for state in states for row in state.transitions for key in row.rolls]
        place.stale = frozenset(
            f"history:{row.id}" for state in states for row in state.histories if row in self._overwritten
        )
        if len(self._marks) > _FEW_MARKS:
            place.marks = self._marks
        else:
            place.keys += self._marks - place.stale

    def _tick(self, count: int) -> Move:
        if count not in self._ticks:
            self._ticks[count] = Move(partial(self.machine.tick, count), Tick(count))
        return self._ticks[count]

    def moves(self, place: Place, timers: Any, now: int, offered: Any) -> tuple[list[Move], bool]:
        """The inputs for one situation, and whether waits were left out that might make a difference."""
        moves = [*(self._choices[row] for row, _ in offered), *place.moves] if offered else place.moves
        if not timers or place.restless:
            return moves, False
        wait = timers[0][0] - now
        moves = [*moves, self._tick(min(wait, limits.TICKS))]
        if wait > 1 and (self._delays or any(timer[1].id in self.timing.racing for timer in timers)):
            if timers[-1][0] - now > LONGEST_RACE:
                return moves, True
            moves.append(self._tick(1))
        return moves, False


def _sendable(declared: tuple[Event, ...], listened: set[str]) -> list[Event]:
    """The chart's events, and one with no id for what only a wildcard hears."""
    names = {_ANY_OTHER if each == "*" else each for each in listened} - {each.name for each in declared}
    return [*declared, *(Event.model_construct(id="", name=name) for name in sorted(names))]
