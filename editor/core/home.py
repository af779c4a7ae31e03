"""Where Cuechart keeps its own settings and safety copies, outside any project."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

if TYPE_CHECKING:
    from PySide6.QtCore import QSettings


def home() -> Path:
    return Path(os.environ.get("CUECHART_HOME") or user_data_path("Cuechart", appauthor=False))


def settings() -> "QSettings":
    # The command line needs `home` without loading Qt.
    from PySide6.QtCore import QSettings

    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)
