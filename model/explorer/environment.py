"""The nondeterministic environment: a model of the game that supplies every value that matters."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from model.chart import Event, ValueType
from model.compiler.codegen.loading import LoadedProgram
from model.compiler.program import Program
from model.engine import inspection
from model.engine.errors import Fault
from model.engine.inspection import Dispatch, Evaluator, InspectedCharacter, Machine, Plan, Tracer, Variables
from model.explorer.choice_points import ChoicePoints, StepAbandonedError
from model.explorer.influence import ConeOfInfluence, Source, SourceUsage, fault_operands
from model.explorer.option_samples import option_samples
from model.explorer.samples import Bounds, clamp_all, samples_of
from model.explorer.symbolic_dice import SymbolicDice
from model.script.nodes import Expr
from model.script.option_values import from_game_form

_MAX_FACES = 20
"""A `random` with at most this many results has all of them tried."""
_MAX_COMMANDS = 200
"""The most commands that scenes may give in one input."""
_OPEN: Bounds = (None, None)


class Environment:
    """Supplies game variables and answers, which are fixed during one input and free between inputs."""

    def __init__(self, influence: ConeOfInfluence) -> None:
        self.influence = influence
        self.program = influence.program
        self.choice_points = ChoicePoints()
        self.dice = SymbolicDice(self.choice_points)
        self.reached: list[str] = []
        """The ids of the transitions taken, states entered, lines said and jumps made during this input."""
        self.supplied: dict[tuple[str, str, tuple[Any, ...]], Any] = {}
        """The values supplied during this input, by source and arguments."""
        self.written: dict[str, Any] = {}
        self._before_command: set[tuple[str, str, tuple[Any, ...]]] = set()
        """The values that were supplied before a scene's command, which may have changed them."""
        self.sampled: set[Source] = set()
        """The sources read during this input whose sample values do not represent all values."""
        self._samples: dict[tuple[Any, ...], tuple[list[Any], bool, list[Evaluator]]] = {}
        self._commands = 0
        self.ticks = 0
        """How many have been run in all."""
        self.after_microstep: Callable[[], None] | None = None
        self._loaded = LoadedProgram(
            _without_harmless_values(self.program), write_game=self._write, chance=self._chance,
            between=self._random, next_in_shuffle=self._shuffle, say=self._say,
            draw_branch=self._draw, fraction_between=self._fraction,
        )  # fmt: skip
        self.tables = self._loaded.tables
        self._game_variables = {each.name: each for each in self.tables.variables.values() if each.game}
        tracer = Tracer(
            on_tick=self._count_tick,
            on_microstep=self._record_microstep,
            on_step_end=self._end_step,
            on_cue=_ignore,
        )
        self.character = InspectedCharacter(self.tables, _ScriptHost(self), tracer)
        self.machine = self.character.machine

    def load(self, expression: Expr) -> Evaluator:
        return self._loaded.expression(expression)

    def play(self, play_input: Callable[[], bool | None]) -> bool | None:
        """Plays an input. Scenes go on past their commands, as they do in a game that obeys at once."""
        self._commands = 0
        try:
            return play_input()
        finally:
            self.machine.cues = None
            self.character.accept_menu()

    def _end_step(self, machine: Machine) -> None:
        if machine.configuration.scenes and inspection.can_continue(machine):
            self._commands += 1
            self._before_command.update(self.supplied)

    def _count_tick(self, machine: Machine) -> None:
        self.ticks += 1

    def end_input(self) -> None:
        """Clears the values of the input that has just ended."""
        self.supplied.clear()
        self.reached.clear()
        self.written.clear()
        self._before_command.clear()
        self.sampled.clear()

    def _record_microstep(self, machine: Machine, dispatch: Dispatch, plan: Plan) -> None:
        self.reached += ids_reached(dispatch, plan)
        if self._commands > _MAX_COMMANDS:
            raise StepAbandonedError
        if self.after_microstep:
            self.after_microstep()

    def _say(self, machine: Machine, key: str) -> None:
        inspection.shown_values(machine, self.tables.phrases[key])
        self.reached.append(key)

    def member(self, name: str) -> Any:
        """Looks up a query or a game variable for a script."""
        if query := self.tables.queries.get(name):
            return lambda *args: self.supply(
                ("query", query.id), query.type, query.default, tuple(map(from_game_form, args))
            )
        row = self._game_variables[name]
        if row.id in self.written:
            return self.written[row.id]
        return self.supply(("var", row.id), row.type, row.default, (), (row.minimum, row.maximum))

    def _write(self, machine: Machine, variables: Variables, name: str, value: Any) -> None:
        key = self._game_variables[name].id
        use = self.influence.uses.get(("var", key))
        if key in self.written and use and use.shifts:
            self.sampled.add(("var", key))
        self.written[key] = value

    def supply(
        self,
        source: Source,
        kind: ValueType,
        default: Any,
        args: tuple[Any, ...] = (),
        bounds: Bounds = _OPEN,
    ) -> Any:
        if self.machine.failure:
            return default
        if (key := (*source, args)) not in self.supplied:
            self.supplied[key] = self.choice_points.pick(self._options(source, kind, default, bounds))
        elif key in self._before_command:
            self.sampled.add(source)
        return self.supplied[key]

    def _options(self, source: Source, kind: ValueType, default: Any, bounds: Bounds) -> list[Any]:
        if (key := (source, kind, bounds)) not in self._samples and kind in self.tables.enums:
            self._samples[key] = (
                *option_samples(self.tables.enums[kind], self.influence.uses.get(source), default),
                [],
            )
        elif key not in self._samples:
            use = self.influence.uses.get(source, SourceUsage())
            comparands = [
                self.load(each) for each in use.compared_with if reads_only_chart(self.program, each)
            ]
            self._samples[key] = (
                samples_of(self.influence, source, kind, default, bounds),
                use.is_inexact,
                comparands,
            )
        options, is_inexact, comparands = self._samples[key]
        if is_inexact:
            self.sampled.add(source)
        for comparand in comparands:
            # The expression may belong to a state that is not active.
            with suppress(Fault, KeyError):
                options = [*options, *_values_around(self.character.evaluate(comparand), kind, bounds)]
        return list(dict.fromkeys(options)) if comparands else options

    def _random(self, machine: Machine, roll: int, low: int, high: int, site: int) -> int:
        inspection.between(machine, roll, low, high, site)
        if self.machine.failure:
            return low
        source = ("random", self.tables.sites[site].expression)
        if high - low < _MAX_FACES and source in self.influence.uses:
            return self.dice.one_of(roll, low, high, range(low, high + 1))
        numbers = self._options(source, "int", low, (low, high))
        if source in self.sampled:
            numbers = list({*numbers, high})
        return self.dice.one_of(roll, low, high, numbers)

    def _fraction(self, machine: Machine, roll: int, low: float, high: float, site: int) -> float:
        source = ("random", self.tables.sites[site].expression)
        if source in self.influence.uses and not machine.failure:
            self.sampled.add(source)
            roll = self.dice.sample(roll)
        return inspection.fraction_between(machine, roll, low, high, site)

    def _chance(self, roll: int, odds: float) -> bool:
        return not self.machine.failure and self.dice.chance(roll, odds)

    def _draw(self, machine: Machine, weights: list[float]) -> int:
        if machine.failure or max(weights) <= 0:
            return -1
        return self.dice.branch(inspection.roll(machine), weights)

    def _shuffle(self, machine: Machine, ids: list[str]) -> str:
        unused = inspection.unused_variants(machine, ids)
        if self.machine.failure:
            return unused[0]
        index = self.dice.one_of(inspection.roll(machine), 0, len(unused) - 1, range(len(unused)))
        return inspection.use_variant(machine, ids, unused[index], "shuffle")


