"""States, arrows and lines that a search never met."""

from collections.abc import Iterator

from model.chart import HISTORY_KINDS
from model.chart.titles import one_line
from model.checks.finding import Finding
from model.checks.guards import never_true, shadowed
from model.checks.intended import is_intended
from model.checks.internal import awaited, from_game_fixes, never_raised
from model.checks.reach import never_done
from model.checks.survey import Survey
from model.checks.wording import mention, subject
from model.explorer.search import Search

_CAUSES = ("unreachable", "never-taken", "never-true", "shadowed", "never-done", "never-raised")


def absences(search: Search, survey: Survey) -> Iterator[Finding]:
    """Only a complete search shows that something is impossible, and a fault hides what lies behind it."""
    if search.cut_off or search.has_faults:
        return
    sure = not search.guessed
    if sure:
        yield from _arrows(search, survey)
        yield from _states(search, survey)
    yield from _lines(search, survey, sure)


def _arrows(search: Search, survey: Survey) -> Iterator[Finding]:
    """Leaves out those that another check explains, and those that a decision or a history has to have."""
    explained = {
        each.element for check in (never_true, shadowed, never_done, never_raised) for each in check(survey)
    }
    for key, arrow in search.program.transitions.items():
        required = arrow.kind == "default" or (
            search.program.states[arrow.source].kind == "decision" and not arrow.guard
        )
        if arrow.source in search.first and not (key in search.first or key in explained or required):
            why = f"with {arrow.guard.text} true" if arrow.guard else "before something else happens"
            message = (
                f"{subject(search.chart, key)} is never taken: no playthrough comes to it {why}. "
                "Check what leads up to it, or delete it."
            )
            events = awaited(survey, [search.chart.transitions[key]])
            yield Finding("never-taken", key, message, fixes=from_game_fixes(survey, events))


def _states(search: Search, survey: Survey) -> Iterator[Finding]:
    for key, state in search.chart.states.items():
        hidden = key in survey.flow.reached and key not in search.first and state.kind not in HISTORY_KINDS
        if hidden and (state.parent is None or state.parent in search.first):
            message = (
                f"{subject(search.chart, key)} can never be reached: no playthrough takes an arrow to it. "
                "Check the guards on the way, or delete it."
            )
            yield Finding("unreachable", key, message)


def _lines(search: Search, survey: Survey, sure: bool) -> Iterator[Finding]:
    """A line is excused if the designer means its arrow, or a state around it, to be out of reach."""
    chart = search.chart
    for key, phrase in search.program.phrases.items():
        if phrase.is_choice or key in search.first:
            continue
        arrow = chart.transitions.get(phrase.owner)
        holders = (phrase.owner, *survey.flow.lineage(arrow.source if arrow else phrase.owner))
        if any(is_intended(chart, holder, code) for holder in holders for code in _CAUSES):
            continue
        gist = one_line(phrase.words, 50)
        line = f'The line "{gist}" {"on" if arrow else "in"} {mention(chart, phrase.owner)}'
        if sure:
            message = f"{line} can never be said. Check the conditions on the way, or delete it."
            yield Finding("never-said", phrase.owner, message)
        else:
            message = f"{line} was not heard, though the search could not try everything. Try it yourself."
            yield Finding("not-heard", phrase.owner, message, "info")
