"""Evaluates expressions typed into the debugger: watches, breakpoint conditions and rules."""

from typing import Any

from model.chart import Chart, Value
from model.engine.errors import Fault
from model.errors import InputError
from model.script.diagnostics import CheckResult
from model.script.nodes import Type
from model.script.references import find_named
from model.script.rewriting import format_name, rewrite_spans
from model.script.typecheck.expressions import check_expression
from model.simulation.playable import PlayableChart
from model.simulation.runner import ChartRunner


def evaluate(
    runner: ChartRunner,
    text: str,
    where: str = "",
    wanted: Type = "unknown",
    fields: dict[str, Any] | None = None,
) -> Value:
    """Evaluates text in the scope of the element `where`. Raises `InputError` if that fails."""
    code = runner.playable.expression(text, where, wanted)
    try:
        value: Value = runner.preview(code, fields)
    except Fault as fault:
        raise InputError(f"{fault.expression}: {fault.reason}") from fault
    except KeyError as error:
        raise InputError("It reads something that exists only while its state is active.") from error
    return value


def evaluate_watch(runner: ChartRunner, text: str) -> Value:
    """Evaluates a watch in the chart's scope, or else in the scope of an active state."""
    errors = []
    for where in ("", *runner.run_state.states):
        try:
            return evaluate(runner, text, where)
        except InputError as error:
            errors.append(error)
    owned = [each for each in runner.playable.chart.variables.values() if each.name == text.strip()]
    raise InputError(f"{text.strip()} exists only while its state is active.") if owned else errors[0]


def broken_rules(runner: ChartRunner) -> list[str]:
    """The ids of the rules that do not hold now."""
    broken = []
    for rule in runner.playable.chart.rules.values():
        try:
            if evaluate(runner, rule.expression, rule.id) == rule.never:
                broken.append(rule.id)
        except InputError:
            continue
    return broken


def rename_in_expression(text: str, where: str, old: PlayableChart, new: Chart) -> str:
    """Rewrites an expression to use the names of the new chart."""
    owners = (each.id for each in old.chart.variables.values() if each.state and each.name in text)
    checked = CheckResult()
    check_expression(text, old.scope(where or next(owners, "")), checked)
    texts = {}
    for use in checked.uses:
        found = find_named(new, use.id or "")
        if found:
            name = new.tree.short_path(found.id) if use.kind == "state" else found.name
            if name != use.name:
                texts[use.span] = format_name(use.kind, name, "guard")
    return rewrite_spans(text, texts)
