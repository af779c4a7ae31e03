"""Converts between the relative path that a link stores and the file that it names."""

import os
from contextlib import suppress
from pathlib import Path

from model.chart import Chart
from model.errors import InputError
from model.project.project_file import project_root
from model.storage.cache.tracing import Query


@Query
def link_target(link: str, path: Path) -> Path:
    """The real path of the file that a link in the chart at `path` names. It must be in the project."""
    real = Path(os.path.realpath(path))
    root = project_root(real)
    if "\0" in link:
        raise InputError("that is not a file name")
    target = Path(os.path.realpath(real.parent / link.replace("\\", "/")))
    if not target.is_relative_to(root or real.parent):
        if root:
            raise InputError("it is outside the project's folder; move it inside")
        raise InputError(
            "it is outside this chart's folder; open a folder with both, and save Project Settings"
        )
    return target


def format_link(target: Path, path: Path) -> str:
    """What a state of the chart at `path` says in order to link `target`."""
    try:
        link = Path(os.path.relpath(target.resolve(), path.resolve().parent)).as_posix()
    except ValueError as error:
        raise InputError("it is on another drive; move it into the project") from error
    link_target(link, path)
    return link


def relinked(chart: Chart, old: Path, new: Path) -> Chart:
    """For a chart that moves: each link goes on naming the same file, if that is still within reach."""
    states = []
    for state in (each for each in chart.states.values() if each.link):
        with suppress(InputError):
            states.append(state.but(link=format_link(link_target(state.link, old), new)))
    return chart.put(*states)
