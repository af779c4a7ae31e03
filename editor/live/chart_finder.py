"""Looks up, in the background, the charts that attached games are running."""

from PySide6.QtCore import QObject, Signal

from editor.core.background import Background
from editor.files.open_project import OpenProject
from editor.shell.window import MainWindow
from model.live.running_charts import RunningChart, VersionId, find_running_charts

_MOST_REMEMBERED = 2000


class ChartFinder(QObject):
    changed = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._workspace, self._project = window.workspace, window.part(OpenProject)
        self._background = Background(self)
        self._known: dict[VersionId, RunningChart] = {}
        self._wanted: set[VersionId] = set()
        self._project.changed.connect(self._look_again)
        self._workspace.opened.connect(self._look_again)

    def find(self, version: VersionId) -> RunningChart | None:
        """None until it is known, when `changed` is emitted."""
        if version not in self._known:
            self._wanted.add(version)
            self._start()
        return self._known.get(version)

    def _look_again(self) -> None:
        """A version that was found is kept, since a game may go on running it after the file has changed."""
        self._wanted |= {version for version, chart in self._known.items() if not chart.version}
        self._start()

    def _start(self) -> None:
        if self._wanted and not self._background.busy:
            wanted, self._wanted = self._wanted, set()
            paths = {*self._project.charts, *(each.path for each in self._workspace.documents if each.path)}
            library = self._workspace.library()
            self._background.start(lambda _: find_running_charts(wanted, sorted(paths), library), self._take)

    def _take(self, found: dict[VersionId, RunningChart]) -> None:
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        self._known |= found
        self._wanted -= {version for version, chart in found.items() if chart.version}
        self._start()
        self.changed.emit()
