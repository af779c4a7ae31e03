"""One exported chart. Its tables are compiled when they are first needed, not while the game launches."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from model.engine.core.tables import Tables

    renpy: Any

# By a chart's key: the events that its project knows, and the present names of renamed ones.
PROJECT_EVENTS: dict[str, tuple[list[str], dict[str, str]]] = {}


def define_project(keys: list[str], events: list[str], former_names: dict[str, str]) -> None:
    for key in keys:
        PROJECT_EVENTS[key] = (events, former_names)


class EmbeddedSource(object):
    """Python that a script holds as a text, which opens on the first line of the running `python` block."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.filename, self.line = renpy.get_filename_line()

    def run(self, namespace: dict[str, Any]) -> None:
        """The padding makes tracebacks show the script's own line numbers. This module's futures apply."""
        eval(compile("\n" * self.line + self.text, self.filename, "exec"), namespace)


class ExportedChart(object):
    tables_source: EmbeddedSource

    def __init__(self, key: str, store: Any) -> None:
        self.key, self.store = key, store
        self._tables: Tables | None = None

    def define_tables(self, text: str) -> None:
        self.tables_source = EmbeddedSource(text)

    @property
    def tables(self) -> Tables:
        if self._tables is None:
            namespace = dict(globals())
            self.tables_source.run(namespace)
            self._tables = self._with_project_events(namespace["TABLES"])
        return self._tables

    def _with_project_events(self, tables: Tables) -> Tables:
        """The chart's own events and former names take precedence."""
        events, former_names = PROJECT_EVENTS.get(self.key, ([], {}))
        known = [name for name in events if name not in tables.former_names]
        for old, new in former_names.items():
            if old not in tables.known_events:
                tables.former_names.setdefault(old, new)
        tables.known_events.update(dict.fromkeys(known, True))
        return tables
