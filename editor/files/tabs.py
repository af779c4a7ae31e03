"""A tab for each open chart, and the window's title."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QIcon, QMouseEvent
from PySide6.QtWidgets import QTabBar

from editor.core.document import Document
from editor.core.icons import icon
from editor.files.files import Files, name_of
from editor.shell.window import MainWindow
from editor.widgets.messages import menu_text, tooltip
from editor.widgets.notices import Notices


class Tabs(QTabBar):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(expanding=False, movable=True, tabsClosable=True, documentMode=True, drawBase=False)
        self._window, self._workspace, self._files = window, window.workspace, window.part(Files)
        self.setAccessibleName("Open charts")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        documents = self._workspace.documents
        self.currentChanged.connect(lambda index: self._workspace.switch_to(documents[index]))
        self.tabCloseRequested.connect(lambda index: self._files.close(documents[index]))
        self.tabMoved.connect(lambda old, new: documents.insert(new, documents.pop(old)))
        self._workspace.opened.connect(self._connect_document)
        self._workspace.closed.connect(self.refresh)
        self._workspace.switched.connect(self.refresh)
        self._notices = window.part(Notices)
        self._notices.changed.connect(self.refresh)
        self._connect_document(self._workspace.document)

    def step(self, by: int) -> None:
        self.setCurrentIndex((self.currentIndex() + by) % self.count())

    def refresh(self) -> None:
        documents, current = self._workspace.documents, self._workspace.document
        with QSignalBlocker(self):
            while self.count() > len(documents):
                self.removeTab(self.count() - 1)
            for index, document in enumerate(documents):
                if index == self.count():
                    self.addTab("")
                name = name_of(document)
                self.setTabText(index, menu_text(name) + (" •" if document.modified else ""))
                needs_attention = document is not current and self._notices.needs_attention(document)
                self.setTabIcon(index, icon("mdi6.alert", "warning") if needs_attention else QIcon())
                self.setTabToolTip(index, tooltip(str(document.path or name)))
            if current in documents:
                self.setCurrentIndex(documents.index(current))
        self._window.setWindowTitle(f"{name_of(current).replace('[*]', '[*][*]')}[*] — Cuechart")
        self._window.setWindowModified(current.modified)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.tabAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.MiddleButton and index >= 0:
            self.tabCloseRequested.emit(index)
        else:
            super().mouseReleaseEvent(event)

    def _connect_document(self, document: Document) -> None:
        document.history_changed.connect(self.refresh)
        document.path_changed.connect(self.refresh)
        document.edit_refused.connect(self._window.tell)
        self.refresh()
