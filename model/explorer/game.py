"""Stands in for the game, and gives every answer that could make a difference."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from types import FunctionType
from typing import TYPE_CHECKING, Any

from model.chart import ZERO, Event
from model.compiler.loading import load_expression, machine_class
from model.compiler.program import Program
from model.engine import effects, values
from model.engine.faults import Fault
from model.engine.machine import Machine
from model.explorer.dice import Dice
from model.explorer.forks import Forks
from model.explorer.influence import Influence, Source, Use, risky_parts
from model.explorer.samples import Bounds, fitting, samples_of
from model.script.nodes import Expr

if TYPE_CHECKING:
    from model.engine.faults import Site
    from model.engine.tables import Code, Data

_MOST_FACES = 20
"""Every result of a `random` with up to this many is tried."""
_OPEN: Bounds = (None, None)


class Game:
    """Its variables and answers hold still during one input, and may be anything at the next."""

    def __init__(self, influence: Influence) -> None:
        self.influence, self.program = influence, influence.program
        self.forks = Forks()
        self.dice = Dice(self.forks)
        self.met: list[str] = []
        """The ids of the arrows taken, states entered and lines said during this input."""
        self.given: dict[tuple[str, str, tuple[Any, ...]], Any] = {}
        """What the game supplied during this input, by a source and its arguments."""
        self.written: dict[str, Any] = {}
        self.guessed: set[Source] = set()
        """The sources for which, during this input, the values tried do not stand for all."""
        self._samples: dict[tuple[Any, ...], tuple[list[Any], bool, list[Code]]] = {}
        self._overrides = {
            "ask": self._ask, "game": self._read, "set_game": self._write, "chance": self.dice.chance,
            "between": self._random, "say": self._say, "command": _ignore, "broadcast": _ignore,
            "write_log": _ignore,
        }  # fmt: skip
        # The engine's own `vary`, bound to this game's dice and ears.
        rebound = {**vars(effects), "between": self._shuffle, "say": self._say}
        kind = machine_class(
            self.program, Machine, vary=FunctionType(effects.vary.__code__, rebound), **self._overrides
        )
        self.machine = kind.__new__(kind)
        self.machine._prepare(None, 0)
        self._listen()

    def load(self, expression: Expr) -> Code:
        return load_expression(self.program, expression, **self._overrides)

    def forget(self) -> None:
        """Ends an input."""
        self.given.clear()
        self.written.clear()
        self.guessed.clear()

    def _listen(self) -> None:
        tables = self.machine._tables
        for arrow in tables.transitions.values():
            arrow.actions = self._noting(arrow.id, arrow.actions)
        for state in tables.states.values():
            state.enter = self._noting(state.id, state.enter)
        for key, phrase in self.program.phrases.items():
            if not any(each.uses("field", "chance") or any(risky_parts(each)) for each in phrase.values):
                tables.phrases[key].values = None

    def _noting(self, key: str, code: Code | None) -> Code:
        note = self.met.append
        return (lambda m, v: (note(key), code(m, v))) if code else lambda m, v: note(key)

    def _say(self, machine: Machine, data: Data, key: str) -> None:
        effects.values_of(machine, data, machine._tables.phrases[key])
        self.met.append(key)

    def _ask(self, machine: Machine, name: str, args: tuple[Any, ...], site: Site) -> Any:
        query = machine._tables.queries[name]
        return self.supply(("query", query.id), query.type, query.default, args)

    def _read(self, machine: Machine, data: Data, key: str, site: Site) -> Any:
        if key in self.written:
            return self.written[key]
        row = machine._tables.variables[key]
        return self.supply(("var", key), row.type, row.default, (), (row.minimum, row.maximum))

    def _write(self, machine: Machine, data: Data, key: str, value: Any) -> None:
        use = self.influence.uses.get(("var", key))
        if key in self.written and use and use.shifts:
            self.guessed.add(("var", key))
        self.written[key] = value

    def supply(
        self, source: Source, kind: str, usual: Any, args: tuple[Any, ...] = (), bounds: Bounds = _OPEN
    ) -> Any:
        if (key := (*source, args)) not in self.given:
            self.given[key] = self.forks.pick(self._options(source, kind, usual, bounds))
        return self.given[key]

    def _options(self, source: Source, kind: str, usual: Any, bounds: Bounds) -> list[Any]:
        if (key := (source, kind, bounds)) not in self._samples:
            use = self.influence.uses.get(source, Use())
            rivals = [self.load(each) for each in use.rivals if self._is_own(each)]
            self._samples[key] = samples_of(self.influence, source, kind, usual, bounds), use.loose, rivals
        options, loose, rivals = self._samples[key]
        if loose:
            self.guessed.add(source)
        for rival in rivals:
            # The rival may belong to a state that is not active.
            with suppress(Fault, KeyError):
                options = [*options, *_beside(rival(self.machine, self.machine._data), kind, bounds)]
        return list(dict.fromkeys(options)) if rivals else options

    def _is_own(self, expression: Expr) -> bool:
        return expression.type != "bool" and not (
            expression.uses("chance", "random", "field") or asks_the_game(self.program, expression)
        )

    def _random(self, roll: int, low: int, high: int, site: Site) -> int:
        values.between(roll, low, high, site)
        source = ("random", site[3])
        if high - low < _MOST_FACES and source in self.influence.uses:
            return self.dice.one_of(roll, low, high, range(low, high + 1))
        numbers = self._options(source, "int", low, (low, high))
        return self.dice.one_of(
            roll, low, high, list({*numbers, high}) if source in self.guessed else numbers
        )

    def _shuffle(self, roll: int, low: int, high: int, site: Site) -> int:
        return self.dice.one_of(roll, low, high, range(low, high + 1))


class Fields:
    """An event's fields, each picked when it is first read."""

    def __init__(self, game: Game, event: Event) -> None:
        self.game, self.types = game, {each.name: each.type for each in event.fields}

    def get(self, name: str) -> Any:
        kind = self.types.get(name)
        return kind and self.game.supply(("field", name), kind, ZERO[kind])


def asks_the_game(program: Program, expression: Expr) -> bool:
    nodes = expression.walk()
    return any(
        each.op == "query" or (each.op == "var" and program.variables[each.value].game) for each in nodes
    )


@lru_cache(maxsize=1024, typed=True)
def _beside(edge: Any, kind: str, bounds: Bounds) -> list[Any]:
    if isinstance(edge, str) or kind == "text":
        return [edge] if isinstance(edge, str) and kind == "text" else []
    return fitting((edge, edge + 1, edge - (edge != 0)), kind, bounds)


def _ignore(*_: object) -> None:
    pass
