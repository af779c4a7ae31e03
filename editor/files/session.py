"""Brings the window back as it was left: its size, its panels, its project and its tabs."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QObject

from editor.core.home import settings
from editor.files.files import Files, is_sample_copy
from editor.files.recent import remember_paths, remembered_paths
from editor.shell.modes import Modes
from editor.shell.window import MainWindow


class WindowSession(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._files = window, window.part(Files)
        self.folder: list[Path] = []
        self.restoring = False
        """True while last time's charts are being reopened. Features must not rearrange panels meanwhile."""
        self._files.folder_opened.connect(self._remember_folder)
        # At once, so that a start after a crash also has them.
        self._files.used.connect(self._remember_tabs)
        window.workspace.closed.connect(self._remember_tabs)

    def restore_layout(self) -> None:
        stored = settings()
        if isinstance(geometry := stored.value("window/geometry"), QByteArray):
            self._window.restoreGeometry(geometry)
        self._window.part(Modes).load(stored)

    def open(self, paths: Sequence[Path]) -> None:
        """Opens these, or with none whatever was open last time."""
        self.restoring = not paths
        for path in paths or [*remembered_paths("window/open"), *remembered_paths("window/current")]:
            self._files.open(path)
        self.restoring = False

    def remember(self) -> None:
        stored = settings()
        stored.setValue("window/geometry", self._window.saveGeometry())
        self._window.part(Modes).save(stored)
        self._remember_tabs()

    def _remember_tabs(self) -> None:
        if self.restoring:
            return
        workspace = self._window.workspace
        paths = [each.path for each in workspace.documents if each.path and not is_sample_copy(each.path)]
        remember_paths("window/open", [*self.folder, *paths])
        remember_paths("window/current", [path for path in paths if path == workspace.document.path])

    def _remember_folder(self, folder: Path) -> None:
        self.folder = [folder]
