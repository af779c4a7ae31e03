"""Warns of an event that no chart of the project knows, the first time that any character gets it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.dispatch import names_that_hear
from model.engine.primitives import is_longer

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.tables import Tables

_MOST_REPORTED: int = 1000
_LONGEST_REPORTED: int = 200


def is_known_event(tables: Tables, event: str) -> bool:
    return event in tables.known_events or not tables.known_events


def warn_if_unknown(m: Machine, event: str) -> None:
    tables = m.tables
    if is_known_event(tables, event):
        return
    for name in names_that_hear(event)[::-1]:
        if name in tables.former_names:
            _warn_once(m, name, f'the event "{name}" was renamed to "{tables.former_names[name]}"')
            return
        if name in tables.known_events:
            return
    if tables.reports < _MOST_REPORTED:
        shown = "…" if is_longer(event, _LONGEST_REPORTED) else event
        _warn_once(m, shown, f'no chart of the project knows the event "{shown}"')


def _warn_once(m: Machine, name: str, message: str) -> None:
    if name not in m.tables.reported:
        m.tables.reported[name] = True
        m.tables.reports += 1
        m.facade.warn(f"{m.tables.key}: {message}")
