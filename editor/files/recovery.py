"""Keeps a draft of all unsaved work, and offers back the drafts of a Cuechart that was killed."""

import shutil
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile, QObject, QTimer

from editor.document import Document
from editor.files.files import Files
from editor.files.notices import Notices
from editor.home import home
from editor.unfinished import Typed
from editor.window import MainWindow
from model.ids import new_id
from model.refusal import Refusal
from model.storage.folders import make_folder
from model.versions.drafts import (
    Draft,
    discard_draft,
    drafts_in,
    read_draft,
    write_draft,
    write_form,
    written_at,
)
from model.versions.form_drafts import FormDraft

INTERVAL_MS = 1500
"""How often drafts are brought up to date. With the time to write one, this is the most that can be lost."""
Found = dict[Path, Draft | FormDraft]


def _lock(session: Path) -> QLockFile | None:
    """None while the process that owns this folder is alive."""
    lock = QLockFile(f"{session}.lock")
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


class Recovery(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._files, self._notices = window, window.part(Files), window.part(Notices)
        self._session = home() / "recovery" / new_id()
        self._locks: dict[Path, QLockFile | None] = {}
        self._drafts: dict[Document, tuple[Path, Draft, Typed | None]] = {}
        self.forms: dict[QObject, Callable[[], FormDraft | None]] = {}
        """For each dialog or panel, what gives the work in it that is in no chart and no file."""
        self.restorers: dict[type[FormDraft], Callable[[Any], object]] = {}
        """Each gives a kind of draft back to the designer, or refuses."""
        self._form_drafts: dict[QObject, tuple[Path, FormDraft]] = {}
        # One thread, so that drafts are written and discarded in order.
        self._writer = ThreadPoolExecutor(1)
        self._jobs: list[Future[None]] = []
        self._warned = False
        self.timer = QTimer(self, interval=INTERVAL_MS)
        self.timer.timeout.connect(self._tick)
        self.timer.start()
        self._files.saved.connect(self._update)
        window.workspace.closed.connect(self._update)

    def flush(self) -> bool:
        """Writes every draft now. Whether all unsaved work is safe."""
        self._update()
        return self._collect()

    def finish(self) -> None:
        """On a proper exit, when every chart has been saved or given up."""
        self.timer.stop()
        self._collect()
        self._drafts.clear()
        self._form_drafts.clear()
        self._remove(self._session)

    def offer(self) -> None:
        """Drafts that are neither recovered nor discarded are offered again at the next start."""
        found: Found = {}
        for session in sorted(each for each in self._session.parent.glob("*") if each.is_dir()):
            if session not in self._locks and (lock := _lock(session)):
                self._locks[session] = lock
                found.update(self._read(session))
        if found:
            names = ", ".join(each.title for each in found.values())
            when = max(map(written_at, found))
            text = f"Cuechart stopped on {when.day} {when:%B at %H:%M} with unsaved changes to {names}."
            remedies = {"Recover": lambda: self._recover(found), "Discard": lambda: self._discard(found)}
            self._notices.post("recovery", text, remedies, "warning")

    def _read(self, session: Path) -> Found:
        found: Found = {}
        for folder in drafts_in(session):
            try:
                draft = read_draft(folder)
            except Refusal as refusal:
                self._keep(folder, f"Unsaved work could not be read back. {refusal}")
                continue
            if isinstance(draft, Draft) and draft.is_saved():
                discard_draft(folder)
            else:
                found[folder] = draft
        if not drafts_in(session):
            self._remove(session)
        return found

    def _recover(self, found: Found) -> None:
        """Charts come first, since a translation may be of a line that was not saved."""
        restored = dict(found)
        for draft in found.values():
            if isinstance(draft, Draft):
                self._recover_chart(draft)
        for folder, draft in found.items():
            try:
                if not isinstance(draft, Draft):
                    self.restorers[type(draft)](draft)
            except Refusal as refusal:
                del restored[folder]
                self._keep(folder, f"Could not recover {draft.title}. {refusal}")
        if self.flush():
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

    def _keep(self, folder: Path, why: str) -> None:
        self._notices.post(str(folder), why, {"Discard": lambda: discard_draft(folder)}, "error")

    def _discard(self, found: Found) -> None:
        for folder in found:
            discard_draft(folder)
            if not drafts_in(folder.parent):
                self._remove(folder.parent)

    def _remove(self, session: Path) -> None:
        shutil.rmtree(session, ignore_errors=True)
        if lock := self._locks.pop(session, None):
            lock.unlock()

    def _tick(self) -> None:
        if all(job.done() for job in self._jobs):
            self._collect()
            self._update()

    def _update(self) -> None:
        self._update_charts()
        self._update_forms()

    def _update_forms(self) -> None:
        drafts = {owner: draft for owner, read in self.forms.items() if (draft := read())}
        for owner in self._form_drafts.keys() - drafts.keys():
            self._jobs.append(self._writer.submit(discard_draft, self._form_drafts.pop(owner)[0]))
        for owner, draft in drafts.items():
            folder, old = self._form_drafts.get(owner, (self._session / new_id(), None))
            if draft != old or self._warned:
                self._form_drafts[owner] = folder, draft
                self._jobs.append(self._writer.submit(self._write_form, folder, draft))

    def _update_charts(self) -> None:
        workspace = self._window.workspace
        typing = {workspace.document: workspace.unfinished.typed()}
        unsaved = [
            each for each in workspace.documents if (each.modified or typing.get(each)) and not each.locked
        ]
        for document in [each for each in self._drafts if each not in unsaved]:
            self._jobs.append(self._writer.submit(discard_draft, self._drafts.pop(document)[0]))
        for document in unsaved:
            draft = Draft(document.chart, document.path, self._files.stored.get(document))
            typed = typing.get(document)
            old_folder, old, old_typed = self._drafts.get(document, (None, None, None))
            folder = (
                old_folder if old_folder and old and old.has_origin_of(draft) else self._session / new_id()
            )
            same = old and old.chart is draft.chart and (folder, typed) == (old_folder, old_typed)
            if not same or self._warned:
                self._drafts[document] = folder, draft, typed
                self._jobs.append(self._writer.submit(self._write, folder, draft, typed, old_folder))

    def _write(self, folder: Path, draft: Draft, typed: Typed | None, replaced: Path | None) -> None:
        self._claim()
        write_draft(folder, replace(draft, chart=typed.added_to(draft.chart)) if typed else draft)
        if replaced and replaced != folder:
            discard_draft(replaced)

    def _write_form(self, folder: Path, draft: FormDraft) -> None:
        self._claim()
        write_form(folder, draft)

    def _claim(self) -> None:
        if not self._locks.get(self._session):
            make_folder(self._session.parent)
            self._locks[self._session] = _lock(self._session)

    def _collect(self) -> bool:
        """Waits for the writes that were begun. Whether they all worked."""
        jobs, self._jobs = self._jobs, []
        fault = next(filter(None, [job.exception() for job in jobs]), None)
        if fault and not self._warned:
            text = f"Unsaved changes would not survive a crash, so save often. {fault}"
            self._notices.post("drafts", text, level="warning")
        elif jobs and not fault:
            self._notices.dismiss("drafts")
        self._warned = bool(fault) if jobs else self._warned
        return not fault
