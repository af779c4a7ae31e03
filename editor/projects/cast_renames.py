"""Keeps `active("mira/Partner")` and `mira.mood` in step with Mira's chart.

Open charts follow her tab as it is edited, and files follow her file when it is saved.
"""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from editor.core.document import Document
from editor.files.files import Files, versions_folder
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import is_busy, wait_for
from editor.widgets.notices import Notices
from model.chart import Chart
from model.chart.diff import changed_keys, is_same
from model.errors import InputError
from model.project.project_file import project_root
from model.storage.chart_file import stem_of
from model.storage.library import SAVED
from model.versions.cast_renames import (
    Outlines,
    follow_cast,
    follow_saved_chart,
    outlines_read_by,
    present_outlines,
)
from model.wording import listed


class CastRenames(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._workspace, self._files = window, window.workspace, window.part(Files)
        self._agreed: dict[Document, Outlines] = {}
        """The versions of the other characters whose names each chart uses."""
        self._saved: dict[Document, Chart] = {}
        self._timer = QTimer(self, interval=400, singleShot=True)
        self._timer.timeout.connect(self._follow_when_free)
        self._workspace.opened.connect(self._watch)
        self._workspace.closed.connect(self._after_closing)
        self._workspace.switched.connect(self.follow)
        self._files.saved.connect(self._after_saving)
        for document in self._workspace.documents:
            self._watch(document)

    def _watch(self, document: Document) -> None:
        self._saved[document] = document.chart
        root = _root_of(document)
        self._agreed[document] = outlines_read_by(document.chart, root, SAVED) if root else {}
        document.changed.connect(self._after_editing)

    def _after_editing(self, old: Chart, new: Chart) -> None:
        if _may_have_renames(old, new):
            self._timer.start()

    def _follow_when_free(self) -> None:
        self._timer.start() if is_busy(self._window) else self.follow()

    def follow(self) -> None:
        """A chart gains no undo step from this: undoing the rename itself takes it back."""
        library = self._workspace.library()
        for document, old in list(self._agreed.items()):
            if root := _root_of(document):
                new = present_outlines(old, root, library)
                if (chart := follow_cast(document.chart, old, new)) is not document.chart:
                    document.rewrite_history(partial(follow_cast, old=old, new=new))
                    document.refresh_context()
                    document.restore(chart)
                self._agreed[document] = new | outlines_read_by(chart, root, library)

    def _after_closing(self, document: Document) -> None:
        """Renames that were not saved are taken back, perhaps in a chart that was saved with them."""
        del self._agreed[document], self._saved[document]
        self.follow()
        for each in self._agreed:
            stored = self._files.stored.get(each)
            if (
                stored
                and not each.modified
                and self._is_alone(each)
                and not is_same(stored.chart, each.chart)
            ):
                each.undo_stack.resetClean()

    def _is_alone(self, document: Document) -> bool:
        """Whether it reads others, and none of them has unsaved changes."""
        read = self._agreed[document]
        return bool(read) and not any(each.modified and each.path in read for each in self._agreed)

    def _after_saving(self, document: Document) -> None:
        path, root, stored = document.path, _root_of(document), self._files.stored[document]
        before, self._saved[document] = self._saved[document], stored.chart
        self.follow()
        if not (path and root and _may_have_renames(before, stored.chart)):
            return
        work = partial(follow_saved_chart, root, path, before, versions_folder())
        written, failures = wait_for(self._window, lambda: "Updating the charts that read this one…", work)
        for each in self._workspace.documents:
            done, held = written.get(each.path or root), self._files.stored.get(each)
            if done and held and held.data == done.before.data:
                self._files.stored[each] = done.after
        if written:
            self._window.tell(
                f"Saved {path.name}, and renamed in {listed([stem_of(x) for x in written], most=3)}"
            )
        for error in failures:
            cause = f"{error.cause}, so it still uses the old names of {stem_of(path)}"
            self._window.part(Notices).show_error(InputError(cause, error.file))


def _root_of(document: Document) -> Path | None:
    return project_root(document.path) if document.path and not document.locked else None


def _may_have_renames(old: Chart, new: Chart) -> bool:
    def place(chart: Chart, key: str) -> object:
        state = chart.states.get(key)
        return state and (state.name, state.parent, state.link)

    moved = any(place(old, key) != place(new, key) for key in changed_keys(old.states, new.states))
    return moved or old.key != new.key or old.outputs != new.outputs
