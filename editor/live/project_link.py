"""Which of the open project's export folders have the link's development file, and adding or removing it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Signal

from editor.core.background import Background
from editor.exporting.project_exporter import ProjectExporter
from editor.files.open_project import OpenProject
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import wait_for
from editor.widgets.notices import Notices
from model.errors import InputError
from model.project.project_file import export_targets


class LinkableExport(NamedTuple):
    target: str
    folder: Path
    has_link: bool


def _linkable_exports(root: Path) -> list[LinkableExport]:
    with suppress(InputError):
        if targets := export_targets(root):
            from exporters.link_files import has_link, present_link_files

            return [LinkableExport(*x, bool(present_link_files(*x))) for x in targets if has_link(x[0])]
    return []


class ProjectLink(QObject):
    changed = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._project = window, window.part(OpenProject)
        self._looking, self._preparing = Background(self), Background(self)
        self.root: Path | None = None
        self.exports: list[LinkableExport] = []
        self._project.changed.connect(self._look)
        self._project.rewritten.connect(self._look)
        window.installEventFilter(self)

    @property
    def linked(self) -> list[LinkableExport]:
        return [each for each in self.exports if each.has_link]

    def add(self) -> None:
        """Exports first, since the link needs the runtime that it was printed with."""
        from exporters.link_files import add_link

        self._window.part(ProjectExporter).export_all()
        self._change("Adding the link…", add_link)

    def remove(self) -> None:
        from exporters.link_files import remove_link

        self._change("Removing the link…", remove_link)

    def prepare_exports(self) -> None:
        """Prints the runtime ahead of time, so that the first saved edit is as quick as the rest."""
        from exporters.targets import TARGETS

        files = [TARGETS[each.target].link_files(each.folder) for each in self.linked]
        self._preparing.attempt(
            lambda _: [make() for each in files for make in each.values()], lambda _: None
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self._look()
        return False

    def _change(self, status: str, change: Callable[[str, Path], object]) -> None:
        exports = self.exports
        self._window.part(Notices).attempt(
            lambda: wait_for(self._window, lambda: status, lambda: [change(*each[:2]) for each in exports])
        )
        self._look()

    def _look(self) -> None:
        if root := self._project.root:
            self._looking.start(lambda _: _linkable_exports(root), lambda found: self._take(root, found))

    def _take(self, root: Path, exports: list[LinkableExport]) -> None:
        if (root, exports) != (self.root, self.exports):
            self.root, self.exports = root, exports
            self.changed.emit()
