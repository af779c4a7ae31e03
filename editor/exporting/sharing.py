"""File > Share Playable: saves the chart as one page that plays in a browser."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from editor.files.files import Files
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import wait_for
from editor.widgets.notices import Notices
from exporters.targets import TARGETS, Export, Job
from exporters.writing import write_export
from model.compiler.diagnostics import CannotRun
from model.errors import InputError
from model.project.linker import own_id

_TOPIC = "share"


def share_playable(window: MainWindow) -> None:
    document, notices = window.workspace.document, window.part(Notices)
    suggestion = window.part(Files).folder / f"{document.chart.key}.html"
    name, _ = QFileDialog.getSaveFileName(window, "Share a playable page", str(suggestion), "Pages (*.html)")
    if not name:
        return
    path = Path(name if name.lower().endswith((".html", ".htm")) else f"{name}.html")
    job = Job(document.chart, document.path, path.parent, library=window.workspace.library())
    try:
        export = wait_for(window, lambda: "Making the page…", lambda: _write_page(job, path))
    except CannotRun as error:
        problem = error.problems[0]
        remedies = {"Show": lambda: document.reveal(own_id(document.chart, problem.element))}
        text = f"No page was made, because the chart cannot run. {problem.message}"
        notices.post(_TOPIC, text, remedies if problem.element else None, "error")
    except InputError as error:
        notices.post(_TOPIC, f"No page was made. {error}.", level="error")
    else:
        text = " ".join([f"Saved {path}. Send that one file: it plays offline.", *export.omissions[:3]])
        notices.post(
            _TOPIC, text, {"Play It": lambda: _open(path), "Show Folder": lambda: _open(path.parent)}
        )


def _write_page(job: Job, path: Path) -> Export:
    export = TARGETS["html"].export(job)
    (page,) = export.files.values()
    write_export(replace(export, files={path.name: page}), path.parent)
    return export


def _open(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(path))
