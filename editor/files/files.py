"""New, open, save and close. A file that cannot be read or written gets a notice, and nothing is lost."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from editor.core.document import Document
from editor.core.home import home
from editor.files.companion_files import copy_companions
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import is_busy, wait_for
from editor.widgets.file_dialogs import ask_to_save, ask_what_to_open, ask_where_to_save, first_folder
from editor.widgets.notices import Notices
from model.chart import Chart
from model.chart.ids import key_from
from model.errors import InputError
from model.project.project_file import PROJECT_FILE
from model.storage.chart_file import SUFFIX, stem_of, with_key
from model.storage.stored import ChangedOnDisk, Stored, read_stored, store


def name_of(document: Document) -> str:
    return document.label or (stem_of(document.path) if document.path else document.chart.key or "Untitled")


def versions_folder() -> Path:
    return home() / "versions"


def is_sample_copy(path: Path) -> bool:
    """Whether this is the scratch copy of one sample, which has yet to be given a place of its own."""
    return path.parent.parent == (home() / "samples").resolve()


def _is_same_file(one: Path, other: Path) -> bool:
    """On macOS, names that differ in letter case are one file, and `resolve` does not say so."""
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return one.resolve() == other.resolve()


class Files(QObject):
    saved = Signal(object)
    """A document that was just written."""
    used = Signal(object)
    """The path of a chart or folder that was opened or saved."""
    renamed = Signal(object, object, str)
    """A document saved under a new name, with the path and the key that it had before."""
    folder_opened = Signal(object)
    changed_on_disk = Signal(object)
    """A document that was not saved because its file holds someone else's change."""
    emptied = Signal()
    """The last chart was closed."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._workspace, self._notices = window, window.workspace, window.part(Notices)
        self.stored: dict[Document, Stored] = {}
        self.preparers: list[Callable[[Chart], object]] = []
        """Each is given a chart that is about to be opened, off the main thread, to do slow work early."""
        self.folder = first_folder()
        """Where file dialogs start."""
        self._workspace.closed.connect(self._forget)

    def new(self) -> Document:
        return self._workspace.add(Chart())

    def is_empty(self) -> bool:
        """Whether the window holds nothing but a blank chart."""
        return all(each.path is None and each.chart == Chart() for each in self._workspace.documents)

    def document_at(self, path: Path) -> Document | None:
        return next((d for d in self._workspace.documents if d.path and _is_same_file(d.path, path)), None)

    def open(self, path: Path) -> Document | None:
        """Opens a chart, or shows it if it is open already. A folder opens as a project."""
        path = (path.parent if path.name == PROJECT_FILE else path).resolve()
        if path.is_dir():
            self.folder_opened.emit(path)
            self._mark_used(path)
            return None
        if not (document := self.document_at(path)):
            try:
                stored = wait_for(self._window, lambda: f"Opening {path.name}…", lambda: self._read(path))
            except InputError as error:
                self._notices.show_error(error)
                return None
            self._notices.dismiss(f"refused {path}")
            document = self._workspace.add(stored.chart, path)
            self.stored[document] = stored
        self._workspace.switch_to(document)
        self._mark_used(path)
        return document

    def _read(self, path: Path) -> Stored:
        stored = read_stored(path)
        for prepare in self.preparers:
            prepare(stored.chart)
        return stored

    def choose_and_open(self) -> None:
        for path in ask_what_to_open(self._window, self.folder):
            self.open(path)

    def save(self, document: Document | None = None) -> bool:
        """Whether the chart is now safely in its file."""
        document = document or self._workspace.document
        if document.path is None or is_sample_copy(document.path):
            return self.choose_and_save(document)
        chart = with_key(document.chart, document.path)
        return self._write(document, chart, document.path, self.stored.get(document))

    def save_all(self) -> bool:
        return all(self.save(each) for each in list(self._workspace.documents) if each.modified)

    def choose_and_save(self, document: Document | None = None) -> bool:
        document = document or self._workspace.document
        suggestion = document.path
        if suggestion is None or is_sample_copy(suggestion):
            suggestion = self.folder / f"{document.chart.key or 'untitled'}{SUFFIX}"
        self._workspace.switch_to(document)
        path = None if self._reject_if_locked(document) else ask_where_to_save(self._window, suggestion)
        return path is not None and self.save_as(path, document)

    def save_as(self, path: Path, document: Document | None = None) -> bool:
        """A copy under another name takes that name as its key, so that it has exports of its own."""
        document, path = document or self._workspace.document, path.resolve()
        old_path, chart = document.path, document.chart
        if self._reject_if_locked(document):
            return False
        if (open_document := self.document_at(path)) is document:
            return self._write(document, with_key(chart, path), path, self.stored.get(document))
        if open_document:
            self._notices.show_error(
                InputError("is open in another tab; close that first, or pick a name", path)
            )
            return False
        keeps_key = old_path is None or stem_of(old_path) == stem_of(path)
        keyed = with_key(chart, path) if keeps_key else chart.but(key=key_from(stem_of(path)))
        if not self._write(document, keyed, path, None):
            return False
        if old_path:
            self._notices.attempt(lambda: copy_companions(document, old_path, chart.key))
        self.renamed.emit(document, None if not old_path or is_sample_copy(old_path) else old_path, chart.key)
        return True

    def overwrite(self, document: Document) -> bool:
        """Saves over whatever the file holds, which is kept among its earlier versions."""
        path = document.path
        return path is not None and self._write(document, with_key(document.chart, path), path, None)

    def close(self, document: Document | None = None) -> bool:
        document = document or self._workspace.document
        if not self._confirm_close(document):
            return False
        last = self._workspace.documents == [document]
        self._workspace.remove(document)
        if last:
            self.emptied.emit()
        return True

    def may_close_all(self) -> bool:
        return not is_busy(self._window) and all(map(self._confirm_close, list(self._workspace.documents)))

    def _confirm_close(self, document: Document) -> bool:
        self._workspace.finish_typing.emit()
        if not document.modified:
            return True
        self._workspace.switch_to(document)
        answer = ask_to_save(self._window, name_of(document))
        return answer is False or (answer is True and self.save(document))

    def _reject_if_locked(self, document: Document) -> bool:
        if document.locked:
            document.edit_refused.emit(document.locked)
        return bool(document.locked)

    def _write(self, document: Document, chart: Chart, path: Path, expected: Stored | None) -> bool:
        before, versions, topic = document.chart, versions_folder(), f"saving {id(document)}"
        try:
            self.stored[document] = wait_for(
                self._window, lambda: f"Saving {path.name}…", lambda: store(chart, path, expected, versions)
            )
        except ChangedOnDisk:
            self._workspace.switch_to(document)
            self.changed_on_disk.emit(document)
            return False
        except InputError as error:
            text = f"Not saved. {error}. Your changes are still here, and nothing on disk was touched."
            # Save All must not leave the failure out of sight, behind another tab.
            self._workspace.switch_to(document)
            self._notices.post(topic, text, {"Save As…": lambda: self.choose_and_save(document)}, "error")
            return False
        self._notices.dismiss(topic)
        # Work in the background, such as a layout, may have made an edit during the wait.
        up_to_date = document.chart is before
        moved, document.path = path != document.path, path
        if chart.key != document.chart.key:
            document.rekey(chart.key)
        if up_to_date:
            document.undo_stack.setClean()
        if moved:
            document.label = ""
            document.path_changed.emit()
        self._mark_used(path)
        self._window.tell(f"Saved {path.name}")
        self.saved.emit(document)
        return True

    def _mark_used(self, path: Path) -> None:
        if not path.is_relative_to(home().resolve()):
            self.folder = path if path.is_dir() else path.parent
            self.used.emit(path)

    def _forget(self, document: Document) -> None:
        self.stored.pop(document, None)
