"""Files dropped anywhere on the window. Charts and projects open; the rest goes to whoever listens."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QFileOpenEvent
from PySide6.QtWidgets import QApplication

from editor.files.files import Files
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import wait_for
from model.importers.selection import is_story_folder


class Application(QApplication):
    """macOS sends a file that is dropped on the Dock icon, or opened from the Finder, to the application."""

    file_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit([Path(event.file())])
            return True
        return super().event(event)


class DropHandler(QObject):
    others_dropped = Signal(object)
    """The paths of one drop that are neither charts nor projects, such as tables or a story's folder."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        if isinstance(application := QApplication.instance(), Application):
            application.file_opened.connect(self._open_paths, Qt.ConnectionType.QueuedConnection)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDropEvent):
            paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
            if paths:
                event.acceptProposedAction()
                if event.type() == QEvent.Type.Drop:
                    # Later, so that the program the files came from is not kept waiting on a dialog.
                    QTimer.singleShot(0, self, lambda: self._open_paths(paths))
                return True
        return False

    def _open_paths(self, paths: list[Path]) -> None:
        stories = story_folders(self._window, paths)
        others = [x for x in paths if x in stories or not (x.is_dir() or x.suffix.lower() == ".json")]
        for path in paths:
            if path not in others:
                self._window.part(Files).open(path)
        if others:
            self.others_dropped.emit(others)


def story_folders(window: MainWindow, paths: Sequence[Path]) -> list[Path]:
    """Those that are to be imported, and not opened as projects."""
    return wait_for(window, lambda: "Opening…", lambda: [each for each in paths if is_story_folder(each)])
