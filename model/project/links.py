"""Which charts link which."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from model.chart import Chart
from model.project.library import Library
from model.project.resolve import link_target
from model.refusal import Refusal


def spell_link(target: Path, path: Path) -> str:
    """What a state of the chart at `path` says in order to link `target`."""
    try:
        link = Path(os.path.relpath(target.resolve(), path.resolve().parent)).as_posix()
    except ValueError as error:
        raise Refusal("it is on another drive; move it into the project") from error
    link_target(link, path)
    return link


def linked_charts(chart: Chart, path: Path, library: Library) -> dict[Path, Chart | None]:
    """Every chart that this one links, however indirectly. None stands for one that cannot be read."""
    found: dict[Path, Chart | None] = {}
    pending = [(chart, path)]
    while pending:
        chart, path = pending.pop()
        for link in {state.link for state in chart.states.values() if state.link}:
            with suppress(Refusal):
                if (target := link_target(link, path)) not in found:
                    found[target] = None
                    found[target] = inner = library.chart(target)
                    pending.append((inner, target))
    return found


def links_among(paths: Iterable[Path], library: Library) -> dict[Path, set[Path]]:
    """For each chart that can be read, the real paths of those that it links."""
    found = {}
    for path in paths:
        with suppress(Refusal):
            found[path] = set(linked_charts(library.chart(path), path, library))
    return found
