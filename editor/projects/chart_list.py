"""The project's charts, each with how many problems it has."""

from pathlib import Path

from PySide6.QtWidgets import QSizePolicy, QTreeWidgetItem, QVBoxLayout, QWidget

from editor.core.theme import SPACE
from editor.files.open_project import NO_PROJECT, OpenProject
from editor.projects.check_progress import CheckProgress
from editor.projects.checks import ProjectChecks
from editor.projects.results import ProjectResults
from editor.shell.window import MainWindow
from editor.widgets.controls import side_by_side, tool_button
from editor.widgets.kinds import kind_icon, severity_icon
from editor.widgets.messages import plain_label, tooltip
from editor.widgets.refresh import RefreshWhileVisible
from editor.widgets.rows import DETAIL
from model.storage.chart_file import stem_of

_TOOLS = {
    "Find in Project…": "mdi6.magnify",
    "Play on the Stage": "mdi6.drama-masks",
    "Export All": "mdi6.export-variant",
    "Project Settings…": "mdi6.cog-outline",
}


class ChartList(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._workspace = window.workspace
        self._project, self._checks = window.part(OpenProject), window.part(ProjectChecks)
        self._items: dict[Path, QTreeWidgetItem] = {}
        self.title, self.rows = plain_label(role="heading"), ProjectResults(window, "Charts of the project")
        self.progress = CheckProgress(self._checks)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        tools = (tool_button(name, title, window.commands[title].trigger) for title, name in _TOOLS.items())
        heading = side_by_side(self.title, *tools)
        heading.setContentsMargins(SPACE, SPACE // 2, SPACE // 2, 0)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(heading)
        column.addWidget(self.rows)
        column.addWidget(self.progress)
        RefreshWhileVisible(
            self, self._fill, self._project.changed, self._checks.changed, self._workspace.switched
        )
        RefreshWhileVisible(self, self._checks.request, self._project.changed, self._workspace.chart_changed)

    def _fill(self) -> None:
        root, paths = self._project.root, list(self._project.charts)
        self.title.setText(root.name if root else "No project")
        self.title.setToolTip(tooltip(str(root or "")))
        self.rows.say_when_empty(
            "No charts here yet. Make one and save it in this folder." if root else NO_PROJECT
        )
        if root and paths != list(self._items):
            self.rows.clear()
            names = {each: each.relative_to(root).with_name(stem_of(each) or each.name) for each in paths}
            picture = kind_icon("chart")
            self._items = {
                p: self.rows.add_result(p, "", n.as_posix(), "", picture) for p, n in names.items()
            }
        for path, item in self._items.items():
            findings = self._checks.findings.get(path, [])
            item.setIcon(0, severity_icon(findings[0].severity) if findings else kind_icon("chart"))
            item.setData(0, DETAIL, str(len(findings) or ""))
            item.setSelected(path == self._workspace.document.path)
