"""Reads a whole chart once, and finds everything that stops it from running."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from model.chart import Chart
from model.chart.titles import describe
from model.compiler.declarations import check_declarations
from model.compiler.diagnostics import ChartDiagnostic
from model.compiler.enums import allow_covered_decisions
from model.compiler.structure import check_structure
from model.compiler.tuning import check_tuning
from model.script.scope import Names
from model.script.typecheck.elements import ElementScripts, check_element
from model.wording import SLOT_TITLES


@dataclass(frozen=True)
class Analysis:
    chart: Chart
    names: Names
    scripts: dict[str, ElementScripts]
    """By id, for every state, transition, output and rule."""
    problems: list[ChartDiagnostic]


_recent: deque[Analysis] = deque(maxlen=2)


def analyse(chart: Chart) -> Analysis:
    """Takes any chart, however broken. The checks and the compiler share the result."""
    for analysis in tuple(_recent):
        if analysis.chart is chart:
            return analysis
    names = Names(chart)
    tables = (chart.states, chart.transitions, chart.outputs, chart.rules)
    scripts = {key: check_element(element, names) for table in tables for key, element in table.items()}
    problems = [
        *check_declarations(chart),
        *check_tuning(chart),
        *allow_covered_decisions(check_structure(chart), scripts, names),
        *_unresolved(chart),
    ]
    for table in tables:
        for key, element in table.items():
            for field, checked in scripts[key].results.items():
                for diagnostic in checked.diagnostics:
                    message = f"{describe(chart, element)}, {SLOT_TITLES.get(field, field)}, {diagnostic}"
                    problems.append(ChartDiagnostic("script", key, message))
    _recent.appendleft(analysis := Analysis(chart, names, scripts, problems))
    return analysis


def _unresolved(chart: Chart) -> Iterator[ChartDiagnostic]:
    owners = [
        ("", chart.leftovers),
        *((each.id, each.leftovers) for each in chart.elements() if each.leftovers),
    ]
    for owner, leftovers in owners:
        for each in leftovers:
            line = f" (line {each.line})" if each.line else ""
            source = f" {' '.join(each.source.split())[:200]}" if each.source else ""
            yield ChartDiagnostic("leftover", owner, f"{each.reason}{line}{source}")
    for conflict in chart.conflicts.values():
        subject = describe(chart, chart.find(conflict.element))
        message = f"{subject} has two versions from a merge. Settle it in the Conflicts panel."
        yield ChartDiagnostic("conflict", conflict.element, message)
    for state in chart.states.values():
        if state.link and not state.leftovers:
            yield ChartDiagnostic(
                "link", state.id, f"{state.name} stands for {state.link}, which has not been found."
            )
