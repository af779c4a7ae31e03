"""Typed translations as steps in their chart's history. Each step is written to the PO file at once."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand

from editor.core.document import Document
from editor.files.files import Files
from editor.shell.window import MainWindow
from editor.translation.store import TranslationStore
from editor.widgets.busy_indicator import wait_for
from editor.widgets.notices import Notices
from model.dialogue.translation.retranslation import Retranslation
from model.errors import InputError
from model.versions.form_drafts import TranslationDraft


class TranslationHistory(QObject):
    stepped = Signal(object)
    """A `Retranslation` that is being made or taken back."""

    def __init__(self, window: MainWindow, store: TranslationStore) -> None:
        super().__init__(store)
        self._window, self._workspace, self._store = window, window.workspace, store

    def record(self, change: Retranslation) -> None:
        document = self._workspace.document
        was_saved = not document.modified
        document.undo_stack.push(_Step(change, partial(self._write, document)))
        if was_saved:  # The step at which it was saved may have been an undone translation, now gone.
            document.undo_stack.setClean()

    def recover(self, draft: TranslationDraft) -> None:
        """Returns only once the text is in its file."""
        if not (document := self._window.part(Files).open(Path(draft.path))):
            raise InputError(f"Its chart cannot be opened. You had typed: {draft.text}")
        change = Retranslation(draft.language, draft.line, draft.text)
        try:
            wait_for(
                self._window, lambda: "Recovering…", partial(change.apply, document.chart, Path(draft.path))
            )
        except InputError as error:
            raise InputError(f"{error}. You had typed: {draft.text}") from error
        self.record(change)

    def _write(self, document: Document, change: Retranslation, forwards: bool) -> None:
        notices = self._window.part(Notices)

        def again() -> None:
            if document in self._workspace.documents:
                self._workspace.switch_to(document)
                self._write(document, change, True)

        def not_saved(error: InputError) -> None:
            text = f"A translation was not saved. {error}. You typed: {change.text}"
            notices.post(f"translation {change.language} {change.line}", text, {"Try Again": again}, "error")

        self.stepped.emit(change)
        if forwards:
            self._store.write(change.apply, not_saved)
        else:
            self._store.write(change.revert, notices.show_error)


class _Step(QUndoCommand):
    def __init__(self, change: Retranslation, write: Callable[[Retranslation, bool], object]) -> None:
        super().__init__("Translation")
        self._change, self._write = change, write

    def redo(self) -> None:
        self._write(self._change, True)

    def undo(self) -> None:
        self._write(self._change, False)
