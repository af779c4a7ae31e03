"""Keeps track of the current chart's recordings, and logs new takes as they arrive in the project."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QFileSystemWatcher, QObject, Signal
from PySide6.QtGui import QUndoCommand

from editor.core.background import Background
from editor.core.debounce import Debouncer
from editor.files.open_project import OpenProject
from editor.shell.window import MainWindow
from editor.voice.player import VoicePlayer
from editor.widgets.busy_indicator import wait_for
from editor.widgets.notices import Notices
from model.chart import Chart
from model.dialogue.voice.folder import voice_folder_of
from model.dialogue.voice.status import VoiceRow, log_new_takes, update_logs, voice_languages, voice_rows
from model.dialogue.voice.take_log import TakeLog
from model.errors import InputError
from model.project.project_file import neighbours_of
from model.storage.library import Library

_TOPIC = "voice"


class _Scan(NamedTuple):
    rows: list[VoiceRow]
    folders: list[Path]
    """Those to watch."""


class VoiceMonitor(QObject):
    """It reads no lines until the voice folder exists."""

    changed = Signal()
    """`rows` are new."""
    files_changed = Signal()
    """Recordings may have come, gone or been confirmed."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self.player = VoicePlayer(self)
        self.rows: dict[str, VoiceRow] = {}
        """The current chart's, in its own language, by id."""
        self._scanner, self._logger = Background(self), Background(self)
        self._rescan = Debouncer(self, 400, self._scan, self._scanner)
        self._settle = Debouncer(self, 300, self.refresh)
        self._watcher = QFileSystemWatcher(self)
        self._complaint = ""
        project = window.part(OpenProject)
        self._watcher.directoryChanged.connect(self._settle.request)
        project.rewritten.connect(self.refresh)
        self._workspace.switched.connect(self._switch)
        self._workspace.chart_changed.connect(self._rescan.request)
        self.player.failed.connect(window.part(Notices).show_error)
        window.installEventFilter(self)

    @property
    def pending(self) -> bool:
        return self._rescan.pending or self._settle.pending or self._logger.busy

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A file that was written over in place leaves its folder as it was.
        if event.type() == QEvent.Type.WindowActivate:
            self.refresh()
        return False

    def refresh(self) -> None:
        if path := self._workspace.document.path:
            self._logger.attempt(partial(_log_project, path, self._workspace.library()), self._report)
        self._rescan.request()
        self.files_changed.emit()

    def confirm(self, rows: Sequence[VoiceRow]) -> None:
        """One undo step, which is written to the log at once."""
        if stale := [each for each in rows if each.status == "stale"]:
            document = self._workspace.document
            was_saved = not document.modified
            document.undo_stack.push(_Confirmation(partial(self._write, stale)))
            if was_saved:
                document.undo_stack.setClean()

    def _write(self, rows: list[VoiceRow], confirmed: bool) -> None:
        work = partial(update_logs, rows, TakeLog.confirm if confirmed else TakeLog.withdraw)
        self._window.part(Notices).attempt(lambda: wait_for(self._window, lambda: "Saving…", work))
        self._rescan.run_now()
        self.files_changed.emit()

    def _switch(self) -> None:
        self._show(_Scan([], []))
        self.refresh()

    def _scan(self) -> None:
        document = self._workspace.document
        if document.path:
            self._scanner.attempt(partial(_scan, document.path, document.chart), self._show)

    def _show(self, scan: _Scan | InputError) -> None:
        if isinstance(scan, InputError):
            self._report(scan)
            return
        if watched := self._watcher.directories():
            self._watcher.removePaths(watched)
        if scan.folders:
            self._watcher.addPaths([str(each) for each in scan.folders])
        if scan.rows or self.rows:
            self.rows = {each.line.id: each for each in scan.rows}
            self.changed.emit()

    def _report(self, error: InputError | None) -> None:
        """Each cause is told once, and not again at every edit."""
        if error and str(error) != self._complaint:
            self._complaint = str(error)
            self._window.part(Notices).announce(
                _TOPIC, f"Recordings were not checked. {error}", level="warning"
            )


class _Confirmation(QUndoCommand):
    def __init__(self, write: Callable[[bool], None]) -> None:
        super().__init__("Recording is still right")
        self._write = write

    def redo(self) -> None:
        self._write(True)

    def undo(self) -> None:
        self._write(False)


def _existing_folder(path: Path) -> Path | None:
    try:
        folder = voice_folder_of(path)
    except InputError:
        return None  # The chart's own problems say what is wrong with its project file.
    return folder if folder.is_dir() else None


def _scan(path: Path, chart: Chart, _: object) -> _Scan:
    if not (folder := _existing_folder(path)):
        return _Scan([], [])
    languages = (folder / each for each in voice_languages({path: chart}))
    return _Scan(voice_rows({path: chart}), [folder, *filter(Path.is_dir, languages)])


def _log_project(path: Path, library: Library, _: object) -> None:
    if _existing_folder(path):
        log_new_takes(library.readable([path, *neighbours_of(path)]))
