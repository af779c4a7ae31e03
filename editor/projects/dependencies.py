"""Lets links see unsaved edits, and makes a chart look again when something that it rests on has changed."""

from PySide6.QtCore import QObject, QTimer

from editor.core.document import Document
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import is_busy
from model.project.library import CURRENT
from model.project.links import grounds_of


class Dependencies(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self._seen: dict[Document, object] = {}
        self._workspace.opened.connect(self._adopt)
        self._workspace.closed.connect(self._forget)
        self._workspace.switched.connect(self._soon)
        self.destroyed.connect(lambda: CURRENT.held.clear())
        self.timer = QTimer(self, interval=1000)
        self.timer.timeout.connect(self.look)
        self.timer.start()
        self._adopt(self._workspace.document)

    def look(self) -> None:
        document = self._workspace.document
        if document.path and not is_busy(self._window):
            now = grounds_of(document.chart, document.path, CURRENT)
            before, self._seen[document] = self._seen.get(document, now), now
            if before != now:
                # An equal chart that is not the same object: panels resolve it afresh.
                document.show(document.chart.but())

    def _soon(self) -> None:
        QTimer.singleShot(0, self, self.look)

    def _adopt(self, document: Document) -> None:
        document.changed.connect(self._hold)
        document.path_changed.connect(self._hold)
        self._hold()

    def _forget(self, document: Document) -> None:
        self._seen.pop(document, None)
        self._hold()

    def _hold(self) -> None:
        CURRENT.held = {each.path.resolve(): each.chart for each in self._workspace.documents if each.path}
