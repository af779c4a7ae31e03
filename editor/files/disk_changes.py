"""Follows changes that a pull, another window or another program makes to an open chart's file."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from editor.core.document import Document
from editor.files.files import Files, name_of
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import is_busy, wait_for
from editor.widgets.notices import Notices
from model.chart import Chart
from model.errors import InputError
from model.storage.stamps import stamp_of
from model.storage.stored import Stored, read_stored


class FileWatcher(QObject):
    """Polls, because file watchers lose a file that is replaced and miss changes on network drives."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._files, self._notices = window, window.part(Files), window.part(Notices)
        self._missing: set[Document] = set()
        self.timer = QTimer(self, interval=1000)
        self.timer.timeout.connect(self._poll)
        self.timer.start()
        self._files.changed_on_disk.connect(self._before_saving)
        self._files.saved.connect(self._dismiss)
        window.workspace.closed.connect(self._dismiss)

    def _poll(self) -> None:
        if not self._window.isVisible():
            return  # It has been closed, and could be deleted while a slow disk is read.
        dragging = QApplication.mouseButtons() != Qt.MouseButton.NoButton
        if not (dragging or QApplication.activeModalWidget() or is_busy(self._window)):
            for document, stored in list(self._files.stored.items()):
                if document.path and ((stamp := stamp_of(document.path)) is None or stamp != stored.stamp):
                    self._handle_change(document)

    def _before_saving(self, document: Document) -> None:
        self._handle_change(document, "Not saved yet. ")

    def _dismiss(self, document: Document) -> None:
        self._missing.discard(document)
        self._notices.dismiss(f"disk {id(document)}")

    def _handle_change(self, document: Document, prefix: str = "") -> None:
        path, old, topic = document.path, self._files.stored[document], f"disk {id(document)}"
        assert path
        if (stamp := stamp_of(path)) is None:
            if document not in self._missing:
                self._missing.add(document)
                text = f"{path.name} was deleted or moved. Save it to put it back."
                self._notices.post(
                    topic, text, {"Save": lambda: self._files.save(document)}, "warning", document
                )
            return
        try:
            new = wait_for(self._window, lambda: f"Reading {path.name}…", lambda: read_stored(path, old))
        except InputError as error:
            self._files.stored[document] = old.seen_at(stamp)
            remedies = {
                "Replace It with Mine": lambda: self._files.overwrite(document),
                "Save As…": lambda: self._files.choose_and_save(document),
            }
            self._notices.post(
                topic, f"{prefix}The file changed on disk. {error}", remedies, "error", document
            )
            return
        if new.data != old.data:
            self._window.workspace.finish_typing.emit()
            self._dismiss(document)
            self._reload_or_merge(document, old, new, prefix)
        elif document in self._missing:
            self._dismiss(document)
        self._files.stored[document] = new

    def _reload_or_merge(self, document: Document, old: Stored, new: Stored, prefix: str) -> None:
        name, mine = name_of(document), document.chart
        if not document.modified:
            self._apply(document, "Reload from disk", new.chart)
            document.undo_stack.setClean()
            self._window.tell(f"{name} changed on disk and was reloaded")
            return
        from model.versions.merge import merge

        merged = wait_for(self._window, lambda: "Merging…", lambda: merge(old.chart, mine, new.chart))
        # No earlier step matches the file any more.
        document.undo_stack.resetClean()
        self._apply(document, "Merge the changes on disk", merged)
        outcome = (
            "Some clash with yours: settle them in Conflicts." if merged.conflicts else "Nothing clashed."
        )
        text = f"{prefix}{name} changed on disk, and those changes were merged with yours. {outcome}"
        remedies = {
            "Keep Only Mine": lambda: self._apply(document, "Keep only my changes", mine),
            "Take Only Theirs": lambda: self._apply(document, "Take only the changes on disk", new.chart),
        }
        self._notices.post(topic := f"disk {id(document)}", text, remedies, "warning", document)
        # Either would also throw away whatever is done from here on.
        self._notices.expire_remedies(topic, document.undo_stack.indexChanged)

    def _apply(self, document: Document, title: str, chart: Chart) -> None:
        if chart.key != document.chart.key:
            document.rekey(chart.key)
        document.edit(title, chart)
