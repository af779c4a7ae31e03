"""Finds unused declarations, and variables that are never assigned."""

from collections.abc import Iterator

from model.chart import Chart, Named, Variable
from model.checks.context import CheckContext
from model.checks.finding import Finding, Fix
from model.checks.reachability import delete_fix
from model.checks.wording import subject
from model.edits.enums import typed_by
from model.edits.tuning import mark_setting
from model.script.nodes import Expr, If
from model.script.syntax.triggers import hears, parse_trigger


def _all_uses_known(context: CheckContext) -> bool:
    """Whether all uses are known. A broken script or link may hide one."""
    return not any(each.code in ("script", "link", "leftover") for each in context.analysis.problems)


def _used(context: CheckContext) -> set[str | None]:
    results = (checked for each in context.analysis.scripts.values() for checked in each.results.values())
    return {use.id for checked in results for use in checked.uses}


def unused(context: CheckContext) -> Iterator[Finding]:
    """Reports only the chart's own declarations, since another chart may use the project's."""
    if not _all_uses_known(context):
        return
    own, used = context.own, _used(context)
    triggers = {transition.trigger for transition in context.chart.transitions.values()}
    listened = {name for each in triggers for name in parse_trigger(each).events}
    declared: dict[str, Named] = {
        **own.variables,
        **own.queries,
        **own.commands,
        **own.speakers,
        **own.events,
    }
    declared |= {key: each for key, each in own.enums.items() if not typed_by(context.chart, each)}
    unused_declarations = [
        each
        for key, each in declared.items()
        if key not in used and not (key in own.events and any(hears(name, each.name) for name in listened))
    ]
    for each in unused_declarations:
        message = f"{subject(own, each.id)} is never used. Use it, or delete it."
        yield Finding("unused", each.id, message, fixes=(delete_fix(each.id, "Delete It"),))


def never_set(context: CheckContext) -> Iterator[Finding]:
    """Skips named constants: variables with a non-zero default that no condition tests on their own."""
    if not _all_uses_known(context):
        return
    variables = [each for each in context.own.variables.values() if not each.setting]
    unset = [each for each in variables if not (each.game or each.parameter or each.id in context.assigned)]
    if not unset:
        return
    read = _used(context)
    tested = {key for test in _tests(context) for key in _tested_alone(test)}
    for each in unset:
        if each.id in read and (each.id in tested or not each.default):
            others = "" if each.state else ", or make it a game variable or a setting"
            message = (
                f"{subject(context.own, each.id)} is read but never set, so it always has its starting "
                f"value. Set it in an action{others}."
            )
            fixes = () if each.state else (_game_variable_fix(each), _setting_fix(each))
            yield Finding("never-set", each.id, message, fixes=fixes)


def _tests(context: CheckContext) -> Iterator[Expr]:
    yield from (each.guard for each in context.analysis.scripts.values() if each.guard)
    yield from (choice.guard for _, choice in context.scene_choices if choice.guard)
    for _, statement in context.statements:
        if isinstance(statement, If):
            yield from (test for test, _ in statement.branches)


def _tested_alone(test: Expr) -> Iterator[str]:
    if test.op in ("and", "or", "not"):
        yield from (key for each in test.args for key in _tested_alone(each))
    elif test.op in ("var", "compare", "in"):
        varying = [each for each in test.args or (test,) if each.op != "const"]
        if len(varying) == 1 and varying[0].op == "var":
            yield varying[0].value


def _game_variable_fix(variable: Variable) -> Fix:
    def apply(chart: Chart) -> Chart:
        return chart.put(chart.variables[variable.id].but(game=True))

    return Fix("Make It a Game Variable", apply)


def _setting_fix(variable: Variable) -> Fix:
    return Fix("Make It a Setting", lambda chart: mark_setting(chart, chart.variables[variable.id], True))
