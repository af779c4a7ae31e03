"""Has attached games reload the charts that a save has exported."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from editor.exporting.project_exporter import ProjectExporter
from editor.live.controller import LiveLink
from editor.live.project_link import ProjectLink
from editor.widgets.notices import Notices
from exporters.manifest import load_manifest
from model.live.game import LiveGame
from model.live.messages import Reloaded, Report

if TYPE_CHECKING:
    from exporters.project import ExportReport

_TOPIC = "game reload"


class Patcher(QObject):
    """A chart with errors is not exported, so it is not reloaded either."""

    def __init__(self, link: LiveLink, project: ProjectLink) -> None:
        super().__init__(link)
        self._link, self._project = link, project
        self._exporter, self._notices = link.window.part(ProjectExporter), link.window.part(Notices)
        self._asked: set[str] = set()
        """The keys to reload after the next export, even if it writes nothing."""
        self._exporter.exported.connect(self._after_export)
        link.server.reported.connect(self._take)
        for signal in (link.server.attached, project.changed):
            signal.connect(self._export_once_attached)

    def send_saved(self, key: str, path: Path) -> None:
        if root := self._project.root:
            self._asked.add(key)
            self._exporter.export_changed(root, {path})

    def _export_once_attached(self) -> None:
        """It goes on after the game has gone: the edit that mends a crash is saved then."""
        root = self._project.root
        if not self._project.linked or root != self._exporter.running_project:
            self._exporter.running_project = None
        if self._project.linked and self._link.server.games:
            self._exporter.running_project = root
            self._project.prepare_exports()

    def _after_export(self, report: "ExportReport") -> None:
        if root := self._exporter.running_project:
            self._notices.attempt(partial(self._reload, root, report.written))

    def _reload(self, root: Path, written: Iterable[Path]) -> None:
        files = {each.resolve() for each in written}
        names = {each.name for each in files}
        exported = (each for each in load_manifest(root) if each.file.rpartition("/")[2] in names)
        keys = {each.key for each in exported if each.key and (root / each.file).resolve() in files}
        keys, self._asked = keys | self._asked, set()
        for game in self._link.server.games if keys else ():
            game.reload(keys)

    def _take(self, game: LiveGame, report: Report) -> None:
        if isinstance(report, Reloaded) and report.problem:
            text = f"{game.name} goes on with the old {report.chart}: {report.problem.removesuffix('.')}."
            self._notices.announce(f"{_TOPIC} {report.chart}", text, level="warning")
        elif isinstance(report, Reloaded):
            self._notices.dismiss(f"{_TOPIC} {report.chart}")
            if report.fingerprint:
                self._link.window.tell(f"{game.name} has the new {report.chart}.")
