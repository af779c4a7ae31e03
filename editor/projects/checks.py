"""The findings of every chart of the project, worked out in the background and only for what changed."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from editor.core.background import Background
from editor.core.debounce import Debouncer
from editor.files.open_project import OpenProject
from editor.shell.window import MainWindow
from model.storage.cache.store import Store

if TYPE_CHECKING:
    from model.checks.finding import Finding

_PAUSE_MS = 300
_PROGRESS_MS = 700
"""The check that follows an edit is over before this, and shows no bar."""


class ProjectChecks(QObject):
    """Works only when asked to, so that hidden panels cost nothing."""

    changed = Signal()
    progressed = Signal()
    """Now and then during a long check, and at its end."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._project, self._workspace = window.part(OpenProject), window.workspace
        self.findings: dict[Path, list[Finding]] = {}
        self.progress = 0, 0
        """How many charts are done, and of how many."""
        self._store = Store()
        self._timer = QTimer(self, interval=_PROGRESS_MS)
        self._timer.timeout.connect(self.progressed)
        self._background = Background(self)
        self._debouncer = Debouncer(self, _PAUSE_MS, self._check, self._background)

    @property
    def busy(self) -> bool:
        return self._debouncer.pending

    @property
    def status(self) -> str:
        done, total = self.progress
        return f"Checking {done + 1} of {total}…" if done < total else "Checking…"

    def request(self) -> None:
        self._debouncer.request()

    def _check(self) -> None:
        """The current chart comes first, since it is the one that an edit most likely changed."""
        path = self._workspace.document.path

        def take_current(found: dict[Path, list[Finding]]) -> None:
            for each, findings in found.items():
                across = [x for x in self.findings.get(each, ()) if x.code == "same-key"]
                self.findings = self.findings | {each: across + findings}
            self._start(list(self._project.charts), self._take)
            self.changed.emit()

        self._timer.start()
        if path in self.findings and path in self._project.charts:
            self._start([path], take_current)
        else:
            self._start(list(self._project.charts), self._take)

    def _start(self, paths: list[Path], take: Callable[[dict[Path, list[Finding]]], None]) -> None:
        root, library = self._project.root, self._workspace.library()

        def count(done: int, total: int) -> None:
            self.progress = (done, total) if total > 1 else (0, 0)

        def work(cancelled: Event) -> dict[Path, list[Finding]]:
            from model.checks.chart_reports import project_problems
            from model.storage.cache.batch import open_batch

            with open_batch(library, self._store, cancelled, stays_free=True) as batch:
                return project_problems(batch, root, paths, count) if root else {}

        self._background.start(work, take)

    def _take(self, findings: dict[Path, list[Finding]]) -> None:
        self.findings, self.progress = findings, (0, 0)
        self._timer.stop()
        self.progressed.emit()
        self.changed.emit()