class _ScriptHost:
    def __init__(self, environment: Environment) -> None:
        self._member = environment.member

    def __getattr__(self, name: str) -> Any:
        return self._member(name)


def ids_reached(dispatch: Dispatch, plan: Plan) -> list[str]:
    """The transitions that a microstep takes and the states that it enters, or its scene's line or jump."""
    if dispatch.beat and dispatch.beat.kind in ("line", "jump"):
        return [dispatch.beat.id]
    return [each.id for rows in (plan.transitions, plan.entries, plan.defaults) for each in rows]


def _without_harmless_values(program: Program) -> Program:
    """Strips interpolated values that can neither fault nor roll dice, since the text is never read.

    The parts of an unfinished line are kept, since a scene does not wait on one that comes out blank.
    """
    phrases = {
        key: phrase
        if phrase.runs_on
        or phrase.lead_in is not None
        or any(each.uses("field", "chance") or any(fault_operands(each)) for each in phrase.values)
        else replace(phrase, parts=(), values=(), keys=())
        for key, phrase in program.phrases.items()
    }
    return replace(program, phrases=phrases)


class LazyFields(dict[str, object]):
    """An event's fields, each chosen when a script first reads it."""

    def __init__(self, environment: Environment, event: Event) -> None:
        self.environment = environment
        self.types = {each.name: each.type for each in event.fields}

    def get(self, name: str, default: object = None) -> Any:
        kind = self.types.get(name)
        return kind and self.environment.supply(
            ("field", name), kind, inspection.zero_of(self.environment.tables, kind)
        )


def reads_game(program: Program, expression: Expr) -> bool:
    nodes = expression.walk()
    return any(
        each.op == "query" or (each.op == "var" and program.variables[each.value].game) for each in nodes
    )


def reads_only_chart(program: Program, expression: Expr) -> bool:
    """Whether it is a value that the situation alone decides."""
    return expression.type != "bool" and not (
        expression.uses("chance", "random", "field") or reads_game(program, expression)
    )


@lru_cache(maxsize=1024, typed=True)
def _values_around(edge: Any, kind: ValueType, bounds: Bounds) -> list[Any]:
    if isinstance(edge, str) or kind == "text":
        return [edge] if isinstance(edge, str) and kind == "text" else []
    return clamp_all((edge, edge + 1, edge - (edge != 0)), kind, bounds)


def _ignore(*_: object) -> None:
    pass
