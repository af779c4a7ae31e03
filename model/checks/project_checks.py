"""Checks all the charts of a project, and what only shows when they are seen together."""

from collections.abc import Callable
from pathlib import Path

from model.chart import Chart
from model.checks.checking import check_chart
from model.checks.finding import Finding
from model.errors import InputError
from model.project.keys import paths_by_key
from model.project.library import CURRENT
from model.project.links import grounds_of
from model.project.listeners import listened_in_project
from model.script.references import elements_holding

Known = dict[Path, tuple[object, list[Finding]]]
"""Earlier findings, each with all that it was worked out from."""


def check_project(
    root: Path, paths: list[Path], known: Known, cancelled: Callable[[], bool] = lambda: False
) -> dict[Path, list[Finding]]:
    """Errors and warnings, by chart. Brings `known` up to date."""
    found, listened = {}, listened_in_project(root)
    for path in paths:
        if cancelled():
            return {}
        try:
            chart = CURRENT.chart(path)
        except InputError as refusal:
            message = str(refusal.about(path.name))
            found[path] = [Finding("unreadable", "", message, "error")]
            continue
        grounds = id(chart), chart, grounds_of(chart, path, CURRENT), _may_broadcast(chart) and listened
        if path not in known or known[path][0] != grounds:
            known[path] = grounds, [each for each in check_chart(chart, path) if each.severity != "info"]
        found[path] = known[path][1]
    for key, twins in paths_by_key(paths, CURRENT).items():
        for path in twins if len(twins) > 1 else ():
            other = next(each for each in twins if each != path).relative_to(root)
            message = (
                f"{other} is also exported as {key}. Open the copy to give it a key of its own, or delete it."
            )
            found[path] = [Finding("same-key", "", message, "error"), *found[path]]
    return found


def _may_broadcast(chart: Chart) -> bool:
    return any(each.link for each in chart.states.values()) or any(elements_holding(chart, "broadcast"))
