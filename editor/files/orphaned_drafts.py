"""Crash recovery: finds the drafts left by a process that died, and offers to restore them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from editor.files.draft_folder import DraftFolder
from editor.files.files import Files
from editor.shell.window import MainWindow
from editor.widgets.notices import Notices
from model.errors import InputError
from model.versions.drafts import Draft, discard_draft, drafts_in, read_draft, written_at
from model.versions.form_drafts import FormDraft

DraftsByFolder = dict[Path, Draft | FormDraft]


class OrphanedDrafts:
    def __init__(self, window: MainWindow, own_folder: Path, flush: Callable[[], bool]) -> None:
        """`own_folder` is this process's. `flush` writes the window's drafts and tells if that worked."""
        self._window, self._files, self._notices = window, window.part(Files), window.part(Notices)
        self._own_folder, self._flush = own_folder, flush
        self._claimed: dict[Path, DraftFolder] = {}
        self.restorers: dict[type[FormDraft], Callable[[Any], object]] = {}
        """For each type of draft, the function that restores it or raises `InputError`."""

    def offer(self) -> None:
        """Drafts that are neither recovered nor discarded are offered again at the next start."""
        found: DraftsByFolder = {}
        for session in sorted(each for each in self._own_folder.parent.glob("*") if each.is_dir()):
            if session not in (self._own_folder, *self._claimed) and (folder := DraftFolder(session)).claim():
                self._claimed[session] = folder
                found.update(self._read(session))
        if found:
            names = ", ".join(each.title for each in found.values())
            when = max(map(written_at, found))
            text = f"Cuechart stopped on {when.day} {when:%B at %H:%M} with unsaved changes to {names}."
            remedies = {"Recover": lambda: self._recover(found), "Discard": lambda: self._discard(found)}
            self._notices.announce("recovery", text, remedies, "warning")

    def _read(self, session: Path) -> DraftsByFolder:
        found: DraftsByFolder = {}
        for folder in drafts_in(session):
            try:
                draft = read_draft(folder)
            except InputError as error:
                self._report_failure(folder, f"Unsaved work could not be read back. {error}")
                continue
            if isinstance(draft, Draft) and draft.is_saved():
                discard_draft(folder)
            else:
                found[folder] = draft
        if not drafts_in(session):
            self._claimed.pop(session).remove()
        return found

    def _recover(self, found: DraftsByFolder) -> None:
        """Charts come first, since a translation may be of a line that was not saved."""
        restored = dict(found)
        for draft in found.values():
            if isinstance(draft, Draft):
                self._recover_chart(draft)
        for folder, draft in found.items():
            try:
                if not isinstance(draft, Draft):
                    self.restorers[type(draft)](draft)
            except InputError as error:
                del restored[folder]
                self._report_failure(folder, f"Could not recover {draft.title}. {error}")
        if self._flush():
            self._discard(restored)

    def _recover_chart(self, draft: Draft) -> None:
        document = self._files.document_at(draft.path) if draft.path else None
        if document and not document.modified:
            self._window.workspace.remove(document)
        # If it has new changes as well, both sets stay: the recovered ones as an untitled chart.
        path = None if document in self._window.workspace.documents else draft.path
        document = self._window.workspace.add(
            draft.saved.chart if path and draft.saved else draft.chart, path
        )
        document.edit("Recover unsaved changes", draft.chart)
        if not document.modified:
            document.undo_stack.resetClean()
        if path and draft.saved:
            self._files.stored[document] = draft.saved

    def _report_failure(self, folder: Path, message: str) -> None:
        self._notices.announce(str(folder), message, {"Discard": lambda: discard_draft(folder)}, "error")

    def _discard(self, found: DraftsByFolder) -> None:
        for folder in found:
            discard_draft(folder)
        for session in {folder.parent for folder in found}:
            if not drafts_in(session):
                self._claimed.pop(session).remove()
