"""Keeps Python's garbage collector from stopping the window while a large chart is open or being read."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication

from editor.core.workspace import Workspace

_MANY_STATES = 200
_USUAL = gc.get_threshold()
_SHORT = (2000, 10, 10)
"""Whatever survives the second generation is set aside, so no collection has over 20,000 objects to walk."""
_reasons: set[object] = set()


class Garbage(QObject):
    """A full collection walks every object, which for 5,000 states takes a fifth of a second.

    So what has lived a while is set aside, and looked at again only when the designer is in another program
    or closes the last large chart.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        workspace.chart_changed.connect(self._follow)
        workspace.opened.connect(self._follow)
        workspace.closed.connect(self._follow)
        application = cast(QGuiApplication, QGuiApplication.instance())
        application.applicationStateChanged.connect(self._tidy)

    def _follow(self) -> None:
        large = any(len(each.chart.states) > _MANY_STATES for each in self._workspace.documents)
        _begin(Garbage) if large else _end(Garbage)

    def _tidy(self, state: Qt.ApplicationState) -> None:
        if state != Qt.ApplicationState.ApplicationActive and _reasons:
            gc.unfreeze()
            gc.collect()


@contextmanager
def short_collections() -> Iterator[None]:
    """For work that makes many objects. A collection stops every thread, whichever one sets it off."""
    _begin(reason := object())
    try:
        yield
    finally:
        _end(reason)


def _begin(reason: object) -> None:
    if not _reasons:
        gc.callbacks.append(_set_aside)
        gc.set_threshold(*_SHORT)
        gc.freeze()
    _reasons.add(reason)


def _end(reason: object) -> None:
    if _reasons == {reason}:
        gc.callbacks.remove(_set_aside)
        gc.set_threshold(*_USUAL)
        gc.unfreeze()
    _reasons.discard(reason)


def _set_aside(phase: str, details: dict[str, int]) -> None:
    if phase == "stop" and details["generation"]:
        gc.freeze()
