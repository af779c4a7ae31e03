"""The findings of every chart of the project, worked out in the background and only for what changed."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from editor.core.background import Background, after_each_edit
from editor.core.debounce import Debouncer
from editor.files.open_project import OpenProject
from editor.problems.checker import BackgroundChecker
from editor.shell.window import MainWindow
from model.storage.cache.store import Store

if TYPE_CHECKING:
    from model.checks.finding import Finding

_PAUSE_MS = 600
_PROGRESS_MS = 700
"""The check that follows an edit is over before this, and shows no bar."""


class ProjectChecks(QObject):
    """Works only when asked to, so that hidden panels cost nothing."""

    changed = Signal()
    progressed = Signal()
    """Now and then during a long check, and at its end."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._project, self._workspace = window.part(OpenProject), window.workspace
        self.findings: dict[Path, list[Finding]] = {}
        self.progress = 0, 0
        """How many charts are done, and of how many."""
        self._store = Store()
        window.installed.connect(lambda: self._checker.changed.connect(self._take_current))
        self._timer = QTimer(self, interval=_PROGRESS_MS)
        self._timer.timeout.connect(self.progressed)
        self._background = Background(self)
        self._debouncer = Debouncer(self, _PAUSE_MS, self._check, self._background)

    @property
    def _checker(self) -> BackgroundChecker:
        return self._window.part(BackgroundChecker)

    @property
    def busy(self) -> bool:
        return self._debouncer.pending

    @property
    def status(self) -> str:
        done, total = self.progress
        return f"Checking {done + 1} of {total}…" if done < total else "Checking…"

    def request(self) -> None:
        self._debouncer.request()

    def _take_current(self) -> None:
        """The current chart's own check is over sooner than that of the project."""
        report, path = self._checker.report, self._workspace.document.path
        if path and path in self.findings and self.busy and self._checker.up_to_date and not report.search:
            across = [each for each in self.findings[path] if each.code == "same-key"]
            own = [replace(each, fixes=()) for each in report.findings if each.severity != "info"]
            self.findings = self.findings | {path: across + own}
            self.changed.emit()

    def _check(self) -> None:
        root, paths, library = self._project.root, list(self._project.charts), self._workspace.library()

        def count(done: int, total: int) -> None:
            self.progress = done, total

        def work(cancelled: Event) -> dict[Path, list[Finding]]:
            from model.checks.chart_reports import project_problems
            from model.storage.cache.batch import open_batch

            with after_each_edit:
                pass  # The current chart's check goes first.
            with open_batch(library, self._store, cancelled, stays_free=True) as batch:
                return project_problems(batch, root, paths, count) if root else {}

        self._timer.start()
        self._background.start(work, self._take)

    def _take(self, findings: dict[Path, list[Finding]]) -> None:
        self.findings, self.progress = findings, (0, 0)
        self._timer.stop()
        self.progressed.emit()
        self.changed.emit()
