"""The commands that compare versions and set up git, and the watch for a merge's conflicts."""

from PySide6.QtCore import QObject

from editor.document import Document, Mark
from editor.files.files import Files
from editor.files.notices import Notices
from editor.files.questions import ask_for_file
from editor.files.waiting import wait_for
from editor.projects.open_project import OpenProject
from editor.projects.views import Views
from editor.window import MainWindow
from model.chart import Chart
from model.refusal import Refusal
from model.storage.chart_file import stem_of
from model.versions.loose_copies import load_copy
from model.versions.wording import conflict_words


def compare_with_commit(window: MainWindow) -> None:
    from model.versions.git import last_commit

    source = window.part(Views).source_of(window.workspace.document)
    if (path := source.path) is None:
        raise Refusal("This chart has no file yet, so it is in no commit.")
    _compare(
        window, source, wait_for(window, lambda: "Asking git…", lambda: last_commit(path)), "last commit"
    )


def compare_with_file(window: MainWindow) -> None:
    source = window.part(Views).source_of(window.workspace.document)
    if path := ask_for_file(window, "Compare with", window.part(Files).folder):
        old = wait_for(window, lambda: f"Reading {path.name}…", lambda: load_copy(path))
        _compare(
            window, source, old.but(key=old.key or source.chart.key), f"{path.parent.name}/{stem_of(path)}"
        )


def _compare(window: MainWindow, source: Document, old: Chart, version: str) -> None:
    from editor.versions.changes import Changes

    window.show_panel("Changes")
    window.part(Changes).compare(source, old, version)


def set_up_git(window: MainWindow) -> None:
    from editor.cli.setup_git import set_up

    path = window.workspace.document.path
    folder = path.parent if path else window.part(OpenProject).root
    if folder is None:
        raise Refusal("Open a chart or a project that is in a git repository first.")
    window.part(Notices).post("git", set_up(folder))


class ConflictWatch(QObject):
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
            self._window.show_panel("Conflicts")
        self._seen = set(chart.conflicts)
