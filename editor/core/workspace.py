"""The open documents. Panels listen here, and so follow whichever document is current."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal, SignalInstance

from editor.core.document import Document
from editor.core.pending_input import PendingInput
from editor.core.writing import WritingLink
from model.chart import Chart
from model.storage.library import Library


class Workspace(QObject):
    """There is always a current document."""

    opened = Signal(object)
    closed = Signal(object)
    switched = Signal()
    """Another document is current. `chart_changed` and `selection_changed` follow."""
    chart_changed = Signal()
    """The current chart, or its context, is different."""
    selection_changed = Signal()
    finish_typing = Signal()
    """Fields put what they still hold into the chart. Emitted before every command, switch and close."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.documents: list[Document] = []
        self.pending_input = PendingInput()
        self.writing = WritingLink(self)
        self.document = self._create_document(Chart(), None)

    @property
    def chart(self) -> Chart:
        return self.document.chart

    def library(self) -> Library:
        """The charts as they are now, with unsaved edits. It is a snapshot, so any thread may use it."""
        return Library({each.path.resolve(): each.chart for each in self.documents if each.path})

    def add(self, chart: Chart, path: Path | None = None) -> Document:
        """Opens a chart and makes it current. It takes the place of an untouched empty one."""
        blank = self.document
        document = self._create_document(chart, path)
        self.switch_to(document)
        if blank.path is None and not blank.undo_stack.count() and blank.chart == Chart():
            self.remove(blank)
        return document

    def remove(self, document: Document) -> None:
        """Closes a document without asking."""
        self.documents.remove(document)
        if document is self.document:
            self.switch_to(self.documents[-1] if self.documents else self._create_document(Chart(), None))
        self.closed.emit(document)
        document.deleteLater()

    def switch_to(self, document: Document) -> None:
        if document is not self.document:
            self.finish_typing.emit()
            document.refresh_context()
            self.document = document
            self.switched.emit()
            self.chart_changed.emit()
            self.selection_changed.emit()

    def _create_document(self, chart: Chart, path: Path | None) -> Document:
        document = Document(chart, path, self.library, self)
        document.changed.connect(lambda *_: self._forward_if_current(document, self.chart_changed))
        document.context_changed.connect(lambda: self._forward_if_current(document, self.chart_changed))
        document.selection_changed.connect(lambda: self._forward_if_current(document, self.selection_changed))
        self.documents.append(document)
        self.opened.emit(document)
        return document

    def _forward_if_current(self, document: Document, signal: SignalInstance) -> None:
        if document is self.document:
            signal.emit()
