"""Checks every chart of a project, and finds charts that share a key."""

from collections.abc import Callable
from pathlib import Path

from model.chart import Chart
from model.checks.chart_checks import check_chart
from model.checks.finding import Finding
from model.errors import InputError
from model.project.keys import paths_by_key
from model.project.library import CURRENT
from model.project.links import grounds_of
from model.project.listeners import listened_in_project
from model.script.references import elements_holding

FindingCache = dict[Path, tuple[object, list[Finding]]]
"""Each chart's last findings, with the inputs that they were computed from."""


def check_project(
    root: Path, paths: list[Path], cache: FindingCache, cancelled: Callable[[], bool] = lambda: False
) -> dict[Path, list[Finding]]:
    """Returns the errors and warnings of each chart, and updates the cache."""
    found, listened = {}, listened_in_project(root)
    for path in paths:
        if cancelled():
            return {}
        try:
            chart = CURRENT.chart(path)
        except InputError as error:
            message = str(error.about(path.name))
            found[path] = [Finding("unreadable", "", message, "error")]
            continue
        dependencies = id(chart), chart, grounds_of(chart, path, CURRENT), _may_broadcast(chart) and listened
        if path not in cache or cache[path][0] != dependencies:
            cache[path] = dependencies, [each for each in check_chart(chart, path) if each.severity != "info"]
        found[path] = cache[path][1]
    for key, duplicates in paths_by_key(paths, CURRENT).items():
        for path in duplicates if len(duplicates) > 1 else ():
            other = next(each for each in duplicates if each != path).relative_to(root)
            message = (
                f"{other} is also exported as {key}. Open the copy to give it a key of its own, or delete it."
            )
            found[path] = [Finding("same-key", "", message, "error"), *found[path]]
    return found


def _may_broadcast(chart: Chart) -> bool:
    return any(each.link for each in chart.states.values()) or any(elements_holding(chart, "broadcast"))
