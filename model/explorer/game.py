"""Stands in for the game, and gives every answer that could make a difference."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from model.chart import ZERO, Event, ValueType
from model.compiler.codegen.loading import LoadedProgram
from model.compiler.program import Program
from model.engine import inspection
from model.engine.errors import Fault
from model.engine.inspection import Dispatch, Evaluator, InspectedCharacter, Machine, Plan, Tracer, Variables
from model.explorer.dice import Dice
from model.explorer.forks import Forks
from model.explorer.influence import Influence, Source, Use, risky_parts
from model.explorer.samples import Bounds, fitting, samples_of
from model.script.nodes import Expr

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
        self._samples: dict[tuple[Any, ...], tuple[list[Any], bool, list[Evaluator]]] = {}
        self.after_microstep: Callable[[], None] | None = None
        self._loaded = LoadedProgram(
            _without_harmless_values(self.program), write_game=self._write, chance=self._chance,
            between=self._random, next_in_shuffle=self._shuffle, say=self._say, command=_ignore,
            broadcast=_ignore,
        )  # fmt: skip
        self.tables = self._loaded.tables
        self._game_variables = {each.name: each for each in self.tables.variables.values() if each.game}
        tracer = Tracer(on_tick=_ignore, on_microstep=self._note, on_step_end=_ignore, on_cue=_ignore)
        self.character = InspectedCharacter(self.tables, _Answers(self), tracer)

    def load(self, expression: Expr) -> Evaluator:
        return self._loaded.expression(expression)

    def forget(self) -> None:
        """Ends an input."""
        self.given.clear()
        self.written.clear()
        self.guessed.clear()

    def _note(self, machine: Machine, dispatch: Dispatch, plan: Plan) -> None:
        self.met += [each.id for rows in (plan.transitions, plan.entries, plan.defaults) for each in rows]
        if self.after_microstep:
            self.after_microstep()

    def _say(self, machine: Machine, key: str) -> None:
        inspection.shown_values(machine, self.tables.phrases[key])
        self.met.append(key)

    def member(self, name: str) -> Any:
        """A query or a game variable, as a script finds it on the host."""
        if query := self.tables.queries.get(name):
            return lambda *args: self.supply(("query", query.id), query.type, query.default, args)
        row = self._game_variables[name]
        if row.id in self.written:
            return self.written[row.id]
        return self.supply(("var", row.id), row.type, row.default, (), (row.minimum, row.maximum))

    def _write(self, machine: Machine, variables: Variables, name: str, value: Any) -> None:
        key = self._game_variables[name].id
        use = self.influence.uses.get(("var", key))
        if key in self.written and use and use.shifts:
            self.guessed.add(("var", key))
        self.written[key] = value

    def supply(
        self, source: Source, kind: ValueType, usual: Any, args: tuple[Any, ...] = (), bounds: Bounds = _OPEN
    ) -> Any:
        if self.character.failure:
            return usual
        if (key := (*source, args)) not in self.given:
            self.given[key] = self.forks.pick(self._options(source, kind, usual, bounds))
        return self.given[key]

    def _options(self, source: Source, kind: ValueType, usual: Any, bounds: Bounds) -> list[Any]:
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
                options = [*options, *_beside(self.character.evaluate(rival), kind, bounds)]
        return list(dict.fromkeys(options)) if rivals else options

    def _is_own(self, expression: Expr) -> bool:
        return expression.type != "bool" and not (
            expression.uses("chance", "random", "field") or asks_the_game(self.program, expression)
        )

    def _random(self, machine: Machine, roll: int, low: int, high: int, site: int) -> int:
        inspection.between(machine, roll, low, high, site)
        if self.character.failure:
            return low
        source = ("random", self.tables.sites[site].expression)
        if high - low < _MOST_FACES and source in self.influence.uses:
            return self.dice.one_of(roll, low, high, range(low, high + 1))
        numbers = self._options(source, "int", low, (low, high))
        return self.dice.one_of(
            roll, low, high, list({*numbers, high}) if source in self.guessed else numbers
        )

    def _chance(self, roll: int, odds: float) -> bool:
        return not self.character.failure and self.dice.chance(roll, odds)

    def _shuffle(self, machine: Machine, ids: list[str]) -> str:
        unused = inspection.unused_variants(machine, ids)
        if self.character.failure:
            return unused[0]
        place = self.dice.one_of(inspection.roll(machine), 0, len(unused) - 1, range(len(unused)))
        return inspection.use_variant(machine, ids, unused[place], "shuffle")


class _Answers:
    def __init__(self, game: Game) -> None:
        self._member = game.member

    def __getattr__(self, name: str) -> Any:
        return self._member(name)


def _without_harmless_values(program: Program) -> Program:
    """The words are never read, so only values that may fault or roll dice need working out."""
    phrases = {
        key: phrase
        if any(each.uses("field", "chance") or any(risky_parts(each)) for each in phrase.values)
        else replace(phrase, parts=(), values=(), keys=())
        for key, phrase in program.phrases.items()
    }
    return replace(program, phrases=phrases)


class LazyFields(dict[str, object]):
    """An event's fields, each picked when it is first read."""

    def __init__(self, game: Game, event: Event) -> None:
        self.game, self.types = game, {each.name: each.type for each in event.fields}

    def get(self, name: str, default: object = None) -> Any:
        kind = self.types.get(name)
        return kind and self.game.supply(("field", name), kind, ZERO[kind])


def asks_the_game(program: Program, expression: Expr) -> bool:
    nodes = expression.walk()
    return any(
        each.op == "query" or (each.op == "var" and program.variables[each.value].game) for each in nodes
    )


@lru_cache(maxsize=1024, typed=True)
def _beside(edge: Any, kind: ValueType, bounds: Bounds) -> list[Any]:
    if isinstance(edge, str) or kind == "text":
        return [edge] if isinstance(edge, str) and kind == "text" else []
    return fitting((edge, edge + 1, edge - (edge != 0)), kind, bounds)


def _ignore(*_: object) -> None:
    pass
