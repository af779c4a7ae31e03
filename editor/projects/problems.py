"""The problems of every chart of the project."""

from itertools import islice

from editor.files.open_project import NO_PROJECT, OpenProject
from editor.projects.checks import ProjectChecks
from editor.projects.results import MAX_RESULTS, ProjectResults
from editor.shell.window import MainWindow
from editor.widgets.kinds import severity_icon
from editor.widgets.refresh import RefreshWhileVisible
from model.storage.chart_file import stem_of
from model.wording import and_more


class ProjectProblems(ProjectResults):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Problems in the project")
        self._project, self._checks = window.part(OpenProject), window.part(ProjectChecks)
        self._shown: object = None
        RefreshWhileVisible(self, self._checks.request, self._project.changed, window.workspace.chart_changed)
        RefreshWhileVisible(self, self._fill, self._checks.changed, self._checks.progressed)

    def _fill(self) -> None:
        every = [(path, each) for path, findings in self._checks.findings.items() for each in findings]
        if every != self._shown:
            self._shown = every
            self.clear()
            for path, each in islice(
                sorted(every, key=lambda pair: pair[1].severity != "error"), MAX_RESULTS
            ):
                words = f"{stem_of(path)}: {each.message}"
                self.add_result(path, each.element, words, each.code, severity_icon(each.severity))
            if len(every) > MAX_RESULTS:
                self.add_row(None, and_more(len(every) - MAX_RESULTS)).setDisabled(True)
        done = f"No problems in the project's {len(self._checks.findings)} charts."
        idle = done if self._project.root else NO_PROJECT
        self.say_when_empty(self._checks.status if self._checks.busy else idle)
