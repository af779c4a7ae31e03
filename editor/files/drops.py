"""Files dropped anywhere on the window. Charts and folders open; other files go to whoever listens."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QFileOpenEvent
from PySide6.QtWidgets import QApplication

from editor.files.files import Files
from editor.shell.window import MainWindow


class Application(QApplication):
    """macOS sends a file that is dropped on the Dock icon, or opened from the Finder, to the application."""

    file_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit([Path(event.file())])
            return True
        return super().event(event)


class DropHandler(QObject):
    other_file = Signal(object)
    """The path of a dropped file that is not a chart, such as a table to import."""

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
        for path in paths:
            if path.is_dir() or path.suffix.lower() == ".json":
                self._window.part(Files).open(path)
            else:
                self.other_file.emit(path)
