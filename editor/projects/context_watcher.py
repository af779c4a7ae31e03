"""Polls for changes that other programs make to the current chart's project and linked charts."""

from PySide6.QtCore import QObject, QTimer

from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import is_busy


class ContextWatcher(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.timer = QTimer(self, interval=1000)
        self.timer.timeout.connect(self.poll)
        self.timer.start()

    def poll(self) -> None:
        if not is_busy(self._window):
            self._window.workspace.document.refresh_context()
