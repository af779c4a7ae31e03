"""The charts and projects that were used last."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from editor.core.home import settings
from editor.files.files import Files
from editor.shell.window import MainWindow

_MAX_RECENT = 10


def remembered_paths(setting: str) -> list[Path]:
    """Those that still exist."""
    stored = settings().value(setting)
    names = [stored] if isinstance(stored, str) else stored if isinstance(stored, list) else []
    return [Path(name) for name in names if isinstance(name, str) and name and os.path.exists(name)]


def remember_paths(setting: str, paths: list[Path]) -> None:
    settings().setValue(setting, [str(path) for path in paths])


def recent_paths() -> list[Path]:
    return remembered_paths("recent")


class RecentFiles(QObject):
    def __init__(self, window: MainWindow, menu: QMenu) -> None:
        super().__init__(window)
        self._menu, self._files = menu, window.part(Files)
        self._files.used.connect(self._remember)
        menu.aboutToShow.connect(self._fill)

    def _remember(self, path: Path) -> None:
        if (recent := recent_paths())[:1] != [path]:
            remember_paths("recent", [*dict.fromkeys([path, *recent])][:_MAX_RECENT])

    def _fill(self) -> None:
        self._menu.clear()
        for path in recent_paths():
            title = f"{path.name}  —  {path.parent}".replace("&", "&&")
            self._menu.addAction(title, partial(self._files.open, path))
        if self._menu.isEmpty():
            self._menu.addAction("Nothing yet").setEnabled(False)
