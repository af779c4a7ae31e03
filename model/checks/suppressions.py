"""Suppressions: findings that the designer has marked as intended. The mark is stored on the element."""

from dataclasses import replace

from model.chart import Chart
from model.checks.finding import Finding
from model.project.linker import own_id


def is_intended(chart: Chart, key: str, code: str) -> bool:
    return code in (chart.find(key) or chart).intended


def apply_suppression(finding: Finding, chart: Chart, resolved: Chart) -> Finding:
    """Downgrades a suppressed warning. In a linked chart, the mark may be on the element or on the link."""
    marked = is_intended(resolved, finding.element, finding.code) or is_intended(
        chart, own_id(chart, finding.element), finding.code
    )
    return (
        replace(finding, severity="info", intended=True)
        if marked and finding.severity == "warning"
        else finding
    )


def set_intended(chart: Chart, finding: Finding, intended: bool) -> Chart:
    element = chart.find(own_id(chart, finding.element))
    codes = set((element or chart).intended)
    if intended:
        codes.add(finding.code)
    else:
        codes.discard(finding.code)
    marks = tuple(sorted(codes))
    return chart.put(element.but(intended=marks)) if element else chart.but(intended=marks)
