"""Modal dialogs for choosing files and folders, and for confirming a save."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from editor.widgets.messages import ask
from model.storage.chart_file import SUFFIX

CHARTS = f"Charts (*{SUFFIX})"


def first_folder() -> Path:
    """Where Cuechart was started, unless that is only where a desktop or Cuechart's own launcher put it."""
    launcher_folders = (Path.home(), Path(sys.executable).parent, Path(__file__).parents[2])
    with suppress(OSError):
        if os.access(here := Path.cwd(), os.W_OK) and here.name and here not in launcher_folders:
            return here
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(documents) if Path(documents).is_dir() else Path.home()


def ask_to_save(parent: QWidget, name: str) -> bool | None:
    """Whether to save the changes, or None to keep the chart open."""
    answer = ask(parent, f"Save the changes to {name}?", "If not, they are lost.", "Save", "Don't Save")
    return None if answer is None else answer == "Save"


def ask_where_to_save(parent: QWidget, suggestion: Path) -> Path | None:
    name, _ = QFileDialog.getSaveFileName(parent, "Save the chart as", str(suggestion), CHARTS)
    if not name or name.endswith(SUFFIX):
        return Path(name) if name else None
    typed = Path(name)
    path = typed.with_name(typed.name.removesuffix(".json").removesuffix(".chart") + SUFFIX)
    return path if may_replace(parent, path) else None


def may_replace(parent: QWidget, path: Path) -> bool:
    """For a name that was given its suffix afterwards: the dialog asked only about the name as typed."""
    return not path.exists() or bool(ask(parent, f"{path.name} already exists.", "Replace it?", "Replace"))


def ask_what_to_open(parent: QWidget, folder: Path) -> list[Path]:
    return ask_for_files(parent, "Open charts", folder, CHARTS)


def ask_for_file(parent: QWidget, title: str, folder: Path, kind: str = CHARTS) -> Path | None:
    """`kind` is a filter such as "Sheets (*.xlsx *.csv)". All files are offered as well."""
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder), f"{kind};;All files (*)")
    return Path(name) if name else None


def ask_for_files(parent: QWidget, title: str, folder: Path, kind: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(folder), f"{kind};;All files (*)")
    return [Path(name) for name in names]


def ask_for_folder(parent: QWidget, title: str, start: Path) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(start))
    return Path(name) if name else None
