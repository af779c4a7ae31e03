"""Reads and writes the current chart's PO files off the main thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal

from editor.core.background import Background
from editor.core.workspace import Workspace
from model.chart import Chart
from model.dialogue.translation.languages import Language
from model.dialogue.translation.loading import languages_of
from model.errors import InputError

Write = Callable[[Chart, Path], object]


class TranslationStore(QObject):
    read = Signal()
    changed_outside = Signal()

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self.languages: dict[str, Language] = {}
        self._workspace, self._reader = workspace, Background(self)
        # Unlike a read, a write is never dropped for a newer one, nor when the window closes.
        self._writer = ThreadPoolExecutor(1)
        self._writes: list[tuple[Future[object], Callable[[InputError], object]]] = []
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self.changed_outside)
        self._watcher.directoryChanged.connect(self.changed_outside)

    @property
    def busy(self) -> bool:
        return self._reader.busy

    def forget(self) -> None:
        self._reader.cancel()
        self.languages = {}
        self.read.emit()

    def refresh(self) -> None:
        chart, path = self._workspace.chart, self._workspace.document.path
        writes = [write for write, _ in self._writes]

        def work(_: object) -> list[Language]:
            wait(writes)
            return languages_of(chart, path)

        self._reader.start(work, self._finish)

    def write(self, work: Write, refused: Callable[[InputError], object]) -> None:
        """Changes a file of the current chart, which must have been saved."""
        path = self._workspace.document.path
        assert path
        future = self._writer.submit(work, self._workspace.chart, path)
        self._writes.append((future, refused))
        self.refresh()

    def _finish(self, languages: list[Language]) -> None:
        self.languages, document = {each.name: each for each in languages}, self._workspace.document
        self._watch(
            [str(document.path.parent), *(str(each.file) for each in languages)] if document.path else []
        )
        writes, self._writes = self._writes, []
        self.read.emit()
        for write, refused in writes:
            try:
                write.result()
            except InputError as error:
                refused(error)
        if writes:
            document.refresh_context(force=True)

    def _watch(self, paths: list[str]) -> None:
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if gone := watched.difference(paths):
            self._watcher.removePaths(list(gone))
        if new := set(paths) - watched:
            self._watcher.addPaths(list(new))
