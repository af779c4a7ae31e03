"""A chart made ready to simulate."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from model.chart import Chart, Event, Value
from model.compiler.loading import load_expression, machine_class
from model.compiler.lowering import Translations, compile_chart
from model.compiler.program import Program
from model.engine.machine import Machine
from model.engine.values import as_type
from model.project.resolve import resolve
from model.script.nodes import Expr
from model.simulation.steps import Asked

if TYPE_CHECKING:
    from model.engine.planning import Route
    from model.engine.tables import Code, Tables
    from model.simulation.player import Player


class Simulated(Machine):
    """The engine with no game. Its player answers queries, and game variables are kept with its own."""

    __slots__ = ("player",)
    player: Player

    def _step(self, route: Route, fields: dict[str, Any]) -> bool:
        microsteps = self.player.trace.microsteps
        kept = len(microsteps)
        try:
            return super()._step(route, fields)
        except BaseException:
            del microsteps[kept:]
            raise


def _ask(machine: Simulated, name: str, args: tuple[Value, ...], site: object) -> Value:
    query, player = machine._tables.queries[name], machine.player
    if machine._watchers:
        player.game_called(cue=False)
    given = player.answers.get((query.id, args), player.answers.get((query.id, None)))
    answer: Value | None = as_type(given, query.type)
    answer = query.default if answer is None else answer
    player.trace.asked[Asked(query.id, args, answer)] = None
    return answer


@dataclass(frozen=True, eq=False)
class Playable:
    chart: Chart
    """With its links and shared declarations resolved."""
    program: Program
    kind: type[Simulated]

    @property
    def tables(self) -> Tables:
        return self.kind._tables

    @cached_property
    def variable_ids(self) -> dict[str, str]:
        """By the key under which the engine holds each."""
        return {each.key: each.id for each in self.tables.variables.values()}

    @cached_property
    def events(self) -> dict[str, Event]:
        return {each.id: each for each in self.program.events}

    @cached_property
    def events_by_name(self) -> dict[str, Event]:
        return {each.name: each for each in self.program.events}

    def load(self, expression: Expr) -> Code:
        """Run it with `Player.preview`."""
        return load_expression(self.program, expression, ask=_ask)


def playable(chart: Chart, path: Path | None = None, translations: Translations | None = None) -> Playable:
    """Raises `CannotRun` if the chart has errors."""
    resolved = resolve(chart, path)
    program = compile_chart(resolved, translations, path)
    return Playable(resolved, program, machine_class(program, Simulated, ask=_ask))
