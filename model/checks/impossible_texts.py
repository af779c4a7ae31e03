"""Finds a text variable that is compared with a text which nothing gives it."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from model.chart import Chart, Variable
from model.checks.context import CheckContext
from model.checks.finding import Finding, Fix
from model.checks.wording import subject
from model.compiler.analysis import Analysis
from model.errors import InputError
from model.project.linker import resolve
from model.project.loader import load_context
from model.project.project_file import neighbours_of
from model.script.diagnostics import NameUse, TextSpan
from model.script.references import Mention, check_results_of, elements_holding, lines_in
from model.script.rewriting import rewrite_mentions
from model.script.scope import Names
from model.script.speakers import intended_speaker
from model.script.syntax.quoting import quote_text
from model.script.text_values import TextComparison, text_comparisons, texts_assigned
from model.script.typecheck.elements import check_element
from model.wording import listed

_Texts = list[str | None]
"""None stands for any text."""


def impossible_texts(context: CheckContext) -> Iterator[Finding]:
    """The game may give a game variable any text, so there only what looks like a slip is reported."""
    variables = context.chart.variables
    if context.analysis.problems or all(each.type != "text" for each in variables.values()):
        return
    assigned = texts_assigned(context.analysis.scripts.values())
    elsewhere: dict[str, _Texts] = {}
    for key, comparison in _comparisons(context.analysis):
        variable, text = variables[comparison.variable], str(comparison.text.value)
        start, given = str(variable.default or ""), assigned.get(variable.id, [])
        if text == start or text in given or None in given or (variable.parameter and not variable.state):
            continue
        if variable.game and variable.name not in elsewhere:
            elsewhere[variable.name] = list(_given_elsewhere(context, variable.name))
        given = given + (elsewhere[variable.name] if variable.game else [])
        if not given or text in given or None in given:
            continue
        known = [each for each in dict.fromkeys((*given, start)) if each]
        meant = intended_speaker(text, known)
        if meant or not variable.game:
            message = _message(context.chart, key, variable, text, known, meant)
            fixes = (_correction(key, comparison, meant),) if meant else ()
            yield Finding("impossible-text", key, message, fixes=fixes)


def _comparisons(analysis: Analysis) -> Iterator[tuple[str, TextComparison]]:
    """Each text once for each element and variable."""
    for key, scripts in analysis.scripts.items():
        distinct = {(each.variable, each.text.value): each for each in text_comparisons(scripts)}
        yield from ((key, each) for each in distinct.values())


def _message(
    chart: Chart, key: str, variable: Variable, text: str, known: list[str], meant: str | None
) -> str:
    setter = "no chart" if variable.game else "no script"
    only = f" (only {listed([quote_text(each[:40]) for each in known])})" if known else ""
    remedy = f"Did you mean {quote_text(meant[:40])}? Correct it" if meant else "Correct it"
    return (
        f"{subject(chart, key)} compares {variable.name} with {quote_text(text[:40])}, which {setter} gives "
        f"it{only}. {remedy}, or mark this as intended if the game sets that text."
    )


def _given_elsewhere(context: CheckContext, name: str) -> Iterable[str | None]:
    """By the other charts of the project, or else of the folder. An unreadable one may give anything."""
    path = context.chart_context.real_path
    try:
        for other in neighbours_of(path) if path else ():
            if Path(os.path.realpath(other)) != path:
                chart = context.library.chart(other)
                yield from _given_by(resolve(chart, load_context(chart, other, context.library)), name)
    except InputError:
        yield None


def _given_by(chart: Chart, name: str) -> Iterator[str | None]:
    names = Names(chart)
    variable = names.variables.get((None, name))
    if any(each.leftovers for each in chart.states.values()):
        yield None
    if variable and variable.game:
        scripts = [check_element(each, names) for each in elements_holding(chart, name)]
        if any(result.diagnostics for each in scripts for result in each.results.values()):
            yield None
        yield from texts_assigned(scripts).get(variable.id, ())
        yield from [str(variable.default)] if variable.default else []


def _correction(key: str, found: TextComparison, meant: str) -> Fix:
    wrong = found.comparison.text
    right = wrong.replace(found.text.text, quote_text(meant))

    def apply(chart: Chart) -> Chart:
        element, changes = chart.find(key), []
        assert element
        for slot in check_results_of(element, Names(chart)):
            for number, line in enumerate(lines_in(element, slot)):
                if (start := line.find(wrong)) >= 0:
                    use = NameUse("variable", wrong, None, TextSpan(number, start, start + len(wrong)))
                    changes.append((Mention(element, slot, use), right))
        return rewrite_mentions(chart, changes)

    return Fix(f"Change to {quote_text(meant[:40])}", apply)
