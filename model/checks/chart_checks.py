"""Runs all the static checks on one chart."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from threading import Event

from model.chart import Chart
from model.chart.titles import describe
from model.checks import (
    assets,
    broadcasts,
    choices,
    clocks,
    declarations,
    guards,
    histories,
    impossible_texts,
    internal_events,
    loops,
    missed_events,
    options,
    plurals,
    reachability,
    regions,
    scenes,
    speakers,
    tasks,
    tuning,
    unfinished_lines,
    unquoted_choices,
)
from model.checks.context import CheckContext
from model.checks.finding import SEVERITIES, Finding
from model.checks.suppressions import apply_suppression
from model.dialogue.translation.findings import translation_problems
from model.project.context import NO_CONTEXT, ChartContext
from model.project.linker import resolve
from model.storage.library import SAVED, Library
from model.wording import SLOT_TITLES

CHECKS: tuple[Callable[[CheckContext], Iterable[Finding]], ...] = (
    loops.endless_loops,
    internal_events.never_raised,
    reachability.unreachable,
    reachability.dead_ends,
    reachability.traps,
    reachability.never_done,
    scenes.unreachable_lines,
    scenes.silent_loops,
    scenes.spent_menus,
    unfinished_lines.unfinished_lines,
    tasks.unhandled_failures,
    guards.never_true,
    guards.shadowed,
    guards.guard_gaps,
    options.missed_options,
    plurals.plural_forms,
    impossible_texts.impossible_texts,
    missed_events.missed_events,
    histories.history_from_inside,
    clocks.unwatched_seconds,
    broadcasts.unheard_broadcasts,
    choices.no_choice,
    unquoted_choices.unquoted_choices,
    speakers.mistyped_speakers,
    regions.transition_conflicts,
    regions.assignment_conflicts,
    assets.missing_assets,
    declarations.never_set,
    declarations.unused,
    tuning.variant_values,
)


def check_chart(
    chart: Chart,
    chart_context: ChartContext = NO_CONTEXT,
    also: Iterable[Finding] = (),
    cancelled: Event | None = None,
    library: Library = SAVED,
) -> list[Finding]:
    """Checks an unresolved chart, which may have errors. Returns the findings, errors first.

    `also` holds findings from elsewhere, such as the explorer's, to suppress and sort with the rest.
    `library` gives the project's other charts, which may listen for a broadcast.
    """
    context = CheckContext(resolve(chart, chart_context), chart, chart_context, library)
    findings = list(_errors(context))
    for check in CHECKS:
        if cancelled and cancelled.is_set():
            return []
        findings += check(context)
    findings += (Finding(*each) for each in translation_problems(chart, chart_context))
    # What is in another file is not fixed from here.
    kept = (
        each if chart.find(each.element) else replace(each, fixes=())
        for each in _merge_findings(findings, also)
    )
    marked = (apply_suppression(each, chart, context.chart) for each in kept)
    return sorted(marked, key=lambda each: SEVERITIES.index(each.severity))


def _errors(context: CheckContext) -> Iterator[Finding]:
    numbers = {
        (key, str(diagnostic)): diagnostic.span.line
        for key, scripts in context.analysis.scripts.items()
        if "scene" in scripts.results
        for diagnostic in scripts.results["scene"].diagnostics
    }
    for each in context.analysis.problems:
        place = f"{describe(context.chart, context.chart.find(each.element))}, {SLOT_TITLES['scene']}, "
        number = numbers.get((each.element, each.message.removeprefix(place)))
        yield Finding(each.code, each.element, each.message, "error", line_number=number)


def _merge_findings(findings: list[Finding], others: Iterable[Finding]) -> list[Finding]:
    """Puts `others` before the static findings. An endless loop that is in both is listed once."""
    known = {each.element: each for each in findings if each.code == "endless-loop"}
    more = [
        replace(known.pop(each.element), playthrough=each.playthrough)
        if each.code == "endless-loop" and each.element in known
        else each
        for each in others
    ]
    return [*more, *(each for each in findings if each.code != "endless-loop" or each.element in known)]
