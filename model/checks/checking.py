"""Runs every check that needs no playing."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from model.chart import Chart
from model.checks import choices, declarations, guards, loops, missed_events, reach, regions
from model.checks.finding import SEVERITIES, Finding
from model.checks.intended import excused
from model.checks.survey import Survey
from model.project.resolve import resolve

CHECKS: tuple[Callable[[Survey], Iterable[Finding]], ...] = (
    loops.endless_loops,
    reach.unreachable,
    reach.dead_ends,
    reach.traps,
    reach.never_done,
    guards.never_true,
    guards.shadowed,
    guards.guard_gaps,
    missed_events.missed_events,
    choices.no_choice,
    regions.event_fights,
    regions.variable_fights,
    declarations.never_set,
    declarations.unused,
)


def check_chart(chart: Chart, path: Path | None = None) -> list[Finding]:
    """Takes any chart, however broken, as it is in its file. Errors come first."""
    survey = Survey(resolve(chart, path), chart)
    findings = [Finding(each.code, each.element, each.message, "error") for each in survey.analysis.problems]
    findings += (finding for check in CHECKS for finding in check(survey))
    return presented(findings, chart, survey.chart)


def presented(findings: Iterable[Finding], chart: Chart, resolved: Chart) -> list[Finding]:
    """In order of severity, with intended ones as info. What is in another file is not fixed from here."""
    kept = (each if chart.find(each.element) else replace(each, fixes=()) for each in findings)
    marked = (excused(each, chart, resolved) for each in kept)
    return sorted(marked, key=lambda each: SEVERITIES.index(each.severity))
