"""The designer's rules, and the outputs that may fault, asked whenever an input has settled."""

from __future__ import annotations

from typing import NamedTuple

from model.chart import Chart
from model.compiler.analysis import analyse
from model.engine.errors import Fault
from model.engine.inspection import Evaluator
from model.explorer.game import Game, asks_the_game
from model.explorer.influence import risky_parts
from model.script.nodes import Expr


class Trouble(NamedTuple):
    """A fault, or with no reason a broken rule."""

    element: str
    expression: str = ""
    reason: str = ""
    is_endless: bool = False
    """Whether the fault is that a step never settles."""


class Watch(NamedTuple):
    element: str
    code: Evaluator
    forbidden: bool | None
    """The value that breaks the rule; None for an output."""
    asks_the_game: bool

    def trouble(self, game: Game) -> Trouble | None:
        try:
            value = game.character.evaluate(self.code)
        except Fault as fault:
            return Trouble(self.element, fault.expression, fault.reason)
        return Trouble(self.element) if value is self.forbidden else None


def watched(chart: Chart) -> dict[str, Expr]:
    """One that rolls dice has no answer to check."""
    scripts = analyse(chart).scripts
    found = {key: scripts[key].expression for key in (*chart.rules, *chart.outputs)}
    return {
        key: each
        for key, each in found.items()
        if each and not each.uses("chance", "random") and (key in chart.rules or any(risky_parts(each)))
    }


def watches_of(chart: Chart, game: Game) -> list[Watch]:
    return [
        Watch(
            key,
            game.load(each),
            chart.rules[key].never if key in chart.rules else None,
            asks_the_game(game.program, each),
        )
        for key, each in watched(chart).items()
    ]
