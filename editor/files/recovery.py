"""Keeps a draft of every unsaved chart, and offers back the drafts of a Cuechart that was killed."""

import shutil
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from editor.document import Document
from editor.files.files import Files
from editor.files.notices import Notices
from editor.home import home
from editor.unfinished import Typed
from editor.window import MainWindow
from model.ids import new_id
from model.refusal import Refusal
from model.storage.chart_file import stem_of
from model.storage.folders import make_folder
from model.versions.drafts import Draft, discard_draft, drafts_in, read_draft, write_draft, written_at

INTERVAL_MS = 1500
"""How often drafts are brought up to date. With the time to write one, this is the most that can be lost."""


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
        self._remove(self._session)

    def offer(self) -> None:
        """Drafts that are neither recovered nor discarded are offered again at the next start."""
        found: dict[Path, Draft] = {}
        for session in sorted(each for each in self._session.parent.glob("*") if each.is_dir()):
            if session not in self._locks and (lock := _lock(session)):
                self._locks[session] = lock
                found.update(self._read(session))
        if found:
            names = ", ".join(
                stem_of(each.path) if each.path else "an untitled chart" for each in found.values()
            )
            when = max(map(written_at, found))
            text = f"Cuechart stopped on {when.day} {when:%B at %H:%M} with unsaved changes to {names}."
            remedies = {"Recover": lambda: self._recover(found), "Discard": lambda: self._discard(found)}
            self._notices.post("recovery", text, remedies, "warning")

    def _read(self, session: Path) -> dict[Path, Draft]:
        found = {}
        for folder in drafts_in(session):
            try:
                draft = read_draft(folder)
            except Refusal as refusal:
                remedies = {"Discard": lambda folder=folder: discard_draft(folder)}
                self._notices.post(
                    str(folder), f"Unsaved work could not be read back. {refusal}", remedies, "error"
                )
                continue
            if draft.is_saved():
                discard_draft(folder)
            else:
                found[folder] = draft
        if not drafts_in(session):
            self._remove(session)
        return found

    def _recover(self, found: dict[Path, Draft]) -> None:
        for draft in found.values():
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
        if self.flush():
            self._discard(found)

    def _discard(self, found: dict[Path, Draft]) -> None:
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
        if not self._locks.get(self._session):
            make_folder(self._session.parent)
            self._locks[self._session] = _lock(self._session)
        write_draft(folder, replace(draft, chart=typed.added_to(draft.chart)) if typed else draft)
        if replaced and replaced != folder:
            discard_draft(replaced)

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
