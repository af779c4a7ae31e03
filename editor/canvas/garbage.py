"""Keeps Python's garbage collector from stopping the window while a large chart is open."""

import gc
from typing import cast

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication

from editor.workspace import Workspace
from model.canvas.scene import LARGE

_FULL = 2


class Garbage(QObject):
    """A full collection walks every object, which for 5,000 states takes a fifth of a second.

    So what survives one is set aside, and looked at again only when the designer is in another program
    or closes the last large chart.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        workspace.chart_changed.connect(self._follow)
        workspace.closed.connect(self._release)
        application = cast(QGuiApplication, QGuiApplication.instance())
        application.applicationStateChanged.connect(self._tidy)

    def _follow(self) -> None:
        if len(self._workspace.chart.states) > LARGE and _set_aside not in gc.callbacks:
            gc.callbacks.append(_set_aside)
            gc.freeze()

    def _release(self) -> None:
        if _set_aside in gc.callbacks and all(
            len(d.chart.states) <= LARGE for d in self._workspace.documents
        ):
            gc.callbacks.remove(_set_aside)
            gc.unfreeze()

    def _tidy(self, state: Qt.ApplicationState) -> None:
        if state != Qt.ApplicationState.ApplicationActive and _set_aside in gc.callbacks:
            gc.unfreeze()
            gc.collect()


def _set_aside(phase: str, details: dict[str, int]) -> None:
    if phase == "stop" and details["generation"] == _FULL:
        gc.freeze()
