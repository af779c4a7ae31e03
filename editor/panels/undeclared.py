"""Finds the events and speakers that the current chart uses without declaring, and renames one."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QInputDialog

from editor.core.background import Background
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import wait_for
from model.chart import Chart, Event, Speaker
from model.edits.undeclared import rename_undeclared, undeclared_in


class UndeclaredNames(QObject):
    changed = Signal()

    def __init__(self, window: MainWindow, parent: QObject) -> None:
        super().__init__(parent)
        self._window, self._background = window, Background(self)
        self.found: list[Event | Speaker] = []
        self._chart: Chart | None = None
        self._inputs: tuple[object, ...] = ()

    def rescan(self, resolved: Chart) -> None:
        """`resolved` includes the project's names. Typing declares new names, so most edits need no scan."""
        document = self._window.workspace.document
        chart, shared = document.chart, document.context.shared
        inputs = (id(document), resolved.events, resolved.speakers)
        may_be_stale = (self.found or self._background.busy) and chart is not self._chart
        if may_be_stale or inputs != self._inputs:
            if inputs[:1] != self._inputs[:1]:
                self.found = []
            self._chart, self._inputs = chart, inputs
            self._background.start(lambda _: undeclared_in(chart, shared), self._set_found)

    def _set_found(self, found: list[Event | Speaker]) -> None:
        if found != self.found:
            self.found = found
            self.changed.emit()

    def rename(self, old: Event | Speaker) -> None:
        window, kind = self._window, type(old).__name__
        window.workspace.finish_typing.emit()
        name, accepted = QInputDialog.getText(
            window, f"Rename {kind}", "New name, for every use:", text=old.name
        )
        if accepted:
            shared = window.workspace.document.context.shared
            window.attempt(
                f"Rename {kind}",
                lambda chart: wait_for(
                    window, lambda: "Renaming…", lambda: rename_undeclared(chart, old, name, shared)
                ),
            )
            window.workspace.document.select([old.id])
