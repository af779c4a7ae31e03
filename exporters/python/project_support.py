"""What the charts of a project call as they are imported."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.facade.character import Character, revive

if TYPE_CHECKING:
    from collections.abc import Callable

    from model.engine.core.tables import Tables

VERSION = ""
PROJECTS: dict[str, tuple[list[str], dict[str, str]]] = {}  # by the key of a chart


def require_runtime(version: str, module: str) -> None:
    """Every version of the runtime must have this function."""
    if version != VERSION:
        raise ImportError(
            "%s and %s were exported by different versions of Cuechart. Export every chart in that folder "
            "again." % (module, __name__)
        )


def add_project(keys: list[str], events: list[str], former_names: dict[str, str]) -> None:
    for key in keys:
        PROJECTS[key] = (events, former_names)


def add_project_events(tables: Tables) -> None:
    """The chart's own names take precedence. If its project is not listed, no event counts as unknown."""
    events, former_names = PROJECTS.get(tables.key, (["*"], {}))
    for name in events:
        if name not in tables.former_names:
            tables.known_events[name] = True
    for name in former_names:
        if name not in tables.known_events:
            tables.former_names.setdefault(name, former_names[name])


def pickle_by_own_module(chart_class: type[Character]) -> Callable[[type[Character], Any], Character]:
    """Gives the chart's module a `revive` for pickles to name, so they do not depend on this file's place."""

    def own_revive(kind: type[Character], snapshot: Any) -> Character:
        return revive(kind, snapshot)

    def reduce(self: Character) -> tuple[Any, ...]:
        return (own_revive,) + Character.__reduce__(self)[1:]

    own_revive.__module__ = chart_class.__module__
    own_revive.__name__ = own_revive.__qualname__ = revive.__name__
    chart_class.__reduce__ = reduce  # type: ignore[method-assign]
    return own_revive
