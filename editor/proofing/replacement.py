"""A replacement across charts, as one undo step that stands in the history of each open one."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand

from editor.core.document import Document
from editor.files.files import Files, name_of, versions_folder
from editor.files.open_project import OpenProject
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import wait_for
from editor.widgets.notices import Notices
from model.dialogue.replacing import Rewording
from model.errors import InputError
from model.storage.stored import Stored
from model.versions.project_replace import replace_in_files
from model.wording import counted

ChartSource = Document | Path
"""An open chart, or the file of one that is not."""


class UndoableReplacement(QObject):
    """Undoing it in any chart undoes it in all, and keeps whatever else has changed.

    Open charts get an ordinary edit, and stay unsaved. The others are written at once.
    """

    def __init__(self, window: MainWindow, title: str, changes: Mapping[ChartSource, Rewording]) -> None:
        super().__init__(window)
        self._window, self._title, self._changes = window, title, changes
        self._applied = self._moving = False
        self._originals: dict[Path, Stored] = {}
        self._steps: dict[Document, tuple[QUndoCommand, bool]] = {}
        """Its step in each chart's history, and whether that was done when last seen."""

    def apply(self) -> None:
        self._move(True)
        current = self._window.workspace.document
        if current not in self._steps:
            current.undo_stack.push(QUndoCommand(self._title))
            self._track(current)

    def _track(self, document: Document) -> None:
        stack = document.undo_stack
        self._steps[document] = stack.command(stack.index() - 1), True
        document.history_changed.connect(partial(self._follow, document))

    def _position(self, document: Document) -> int | None:
        """None once the step has left the history."""
        stack, (step, _) = document.undo_stack, self._steps.get(document, (None, False))
        return next((index for index in range(stack.count()) if stack.command(index) is step), None)

    def _follow(self, document: Document) -> None:
        if document not in self._steps or document not in self._window.workspace.documents:
            return
        position, (step, was_done) = self._position(document), self._steps[document]
        if position is None:
            del self._steps[document]
        elif (is_done := position < document.undo_stack.index()) != was_done:
            self._steps[document] = step, is_done
            if not self._moving:
                self._set_applied(is_done, document)

    def _set_applied(self, applied: bool, asker: Document | None = None) -> None:
        """`asker` is the chart whose history has moved already."""
        notices, topic = self._window.part(Notices), f"replace {id(self)}"
        notices.dismiss(topic)
        if applied == self._applied:
            return
        try:
            self._move(applied, asker)
        except InputError as error:
            text = f"{self._title} was not {'redone' if applied else 'undone'} in the other charts. {error}"
            notices.announce(topic, text, {"Try Again": partial(self._set_applied, applied)}, "error")

    def _move(self, applied: bool, asker: Document | None = None) -> None:
        documents, files = dict[Document, Rewording](), dict[Path, Rewording]()
        for source, changes in self._changes.items():
            directed = changes if applied else changes.reversed()
            holder = self._holder(source)
            if isinstance(holder, Path):
                files[holder] = directed
            elif holder and holder.locked:
                raise InputError(holder.locked, name_of(holder))
            elif holder:
                documents[holder] = directed
        work = partial(replace_in_files, files, versions_folder(), self._originals)
        skipped = wait_for(self._window, lambda: "Updating charts…", work) if files else 0
        self._applied, self._moving = applied, True
        try:
            for document in dict.fromkeys((*documents, *self._steps)):
                has_moved = document is asker and document in self._changes
                if document in self._window.workspace.documents and not has_moved:
                    skipped += self._move_document(document, documents.get(document, Rewording(())))
        finally:
            self._moving = False
        self._window.part(OpenProject).rescan()
        self._window.workspace.document.refresh_context()
        if skipped:
            text = f"{self._title} left out {counted(skipped, 'line')} that changed in the meantime."
            self._window.part(Notices).announce(f"replace {id(self)}", text, level="warning")

    def _holder(self, source: ChartSource) -> ChartSource | None:
        """Where the chart is now: it may have been opened or closed since."""
        if isinstance(source, Document) and source in self._window.workspace.documents:
            return source
        path = source.path if isinstance(source, Document) else source
        return path and (self._window.part(Files).document_at(path) or path)

    def _move_document(self, document: Document, changes: Rewording) -> int:
        """Moves its history past this step if that is next there, or else makes the changes as a new step."""
        stack, position = document.undo_stack, self._position(document)
        if position == (stack.index() if self._applied else stack.index() - 1):
            stack.setIndex(stack.index() + (1 if self._applied else -1))
        chart, skipped = changes.apply(document.chart)
        if chart is not document.chart:
            document.edit(self._title if self._applied else f"Undo {self._title}", chart)
            if self._applied and position is None:
                self._track(document)
        return skipped
