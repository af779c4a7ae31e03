"""The project that the window is working in, and its list of charts."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Signal

from editor.core.background import Background
from editor.core.document import Document
from editor.files.files import Files
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import is_busy
from model.project.project_file import project_root
from model.storage.chart_file import find_charts
from model.storage.stamps import Stamp, stamp_of

EXPORTS = "the exports"
NO_PROJECT = "No project is open. Choose File > Open Folder as Project."


class OpenProject(QObject):
    """It is the current chart's project, or else the folder that was opened last."""

    changed = Signal()
    """Another project, or its files are different."""
    opened = Signal()
    """The designer opened a folder, or the first chart that has a project."""
    rewritten = Signal(object)
    """The folder of a project whose settings were saved."""
    settings_wanted = Signal(str)
    """With the id of a shared declaration to show, or `EXPORTS`, or ""."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self.root: Path | None = None
        self.charts: dict[Path, Stamp] = {}
        self._background = Background(self)
        files = self._files = window.part(Files)
        files.folder_opened.connect(self.open)
        files.saved.connect(self._after_saving)
        self._workspace.switched.connect(self._follow)
        window.installEventFilter(self)

    def open(self, folder: Path) -> None:
        self._enter(project_root(folder) or folder)
        self.opened.emit()

    def _enter(self, root: Path) -> None:
        if root != self.root:
            self.root, self.charts = root, {}
            self.changed.emit()
        self.rescan()

    def documents(self) -> list[Document]:
        """The open charts that belong to it."""
        root = self.root
        return [
            each
            for each in self._workspace.documents
            if root and each.path and each.path.is_relative_to(root)
        ]

    def rescan(self) -> None:
        if root := self.root:
            self._background.start(lambda _: {each: stamp_of(each) for each in find_charts(root)}, self._take)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Coming back from a terminal or a file manager is when charts have come and gone.
        if event.type() == QEvent.Type.WindowActivate:
            self.rescan()
        return False

    def _take(self, charts: dict[Path, Stamp]) -> None:
        if charts != self.charts:
            first_sight, self.charts = not self.charts, charts
            self.changed.emit()
            if first_sight and self._files.is_empty() and not is_busy(self._window):
                self._files.open(next(iter(charts)))

    def _follow(self) -> None:
        path = self._workspace.document.path
        if path and (root := project_root(path)) and root != self.root:
            self._enter(root) if self.root else self.open(root)

    def _after_saving(self) -> None:
        self._follow()
        self.rescan()
