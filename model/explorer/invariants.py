"""The invariants that are checked after every input: the designer's rules, and outputs that may fault."""

from __future__ import annotations

from typing import NamedTuple

from model.chart import Chart
from model.compiler.analysis import analyse
from model.engine.errors import Fault
from model.engine.inspection import Evaluator
from model.explorer.environment import Environment, reads_game
from model.explorer.influence import fault_operands
from model.script.nodes import Expr


class Violation(NamedTuple):
    """A fault, or a broken rule if `reason` is empty."""

    element: str
    expression: str = ""
    reason: str = ""
    is_endless: bool = False
    """Whether the fault is that a step never settles."""


class Invariant(NamedTuple):
    element: str
    code: Evaluator
    forbidden: bool | None
    """The value that breaks the rule; None for an output."""
    reads_game: bool

    def violation(self, environment: Environment) -> Violation | None:
        try:
            value = environment.character.evaluate(self.code)
        except Fault as fault:
            return Violation(self.element, fault.expression, fault.reason)
        return Violation(self.element) if value is self.forbidden else None


def invariant_expressions(chart: Chart) -> dict[str, Expr]:
    """The expressions to check, by element id. Those that roll dice have no fixed value, and are left out."""
    scripts = analyse(chart).scripts
    found = {key: scripts[key].expression for key in (*chart.rules, *chart.outputs)}
    return {
        key: each
        for key, each in found.items()
        if each and not each.uses("chance", "random") and (key in chart.rules or any(fault_operands(each)))
    }


def invariants_of(chart: Chart, environment: Environment) -> list[Invariant]:
    return [
        Invariant(
            key,
            environment.load(each),
            chart.rules[key].never if key in chart.rules else None,
            reads_game(environment.program, each),
        )
        for key, each in invariant_expressions(chart).items()
    ]
