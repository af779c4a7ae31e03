"""Stores each chart's breakpoints, watches, plots and task times in the designer's settings."""

from contextlib import suppress
from hashlib import sha256
from os import fsencode
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from editor.core.home import settings
from model.simulation.session import DebugSession


class _Stored(BaseModel, defer_build=True):
    breakpoints: dict[str, str] = {}
    watches: list[str] = []
    plotted: list[str] = []
    task_times: dict[str, Annotated[float, Field(gt=0, allow_inf_nan=False)]] = {}


class DebuggerStore:
    """Loads a session's breakpoints and watches, and saves them when they change."""

    def __init__(self, session: DebugSession, path: Path | None) -> None:
        self._session = session
        self._path = path
        self._stored = _Stored()
        with suppress(ValidationError):
            self._stored = _Stored.model_validate_json(str(settings().value(_key(path))) if path else "{}")
        playable = session.timeline.playable
        session.breakpoints = {
            key: text
            for key, text in self._stored.breakpoints.items()
            if playable.chart.find(key) or key in playable.scene_lines
        }
        session.watches = list(self._stored.watches)
        session.plotted = list(self._stored.plotted)
        session.task_times = dict(self._stored.task_times)

    def store(self, path: Path | None) -> None:
        session = self._session
        now = _Stored(
            breakpoints=session.breakpoints,
            watches=session.watches,
            plotted=session.plotted,
            task_times=session.task_times,
        )
        if path and (path, now) != (self._path, self._stored):
            self._path = path
            self._stored = now
            if now != _Stored():
                settings().setValue(_key(path), now.model_dump_json())
            else:
                settings().remove(_key(path))


def _key(path: Path) -> str:
    """Hashes the path, since a setting's name cannot contain slashes."""
    return f"debugger/{sha256(fsencode(path)).hexdigest()[:32]}"
