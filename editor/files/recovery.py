"""Keeps a draft of all unsaved work, so that it can be recovered after a crash."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from editor.core.document import Document
from editor.core.home import home
from editor.core.pending_input import PendingText
from editor.files.draft_folder import DraftFolder
from editor.files.files import Files
from editor.files.orphaned_drafts import OrphanedDrafts
from editor.shell.window import MainWindow
from editor.widgets.notices import Notices
from model.chart.ids import new_id
from model.versions.drafts import Draft, discard_draft, write_draft, write_form
from model.versions.form_drafts import FormDraft

INTERVAL_MS = 1500
"""How often drafts are brought up to date. With the time to write one, this is the most that can be lost."""


class Recovery(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._files, self._notices = window, window.part(Files), window.part(Notices)
        self._folder = DraftFolder(home() / "recovery" / new_id())
        self.orphaned_drafts = OrphanedDrafts(window, self._folder.path, self.flush)
        self._drafts: dict[Document, tuple[Path, Draft, PendingText | None]] = {}
        self.forms: dict[QObject, Callable[[], FormDraft | None]] = {}
        """For each dialog or panel, a function that returns its unsaved work that is in no chart."""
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
        return self._wait_for_writes()

    def finish(self) -> None:
        """On a proper exit, when every chart has been saved or given up."""
        self.timer.stop()
        self._wait_for_writes()
        self._drafts.clear()
        self._form_drafts.clear()
        self._folder.remove()

    def offer(self) -> None:
        self.orphaned_drafts.offer()

    def _tick(self) -> None:
        if all(job.done() for job in self._jobs):
            self._wait_for_writes()
            self._update()

    def _update(self) -> None:
        self._update_charts()
        self._update_forms()

    def _update_forms(self) -> None:
        drafts = {owner: draft for owner, read in self.forms.items() if (draft := read())}
        for owner in self._form_drafts.keys() - drafts.keys():
            self._jobs.append(self._writer.submit(discard_draft, self._form_drafts.pop(owner)[0]))
        for owner, draft in drafts.items():
            folder, old = self._form_drafts.get(owner, (self._folder.path / new_id(), None))
            if draft != old or self._warned:
                self._form_drafts[owner] = folder, draft
                self._jobs.append(self._writer.submit(self._write_form, folder, draft))

    def _update_charts(self) -> None:
        workspace = self._window.workspace
        pending_texts = {workspace.document: workspace.pending_input.current()}
        unsaved = [
            each
            for each in workspace.documents
            if (each.modified or pending_texts.get(each)) and not each.locked
        ]
        for document in [each for each in self._drafts if each not in unsaved]:
            self._jobs.append(self._writer.submit(discard_draft, self._drafts.pop(document)[0]))
        for document in unsaved:
            draft = Draft(document.chart, document.path, self._files.stored.get(document))
            pending = pending_texts.get(document)
            old_folder, old, old_pending = self._drafts.get(document, (None, None, None))
            folder = (
                old_folder
                if old_folder and old and old.has_origin_of(draft)
                else self._folder.path / new_id()
            )
            same = old and old.chart is draft.chart and (folder, pending) == (old_folder, old_pending)
            if not same or self._warned:
                self._drafts[document] = folder, draft, pending
                self._jobs.append(self._writer.submit(self._write, folder, draft, pending, old_folder))

    def _write(self, folder: Path, draft: Draft, pending: PendingText | None, replaced: Path | None) -> None:
        self._folder.claim()
        write_draft(folder, replace(draft, chart=pending.applied_to(draft.chart)) if pending else draft)
        if replaced and replaced != folder:
            discard_draft(replaced)

    def _write_form(self, folder: Path, draft: FormDraft) -> None:
        self._folder.claim()
        write_form(folder, draft)

    def _wait_for_writes(self) -> bool:
        """Waits for the writes that were begun. Whether they all worked."""
        jobs, self._jobs = self._jobs, []
        error = next(filter(None, [job.exception() for job in jobs]), None)
        if error and not self._warned:
            text = f"Unsaved changes would not survive a crash, so save often. {error}"
            self._notices.announce("drafts", text, level="warning")
        elif jobs and not error:
            self._notices.dismiss("drafts")
        self._warned = bool(error) if jobs else self._warned
        return not error
