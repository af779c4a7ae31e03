"""Finds out whether the game has sent an event that no chart of the project knows."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from model.engine.tables import Tables

MOST_REPORTED = 1000


def event_warning(tables: Tables, event: Any) -> str | None:
    """What to tell the programmer, the first time that any instance of the chart gets this name."""
    if not tables.known_events or not hasattr(event, "startswith"):
        return None
    name, dot = event, "."
    while dot:
        if name in tables.former_names:
            if name in tables.reported:
                return None
            tables.reported.add(name)
            return '%s: the event "%s" was renamed to "%s"' % (tables.key, name, tables.former_names[name])
        if name in tables.known_events:
            return None
        name, dot, _ = name.rpartition(".")
    name = event[:200]
    if "*" in tables.known_events or name in tables.reported or len(tables.reported) >= MOST_REPORTED:
        return None
    tables.reported.add(name)
    return '%s: no chart of the project knows the event "%s"' % (tables.key, name)
