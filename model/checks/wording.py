"""Formats element names and totals for the messages of findings."""

from collections.abc import Iterable

from model.chart import Chart
from model.chart.titles import describe, one_line
from model.checks.finding import SEVERITIES, Finding
from model.wording import counted, listed


def subject(chart: Chart, key: str) -> str:
    """An element's name, to start a sentence."""
    return one_line(describe(chart, chart.find(key)))


def mention(chart: Chart, key: str) -> str:
    """An element's name, within a sentence."""
    words = subject(chart, key)
    return words if key in chart.states else words[0].lower() + words[1:]


def scene_finding(chart: Chart, code: str, scene: str, line: str, message: str) -> Finding:
    """A finding about one line of a scene. The message follows the line's number and text."""
    numbered = enumerate(chart.states[scene].scene, 1)
    places = (f", line {n} ({one_line(each.text.strip(), 50)})" for n, each in numbered if each.id == line)
    place = next(places, "") if line else ""
    return Finding(code, scene, f"{subject(chart, scene)}{place}: {message}", line=line)


def severity_summary(findings: Iterable[Finding], incomplete: bool = False) -> str:
    """Counts findings, as in "1 error and 2 warnings". An `incomplete` search never gives "no problems"."""
    severities = [each.severity for each in findings]
    nouns = zip(SEVERITIES, ("error", "warning", "note"), strict=True)
    parts = [counted(number, noun) for severity, noun in nouns if (number := severities.count(severity))]
    if incomplete:
        return f"{listed(parts)} so far" if parts else "none found so far"
    return listed(parts) or "no problems"
