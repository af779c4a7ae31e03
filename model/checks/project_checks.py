"""Checks every chart of a project, and finds charts that share a key."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from model.chart import Chart
from model.checks.chart_checks import check_chart
from model.checks.duplicate_keys import paths_by_key
from model.checks.finding import Finding
from model.checks.listeners import listened_in_project
from model.errors import InputError
from model.project.context import ChartContext
from model.project.loader import load_context
from model.script.references import elements_holding
from model.storage.library import SAVED, Library


class CheckedChart(NamedTuple):
    """A chart's findings, with the inputs that they were computed from."""

    chart: Chart
    context: ChartContext
    listened: set[str] | None
    neighbours: list[Chart]
    findings: list[Finding]


FindingCache = dict[Path, CheckedChart]


def check_project(
    root: Path,
    paths: list[Path],
    cache: FindingCache,
    cancelled: Callable[[], bool] = lambda: False,
    library: Library = SAVED,
) -> dict[Path, list[Finding]]:
    """Returns the errors and warnings of each chart, and updates the cache."""
    found, listened = {}, listened_in_project(root, library)
    readable = []
    for path in paths:
        with suppress(InputError):
            readable.append(library.chart(path))
    for path in paths:
        if cancelled():
            return {}
        try:
            chart = library.chart(path)
        except InputError as error:
            message = str(error.about(path.name))
            found[path] = [Finding("unreadable", "", message, "error")]
            continue
        context = load_context(chart, path, library)
        heard = listened if _may_broadcast(chart) else None
        last = cache.get(path)
        neighbours = readable if _may_share_texts(chart, context) else []
        is_current = last and last.chart is chart and last.context.is_same(context) and last.listened == heard
        if not (last and is_current and list(map(id, last.neighbours)) == list(map(id, neighbours))):
            findings = [
                each for each in check_chart(chart, context, library=library) if each.severity != "info"
            ]
            cache[path] = CheckedChart(chart, context, heard, neighbours, findings)
        found[path] = cache[path].findings
    for path, finding in duplicate_key_findings(root, paths, library).items():
        found[path] = [finding, *found[path]]
    return found


def _may_share_texts(chart: Chart, context: ChartContext) -> bool:
    """Whether its findings may depend on the texts that other charts give to a game variable."""
    charts = [chart, context.shared, *(each for each in context.linked.values() if isinstance(each, Chart))]
    return any(x.game and x.type == "text" for each in charts for x in each.variables.values())


def _may_broadcast(chart: Chart) -> bool:
    return any(each.link for each in chart.states.values()) or any(elements_holding(chart, "broadcast"))


def duplicate_key_findings(root: Path, paths: Iterable[Path], library: Library) -> dict[Path, Finding]:
    """An error for each of a project's charts whose key another has. `paths` are inside `root`."""
    findings = {}
    for key, duplicates in paths_by_key(paths, library).items():
        for path in duplicates if len(duplicates) > 1 else ():
            other = next(each for each in duplicates if each != path).relative_to(root)
            message = (
                f"{other} is also exported as {key}. Open the copy to give it a key of its own, or delete it."
            )
            findings[path] = Finding("same-key", "", message, "error")
    return findings
