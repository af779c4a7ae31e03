"""Reads a chart's context from disk: its project file, and the charts that it links."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from model.chart import Chart, Leftover
from model.errors import InputError
from model.project.context import NO_CONTEXT, ChartContext
from model.project.link_paths import link_target
from model.project.project_cast import ProjectCast
from model.project.project_file import PROJECT_FILE, load_project, project_root
from model.project.sharing import NO_SHARED
from model.storage.cache.results import KeptQuery
from model.storage.cache.tracing import or_error
from model.storage.disk import real_path
from model.storage.library import SAVED, Library


def load_context(
    chart: Chart, path: Path | None, library: Library = SAVED, earlier: Chart | None = None
) -> ChartContext:
    """Never raises: what cannot be read is recorded, for the linker to report.

    With `earlier`, the context also serves that other version of the chart.
    """
    if path is None:
        return NO_CONTEXT
    real = real_path(path)
    shared, project_error = _read_project(real, library)
    targets: dict[tuple[Path, str], Path | InputError] = {}
    linked: dict[Path, Chart | InputError] = {}
    pending = [(each, real) for each in (chart, earlier) if each]
    while pending:
        linking, source = pending.pop()
        for link in dict.fromkeys(state.link for state in linking.states.values() if state.link):
            target = targets[source, link] = or_error(partial(link_target, link, source))
            if isinstance(target, Path) and target not in linked:
                inner = linked[target] = or_error(partial(library.chart, target))
                if isinstance(inner, Chart):
                    pending.append((inner, target))
    return ChartContext(path, real, shared, project_error, targets, linked)


def load_shared(path: Path | None) -> Chart:
    """Only the declarations of the project, for work that does not look inside links."""
    return _read_project(path, SAVED)[0] if path else NO_SHARED


@KeptQuery
def links_of(library: Library, path: Path) -> set[Path]:
    """The real paths of the charts that it links, however indirectly. Empty if it cannot be read."""
    return links_among([path], library).get(path, set())


def links_among(paths: Iterable[Path], library: Library) -> dict[Path, set[Path]]:
    """For each chart that can be read, the real paths of those that it links."""
    found = {}
    for path in paths:
        with suppress(InputError):
            found[path] = set(load_context(library.chart(path), path, library).linked)
    return found


def _read_project(path: Path, library: Library) -> tuple[Chart, Leftover | None]:
    root, shared = project_root(path), NO_SHARED
    try:
        if root:
            shared = load_project(root).shared.but(cast=ProjectCast(root, library, load_context, path))
        if shared.conflicts:
            raise InputError("It has merge conflicts. Settle them in Project > Project Settings")
    except InputError as error:
        return shared, Leftover(reason=f"The project file cannot be used. {error}.", source=PROJECT_FILE)
    return shared, None
