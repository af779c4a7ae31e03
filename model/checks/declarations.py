"""Declarations that nothing uses, and variables that nothing sets."""

from collections.abc import Iterator

from model.chart import Chart, Named, Variable
from model.checks.finding import Finding, Fix
from model.checks.reach import deleting
from model.checks.survey import Survey
from model.checks.wording import subject
from model.script.nodes import Expr, If
from model.script.syntax.triggers import hears, parse_trigger


def _can_tell(survey: Survey) -> bool:
    """A script that cannot be read, or a link that cannot be followed, may hold the missing use."""
    return not any(each.code in ("script", "link", "leftover") for each in survey.analysis.problems)


def _used(survey: Survey) -> set[str | None]:
    results = (checked for each in survey.analysis.scripts.values() for checked in each.results.values())
    return {use.id for checked in results for use in checked.uses}


def unused(survey: Survey) -> Iterator[Finding]:
    """Only the chart's own declarations: the project's may well serve another chart."""
    if not _can_tell(survey):
        return
    own, used = survey.own, _used(survey)
    triggers = {arrow.trigger for arrow in survey.chart.transitions.values()}
    listened = {name for each in triggers for name in parse_trigger(each).events}
    declared: dict[str, Named] = {
        **own.variables,
        **own.queries,
        **own.commands,
        **own.speakers,
        **own.events,
    }
    idle = [
        each
        for key, each in declared.items()
        if key not in used and not (key in own.events and any(hears(name, each.name) for name in listened))
    ]
    for each in idle:
        message = f"{subject(own, each.id)} is never used. Use it, or delete it."
        yield Finding("unused", each.id, message, fixes=(deleting(each.id, "Delete It"),))


def never_set(survey: Survey) -> Iterator[Finding]:
    """One with its own starting value, which no condition asks about alone, is a named constant."""
    if not _can_tell(survey):
        return
    variables = survey.own.variables.values()
    unset = [each for each in variables if not (each.game or each.parameter or each.id in survey.assigned)]
    if not unset:
        return
    read = _used(survey)
    tested = {key for test in _tests(survey) for key in _asked_alone(test)}
    for each in unset:
        if each.id in read and (each.id in tested or not each.default):
            message = (
                f"{subject(survey.own, each.id)} is read but never set, so it always has its starting value. "
                f"Set it in an action{'' if each.state else ', or make it a game variable'}."
            )
            yield Finding("never-set", each.id, message, fixes=() if each.state else (_giving_to_game(each),))


def _tests(survey: Survey) -> Iterator[Expr]:
    yield from (each.guard for each in survey.analysis.scripts.values() if each.guard)
    for _, statement in survey.statements:
        if isinstance(statement, If):
            yield from (test for test, _ in statement.branches)


def _asked_alone(test: Expr) -> Iterator[str]:
    if test.op in ("and", "or", "not"):
        yield from (key for each in test.args for key in _asked_alone(each))
    elif test.op in ("var", "compare"):
        varying = [each for each in test.args or (test,) if each.op != "const"]
        if len(varying) == 1 and varying[0].op == "var":
            yield varying[0].value


def _giving_to_game(variable: Variable) -> Fix:
    def apply(chart: Chart) -> Chart:
        return chart.put(chart.variables[variable.id].but(game=True))

    return Fix("Make It a Game Variable", apply)
