"""The event names that the charts of a project listen for."""

import os
from pathlib import Path

from model.chart import Chart
from model.errors import InputError
from model.project.project_file import project_root
from model.script.syntax.triggers import parse_trigger
from model.storage.chart_file import find_charts
from model.storage.library import Library


def listened_in(chart: Chart) -> set[str]:
    triggers = {each.trigger for each in chart.transitions.values()}
    return {name.removesuffix(".*") for each in triggers for name in parse_trigger(each).events}


def listened_in_project(path: Path, library: Library) -> set[str] | None:
    """By all the charts but the one at `path`, which may be a folder.

    None outside a project, or if a chart cannot be read.
    """
    if (root := project_root(path)) is None:
        return None
    own = Path(os.path.realpath(path))
    try:
        return {
            name for each in find_charts(root) if each != own for name in listened_in(library.chart(each))
        }
    except InputError:
        return None
