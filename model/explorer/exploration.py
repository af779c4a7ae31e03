"""Explores a chart, and gives its findings and verdicts."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from model.chart import Chart
from model.checks.finding import Finding
from model.checks.suppressions import is_intended
from model.explorer.completeness import Completeness, completeness_of, summary_of
from model.explorer.counterexamples import lock_findings, violation_findings
from model.explorer.explorer import Explorer
from model.explorer.search import Budget
from model.explorer.unreached import UnreachedFindings
from model.explorer.verdicts import Verdicts, verdicts_of
from model.project.context import NO_CONTEXT, ChartContext
from model.storage.library import SAVED, Library

_REPORT_SECONDS = 0.5


@dataclass(frozen=True)
class Exploration:
    findings: list[Finding]
    """The raw findings. `check_chart` merges them with its own and applies suppressions."""
    completeness: Completeness
    summary: str
    situations: int
    verdicts: Verdicts = field(default_factory=Verdicts)


def explore(
    chart: Chart,
    budget: Budget | None = None,
    carry_on: Callable[[int], bool] | None = None,
    chart_context: ChartContext = NO_CONTEXT,
    library: Library = SAVED,
    on_findings: Callable[[list[Finding]], object] | None = None,
    gives_verdicts: bool = True,
) -> Exploration:
    """Explores a resolved chart, whose file has the `chart_context`. Raises `CannotRun`.

    `on_findings` is given all that is certain so far, whenever that has grown. Without `gives_verdicts`,
    nothing is said of what was reached or is unknown.
    """
    explorer = Explorer(chart, chart_context, library)
    unreached = UnreachedFindings(explorer)
    known, next_report = explorer.progress, 0.0

    def poll(situations: int) -> bool:
        nonlocal known, next_report
        if on_findings and explorer.progress != known and time.monotonic() >= next_report:
            on_findings(_findings(explorer, unreached, has_ended=False, with_unknown=False))
            known, next_report = explorer.progress, time.monotonic() + _REPORT_SECONDS
        return not carry_on or carry_on(situations)

    explorer.run(budget or Budget(), poll)
    verdicts = verdicts_of(explorer) if gives_verdicts else Verdicts()
    counts = f"Verdicts: {verdicts}. " if gives_verdicts else ""
    return Exploration(
        _findings(
            explorer,
            unreached,
            has_ended=True,
            with_unknown=gives_verdicts and explorer.cut_off != "cancelled",
        ),
        completeness_of(explorer),
        counts + summary_of(explorer),
        explorer.situations,
        verdicts,
    )


def explore_reporting(
    chart: Chart,
    chart_context: ChartContext,
    library: Library,
    carry_on: Callable[[int | list[Finding]], bool],
) -> Exploration:
    """For a worker process, whose one line back carries both the count of situations and the findings."""
    return explore(chart, None, carry_on, chart_context, library, on_findings=carry_on)


def _findings(
    explorer: Explorer, unreached: UnreachedFindings, has_ended: bool, with_unknown: bool
) -> list[Finding]:
    space = explorer.space
    shown = [*violation_findings(explorer)]
    # An endless loop also cuts off all that follows it, which would only bury the cause.
    is_blocked = any(each.is_endless for each in space.violations)
    shown += () if is_blocked else lock_findings(explorer, explorer.locks(has_ended))
    missed = () if is_blocked else unreached.found(with_unknown and not space.has_faults)
    found = [
        *(_naming_variant(space.chart, each) for each in shown),
        *(_allowing_for_overrides(explorer, each) for each in missed),
    ]
    unique = {(each.code, each.element, each.message): each for each in reversed(found)}
    return [*reversed(unique.values())]


def _naming_variant(chart: Chart, finding: Finding) -> Finding:
    variant = chart.variants.get(finding.playthrough.start.variant) if finding.playthrough else None
    return (
        replace(finding, message=f"In the variant {variant.name}: {finding.message}") if variant else finding
    )


def _allowing_for_overrides(explorer: Explorer, finding: Finding) -> Finding:
    """What no variant reaches may still be reached with settings that the game gives."""
    if not explorer.space.depends_on_settings or finding.severity == "info":
        return finding
    if is_intended(explorer.space.chart, finding.element, finding.code):
        return finding
    message = f"Unless the game overrides a setting: {finding.message}"
    return Finding("needs-override", finding.element, message, "info", fixes=finding.fixes, line=finding.line)
