"""Read-only tabs that show something worked out from an open chart, and keep up with it."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject

from editor.core.document import Document
from editor.shell.window import MainWindow
from model.chart import Chart


class _View(NamedTuple):
    source: Document
    refresh: Callable[[Document], object]


class DerivedViews(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._workspace = window.workspace
        self._views: dict[Document, _View] = {}
        self._workspace.switched.connect(self._refresh)
        self._workspace.closed.connect(self._forget)

    def source_of(self, document: Document) -> Document:
        """The chart that a view shows. Any other document is its own."""
        return self._views[document].source if document in self._views else document

    def open(
        self,
        source: Document,
        chart: Chart,
        label: str,
        why_locked: str,
        refresh: Callable[[Document], object],
    ) -> Document:
        """`refresh` is called now, and whenever the tab comes to the front. It replaces a namesake."""
        for old in [key for key, each in self._views.items() if each.source is source and key.label == label]:
            self._workspace.remove(old)
        document = self._workspace.add(chart)
        document.label, document.locked = label, why_locked
        document.path_changed.emit()
        self._views[document] = _View(source, refresh)
        refresh(document)
        return document

    def _refresh(self) -> None:
        if view := self._views.get(self._workspace.document):
            view.refresh(self._workspace.document)

    def _forget(self, document: Document) -> None:
        self._views.pop(document, None)
        for orphan in [key for key, each in self._views.items() if each.source is document]:
            self._workspace.remove(orphan)
