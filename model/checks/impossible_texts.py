"""Finds a text variable that is compared with a text which nothing gives it."""

from collections.abc import Iterator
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
from model.storage.cache.results import KeptQuery
from model.storage.cache.tracing import Query
from model.storage.disk import real_path
from model.storage.library import Library
from model.wording import listed

_Texts = list[str | None]
"""None stands for any text."""


def impossible_texts(context: CheckContext) -> Iterator[Finding]:
    """The game may give a game variable any text, so there only what looks like a slip is reported."""
    variables = context.chart.variables
    if context.analysis.problems or all(each.type != "text" for each in variables.values()):
        return
    assigned = texts_assigned(context.analysis.scripts.values())
    path, library = context.chart_context.real_path, context.library
    for key, comparison in _comparisons(context.analysis):
        variable, text = variables[comparison.variable], str(comparison.text.value)
        start, given = str(variable.default or ""), assigned.get(variable.id, [])
        if text == start or text in given or None in given or (variable.parameter and not variable.state):
            continue
        if variable.game and path:
            if _may_be_given_elsewhere(library, path, variable.name, text):
                continue
            given = given + _given_elsewhere(library, path, variable.name)
        if not given:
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


@Query
def _may_be_given_elsewhere(library: Library, path: Path, name: str, text: str) -> bool:
    """Few edits change this answer, and most texts are found in the first few charts."""
    return any(each in (text, None) for each in _given_by_neighbours(library, path, name))


@Query
def _given_elsewhere(library: Library, path: Path, name: str) -> _Texts:
    return list(dict.fromkeys(_given_by_neighbours(library, path, name)))


def _given_by_neighbours(library: Library, path: Path, name: str) -> Iterator[str | None]:
    """By the other charts of the project, or else of the folder."""
    for other in neighbours_of(path):
        if real_path(other) != path:
            given = _given_at(library, other)
            yield from (None,) if given is None else given.get(name, ())


@KeptQuery
def _given_at(library: Library, path: Path) -> dict[str, _Texts] | None:
    """By game variable. None for a chart that cannot be read in full, which may give anything."""
    try:
        own = library.chart(path)
    except InputError:
        return None
    chart = resolve(own, load_context(own, path, library))
    if any(each.leftovers for each in chart.states.values()):
        return None
    names = Names(chart)
    shared = [each for (state, _), each in names.variables.items() if each.game and state is None]
    scripts = {
        each.id: check_element(each, names) for each in elements_holding(chart, *(x.name for x in shared))
    }
    broken = {key for key, each in scripts.items() if any(x.diagnostics for x in each.results.values())}
    assigned, given = texts_assigned(scripts.values()), dict[str, _Texts]()
    for variable in shared:
        texts = [*assigned.get(variable.id, ()), *([str(variable.default)] if variable.default else [])]
        is_unsure = broken and any(each.id in broken for each in elements_holding(chart, variable.name))
        given[variable.name] = [None] if is_unsure else list(dict.fromkeys(texts))
    return given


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
