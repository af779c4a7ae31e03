"""The commands that compare versions and set up git, and the watches for conflicts and an old setup."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from editor.core.background import Background
from editor.core.document import Document, Mark
from editor.files.derived_views import DerivedViews
from editor.files.files import Files
from editor.files.open_project import OpenProject
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import wait_for
from editor.widgets.file_dialogs import ask_for_file
from editor.widgets.notices import Notices
from model.chart import Chart
from model.errors import InputError
from model.storage.chart_file import stem_of
from model.versions.revisions import load_chart_revision
from model.versions.wording import conflict_words


def compare_with_commit(window: MainWindow) -> None:
    from model.versions.git import last_commit

    source = window.part(DerivedViews).source_of(window.workspace.document)
    if (path := source.path) is None:
        raise InputError("This chart has no file yet, so it is in no commit.")
    _compare(
        window, source, wait_for(window, lambda: "Asking git…", lambda: last_commit(path)), "last commit"
    )


def compare_with_file(window: MainWindow) -> None:
    source = window.part(DerivedViews).source_of(window.workspace.document)
    if path := ask_for_file(window, "Compare with", window.part(Files).folder):
        old = wait_for(window, lambda: f"Reading {path.name}…", lambda: load_chart_revision(path))
        _compare(
            window, source, old.but(key=old.key or source.chart.key), f"{path.parent.name}/{stem_of(path)}"
        )


def _compare(window: MainWindow, source: Document, old: Chart, version: str) -> None:
    from editor.versions.changes import Changes

    window.show_panel(PanelId.CHANGES)
    window.part(Changes).compare(source, old, version)


def set_up_git(window: MainWindow) -> None:
    path = window.workspace.document.path
    folder = path.parent if path else window.part(OpenProject).root
    if folder is None:
        raise InputError("Open a chart or a project that is in a git repository first.")
    _set_up(window, folder)


def _set_up(window: MainWindow, folder: Path) -> None:
    from editor.core.git_setup import summary, this_program
    from model.versions.git_setup import set_up_merging

    done = set_up_merging(folder, this_program())
    hooks = " You have git hooks of your own: cuechart setup-git prints the lines to add to them."
    window.part(Notices).post("git", summary(done) + (hooks if done.unwritten_hooks else ""))


class GitSetupWatcher(QObject):
    """Offers to renew a repository's setup before a merge finds that it no longer works."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._background, self._seen = window, Background(self), set[Path]()
        window.workspace.switched.connect(self._look)

    def _look(self) -> None:
        path = self._window.workspace.document.path
        if path and path.parent not in self._seen:
            self._background.start(lambda _: (path.parent, _is_outdated(path.parent)), self._offer)

    def _offer(self, found: tuple[Path, bool]) -> None:
        folder, outdated = found
        self._seen.add(folder)
        if outdated:
            notices = self._window.part(Notices)
            text = "Git merging here was set up by an older Cuechart, or by one that has been moved."
            renew = partial(notices.attempt, partial(_set_up, self._window, folder))
            notices.post("git setup", text, {"Set Up Again": renew}, "warning")


def _is_outdated(folder: Path) -> bool:
    from model.versions.git_setup import is_outdated

    return is_outdated(folder)


class ConflictWatcher(QObject):
    """Badges what is in conflict, and brings up the Conflicts panel when there is something new in it."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._seen = window, set[str]()
        window.workspace.chart_changed.connect(self._look)

    def _look(self) -> None:
        document = self._window.workspace.document
        chart = document.chart
        marks = {
            each.element: Mark("error", conflict_words(chart, each)) for each in chart.conflicts.values()
        }
        document.set_marks("conflicts", marks)
        if chart.conflicts.keys() - self._seen and not document.locked:
            self._window.show_panel(PanelId.CONFLICTS)
        self._seen = set(chart.conflicts)
