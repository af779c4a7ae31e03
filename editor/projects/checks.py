"""The findings of every chart of the project, worked out in the background and only for what changed."""

from __future__ import annotations

from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from editor.core.background import Background
from editor.core.debounce import Debouncer
from editor.files.open_project import OpenProject
from editor.shell.window import MainWindow

if TYPE_CHECKING:
    from model.checks.finding import Finding
    from model.checks.project_checks import CheckedChart


class ProjectChecks(QObject):
    """Works only when asked to, so that hidden panels cost nothing."""

    changed = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._project, self._workspace = window.part(OpenProject), window.workspace
        self.findings: dict[Path, list[Finding]] = {}
        self._known: dict[Path, CheckedChart] = {}
        self._background = Background(self)
        self._debouncer = Debouncer(self, 600, self._check, self._background)

    @property
    def busy(self) -> bool:
        return self._debouncer.pending

    def request(self) -> None:
        self._debouncer.request()

    def _check(self) -> None:
        root, paths, known = self._project.root, list(self._project.charts), self._known
        library = self._workspace.library()

        def work(cancelled: Event) -> dict[Path, list[Finding]]:
            from model.checks.project_checks import check_project

            return check_project(root, paths, known, cancelled.is_set, library) if root else {}

        self._background.start(work, self._take)

    def _take(self, findings: dict[Path, list[Finding]]) -> None:
        self.findings = findings
        self.changed.emit()
