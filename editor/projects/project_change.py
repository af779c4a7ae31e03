"""Writes a changed project, and takes its charts and scenarios through its renames, on disk and in tabs."""

from dataclasses import dataclass, field
from pathlib import Path

from editor.core.document import Document
from editor.files.files import Files, name_of, versions_folder
from editor.files.open_project import OpenProject
from editor.panels.rename_notice import announce_event_renames, rename_topic
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import wait_for
from editor.widgets.notices import Notices
from model.chart import Chart
from model.chart.diff import is_same
from model.errors import InputError
from model.project.project_file import Project
from model.scenarios.project_renames import capture_baselines, update_names
from model.versions.project_renames import (
    Rewritten,
    belongs_to,
    change_project,
    follow_renames,
    renames_between,
)


@dataclass
class ProjectChange:
    window: MainWindow
    root: Path
    old: Project
    new: Project
    undone: "ProjectChange | None" = None
    """The change that this one takes back."""
    written: dict[Path, Rewritten] = field(default_factory=dict)
    followed: dict[Document, tuple[Chart, Chart]] = field(default_factory=dict)
    """The open charts that changed, before and after."""

    def apply(self) -> None:
        """Does all of it or, after a refusal, none. An open chart's unsaved changes stay unsaved."""
        window, root, old, new = self.window, self.root, self.old, self.new
        renamed = bool(renames_between(old.shared, new.shared))
        documents = [
            each
            for each in window.workspace.documents
            if renamed and each.path and belongs_to(each.path, root) and not each.locked
        ]
        for document in documents:
            try:
                self._follow(document.chart)
            except InputError as error:
                raise InputError(error.cause, name_of(document)) from error
        versions, undone = versions_folder(), self.undone.written if self.undone else None
        formers = (
            wait_for(window, lambda: "Reading scenarios…", lambda: capture_baselines(root)) if renamed else {}
        )
        self.written = wait_for(
            window, lambda: "Updating charts…", lambda: change_project(root, old, new, versions, undone)
        )
        window.workspace.document.refresh_context()
        for document in documents:
            self._update(document)
        for fault in wait_for(window, lambda: "Updating scenarios…", lambda: update_names(formers)):
            window.part(Notices).show_error(fault)
        # One notice speaks for the project, in place of one for each chart that declares the event too.
        for document, (before, after) in self.followed.items():
            if before.events != after.events:
                window.part(Notices).dismiss(rename_topic(document))
        # After an undo the events are as they were, and there is nothing for game code to follow.
        if self.undone:
            window.part(Notices).dismiss(rename_topic(root))
        else:
            announce_event_renames(window, root, old.shared, new.shared)
        window.workspace.document.refresh_context()
        window.part(OpenProject).changed.emit()

    def _follow(self, chart: Chart) -> Chart:
        for before, after in self.undone.followed.values() if self.undone else ():
            if is_same(after, chart):
                return before
        return follow_renames(chart, self.old.shared, self.new.shared, self.undone is not None)

    def _follow_if_possible(self, chart: Chart) -> Chart:
        """An earlier step may have a name that clashes. It stays as it is, for the checks to report."""
        try:
            return self._follow(chart)
        except InputError:
            return chart

    def _update(self, document: Document) -> None:
        files, before = self.window.part(Files), document.chart
        stored, done = files.stored.get(document), self.written.get(document.path or self.root)
        if done and stored and stored.data == done.before.data:
            files.stored[document] = done.after
        document.rewrite_history(self._follow_if_possible)
        if not is_same(after := self._follow_if_possible(before), before):
            self.followed[document] = before, after
            document.restore(after)
