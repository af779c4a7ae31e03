"""Runs every check that needs no playing."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from model.chart import Chart
from model.checks import reach
from model.checks.finding import SEVERITIES, Finding
from model.checks.graph import Flow
from model.checks.intended import excused
from model.compiler.analysis import analyse
from model.project.resolve import resolve


def check_chart(chart: Chart, path: Path | None = None) -> list[Finding]:
    """Takes any chart, however broken, as it is in its file. Errors come first."""
    resolved = resolve(chart, path)
    analysis, flow = analyse(resolved), Flow(resolved)
    findings = [Finding(each.code, each.element, each.message, "error") for each in analysis.problems]
    for check in (reach.unreachable, reach.dead_ends, reach.traps, reach.never_done):
        findings += check(flow)
    return presented(findings, chart, resolved)


def presented(findings: Iterable[Finding], chart: Chart, resolved: Chart) -> list[Finding]:
    """In order of severity, with intended ones as info. What is in another file is not fixed from here."""
    kept = (each if chart.find(each.element) else replace(each, fixes=()) for each in findings)
    marked = (excused(each, chart, resolved) for each in kept)
    return sorted(marked, key=lambda each: SEVERITIES.index(each.severity))
