"""File > Earlier Versions. Restoring one is an edit, so it can be undone and changes no file."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from editor.files.files import versions_folder
from editor.shell.window import MainWindow
from editor.widgets.notices import Notices
from model.storage.backups import EarlierVersions, Version
from model.storage.chart_file import load_chart


class EarlierVersionsMenu(QObject):
    def __init__(self, window: MainWindow, menu: QMenu) -> None:
        super().__init__(window)
        self._window, self._menu = window, menu
        menu.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self._menu.clear()
        path = self._window.workspace.document.path
        for version in EarlierVersions(versions_folder(), path).all() if path else ():
            restore = partial(self._window.part(Notices).attempt, partial(self._restore, version))
            self._menu.addAction(f"Saved {version.saved:%d %B, %H:%M:%S}", restore)
        if self._menu.isEmpty():
            self._menu.addAction("None yet: each save keeps the one before").setEnabled(False)

    def _restore(self, version: Version) -> None:
        document, chart = self._window.workspace.document, load_chart(version.file)
        self._window.workspace.finish_typing.emit()
        document.edit("Restore an earlier version", chart.but(key=document.chart.key))
        self._window.tell(f"This is the version of {version.saved:%d %B, %H:%M}. Save to keep it, or undo.")
