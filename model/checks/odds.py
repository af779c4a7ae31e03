"""Works out each weighted branch's share of a decision's draws, from the variables' starting values."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from model.chart import Chart, Transition
from model.compiler.declarations import given_default
from model.script.branches import weighted_branches
from model.script.nodes import Expr
from model.script.scope import Names
from model.script.typecheck.elements import check_element

_OPERATORS: dict[str, Callable[..., float]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "//": operator.floordiv,
    "%": operator.mod, "neg": operator.neg, "abs": abs, "min": min, "max": max, "float": float,
}  # fmt: skip


class Share(NamedTuple):
    branch: Transition
    of_a_draw: float
    """From 0 to 1, with every branch in the draw."""
    over_time: float
    """It differs where no branch is drawn twice running."""


class Odds(NamedTuple):
    shares: list[Share]
    variables: list[str]
    """The names of those whose starting values were used."""


def odds_of(chart: Chart, decision: str) -> Odds | None:
    """None if a weight has an error, or cannot be told without running the chart."""
    names, branches = Names(chart), weighted_branches(chart, decision)
    weights, read = list[float](), dict[str, None]()
    for branch in branches:
        scripts = check_element(branch.but(guard="", actions=()), names)
        if not scripts.weight or scripts.result_for("trigger").diagnostics:
            return None
        try:
            weights.append(max(0.0, _starting_value(chart, scripts.weight)))
        except (LookupError, ArithmeticError):
            return None
        read |= {each.text: None for each in scripts.weight.walk() if each.op == "var"}
    # With no repeats the draws are a reversible Markov chain, whose stationary shares have this form.
    total = sum(weights)
    lasting = [each * (total - each) for each in weights] if chart.states[decision].no_repeat else weights
    return Odds(list(map(Share, branches, _fractions(weights), _fractions(lasting))), list(read))


def _fractions(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [each / total if total else 0.0 for each in weights]


def _starting_value(chart: Chart, node: Expr) -> float:
    if node.op == "const":
        return node.number
    if node.op == "var":
        variable = chart.variables[node.value]
        value = float(given_default(variable))
        value = value if variable.minimum is None else max(value, variable.minimum)
        return value if variable.maximum is None else min(value, variable.maximum)
    return _OPERATORS[node.op](*(_starting_value(chart, each) for each in node.args))
