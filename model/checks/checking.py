"""Runs every check that needs no playing."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from threading import Event

from model.chart import Chart
from model.checks import (
    broadcasts,
    choices,
    declarations,
    guards,
    histories,
    internal,
    loops,
    missed_events,
    reach,
    regions,
    unquoted_choices,
)
from model.checks.finding import SEVERITIES, Finding
from model.checks.intended import excused
from model.checks.survey import Survey
from model.dialogue.translation.findings import translation_problems
from model.project.resolve import resolve

CHECKS: tuple[Callable[[Survey], Iterable[Finding]], ...] = (
    loops.endless_loops,
    internal.never_raised,
    reach.unreachable,
    reach.dead_ends,
    reach.traps,
    reach.never_done,
    guards.never_true,
    guards.shadowed,
    guards.guard_gaps,
    missed_events.missed_events,
    histories.history_from_inside,
    broadcasts.unheard_broadcasts,
    choices.no_choice,
    unquoted_choices.unquoted_choices,
    regions.event_fights,
    regions.variable_fights,
    declarations.never_set,
    declarations.unused,
)


def check_chart(
    chart: Chart, path: Path | None = None, also: Iterable[Finding] = (), cancelled: Event | None = None
) -> list[Finding]:
    """Takes any chart, however broken, as it is in its file. Errors come first.

    `also` are findings from elsewhere, such as the explorer's, to be marked and sorted with the rest.
    """
    survey = Survey(resolve(chart, path), chart, path)
    findings = [Finding(each.code, each.element, each.message, "error") for each in survey.analysis.problems]
    for check in CHECKS:
        if cancelled and cancelled.is_set():
            return []
        findings += check(survey)
    findings += (Finding(*each) for each in translation_problems(chart, path))
    # What is in another file is not fixed from here.
    kept = (each if chart.find(each.element) else replace(each, fixes=()) for each in _joined(findings, also))
    marked = (excused(each, chart, survey.chart) for each in kept)
    return sorted(marked, key=lambda each: SEVERITIES.index(each.severity))


def _joined(findings: list[Finding], others: Iterable[Finding]) -> list[Finding]:
    """The others come first, as they were asked for. A loop found both ways is listed once."""
    known = {each.element: each for each in findings if each.code == "endless-loop"}
    more = [
        replace(known.pop(each.element), playthrough=each.playthrough)
        if each.code == "endless-loop" and each.element in known
        else each
        for each in others
    ]
    return [*more, *(each for each in findings if each.code != "endless-loop" or each.element in known)]
