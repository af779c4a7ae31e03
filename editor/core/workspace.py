"""The open documents. Panels listen here, and so follow whichever document is current."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal, SignalInstance

from editor.core.document import Document
from editor.core.pending_input import PendingInput
from model.chart import Chart


class Workspace(QObject):
    """There is always a current document."""

    opened = Signal(object)
    closed = Signal(object)
    switched = Signal()
    """Another document is current. `chart_changed` and `selection_changed` follow."""
    chart_changed = Signal()
    selection_changed = Signal()
    finish_typing = Signal()
    """Fields put what they still hold into the chart. Emitted before every command, switch and close."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.documents: list[Document] = []
        self.pending_input = PendingInput()
        self.document = self._adopt(Chart(), None)

    @property
    def chart(self) -> Chart:
        return self.document.chart

    def add(self, chart: Chart, path: Path | None = None) -> Document:
        """Opens a chart and makes it current. It takes the place of an untouched empty one."""
        blank = self.document
        document = self._adopt(chart, path)
        self.switch_to(document)
        if blank.path is None and not blank.undo_stack.count() and blank.chart == Chart():
            self.remove(blank)
        return document

    def remove(self, document: Document) -> None:
        """Closes a document without asking."""
        self.documents.remove(document)
        if document is self.document:
            self.switch_to(self.documents[-1] if self.documents else self._adopt(Chart(), None))
        self.closed.emit(document)
        document.deleteLater()

    def switch_to(self, document: Document) -> None:
        if document is not self.document:
            self.finish_typing.emit()
            self.document = document
            self.switched.emit()
            self.chart_changed.emit()
            self.selection_changed.emit()

    def _adopt(self, chart: Chart, path: Path | None) -> Document:
        document = Document(chart, path, self)
        document.changed.connect(lambda *_: self._pass_on(document, self.chart_changed))
        document.selection_changed.connect(lambda: self._pass_on(document, self.selection_changed))
        self.documents.append(document)
        self.opened.emit(document)
        return document

    def _pass_on(self, document: Document, signal: SignalInstance) -> None:
        if document is self.document:
            signal.emit()
