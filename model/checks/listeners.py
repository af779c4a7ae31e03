"""The event names that the charts of a project listen for."""

from pathlib import Path

from model.chart import Chart
from model.engine.inspection import names_that_hear
from model.errors import InputError
from model.project.project_file import project_root
from model.script.syntax.triggers import parse_trigger
from model.storage.cache.results import KeptQuery
from model.storage.cache.tracing import Query
from model.storage.chart_file import find_charts
from model.storage.disk import real_path
from model.storage.library import Library


def listened_in(chart: Chart) -> set[str]:
    triggers = {each.trigger for each in chart.transitions.values()}
    return {name.removesuffix(".*") for each in triggers for name in parse_trigger(each).events}


@KeptQuery
def _listened_at(library: Library, path: Path) -> set[str]:
    return listened_in(library.chart(path))


@Query
def listened_in_project(path: Path, library: Library) -> set[str] | None:
    """By all the charts but the one at `path`, which may be a folder.

    None outside a project, or if a chart cannot be read.
    """
    if (root := project_root(path)) is None:
        return None
    own = real_path(path)
    try:
        return set[str]().union(*(_listened_at(library, each) for each in find_charts(root) if each != own))
    except InputError:
        return None


@Query
def may_be_heard(path: Path, library: Library, event: str) -> bool:
    """Whether another chart hears it, or that cannot be told. Few edits change this answer."""
    if (root := project_root(path)) is None:
        return True
    own, names = real_path(path), names_that_hear(event)
    try:
        return any(
            each != own and not _listened_at(library, each).isdisjoint(names) for each in find_charts(root)
        )
    except InputError:
        return True
