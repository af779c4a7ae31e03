"""Export All, and exporting on save."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, QTimer, Signal

from editor.core.background import Background
from editor.core.document import Document
from editor.files.files import Files
from editor.files.open_project import OpenProject
from editor.files.recent import remember_paths, remembered_paths
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import wait_for
from editor.widgets.notices import Notices
from exporters.manifest import load_manifest
from model.errors import InputError
from model.project.project_file import export_targets, project_root

if TYPE_CHECKING:
    from exporters.project import ExportReport

# A setting of this person's, not of the project's: saving a stranger's chart must write nothing else.
_ON_SAVE = "export/on_save"
_STARTING = "Exporting…"
_PROGRESS_MS = 500


def exports_on_save(root: Path) -> bool:
    return root in remembered_paths(_ON_SAVE)


def set_exports_on_save(root: Path, wanted: bool) -> None:
    others = [each for each in remembered_paths(_ON_SAVE) if each != root]
    remember_paths(_ON_SAVE, [*others, root] if wanted else others)


class ProjectExporter(QObject):
    exported = Signal(object)
    """An `ExportReport`, once its files have been written."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._files, self._notices = window, window.part(Files), window.part(Notices)
        self._background = Background(self)
        self._waiting: dict[Path, set[Path]] = {}
        self.running_project: Path | None = None
        """One whose game has attached. It is exported on save, whatever the setting."""
        self._status = _STARTING
        self._progress_timer = QTimer(self, interval=_PROGRESS_MS)
        self._progress_timer.timeout.connect(self._show_progress)
        self._files.saved.connect(self._after_saving)
        window.close_guards.append(self._finish)
        window.installed.connect(lambda: window.part(OpenProject).rewritten.connect(self._after_settings))

    def export_all(self) -> None:
        """Saves first, so that the exports match the files that are committed with them."""
        project = self._window.part(OpenProject)
        root = project.root
        try:
            if root is None or not (export_targets(root) or load_manifest(root)):
                text = "Export All needs a project with at least one export target."
                self._notices.post(
                    "export", text, {"Project Settings…": partial(project.settings_wanted.emit, "")}
                )
            elif all(self._files.save(each) for each in project.documents() if each.modified):
                self._finish()
                self._export_now(root)
        except InputError as error:
            self._notices.show_error(error)

    def _export_now(self, root: Path) -> None:
        from exporters.project import export_project

        self._status = _STARTING
        self._report(
            wait_for(self._window, lambda: self._status, lambda: export_project(root, None, self._count))
        )

    def _count(self, done: int, total: int) -> None:
        self._status = f"Exporting chart {done + 1} of {total}…"

    def _after_saving(self, document: Document) -> None:
        root = project_root(document.path) if document.path else None
        if root and document.path:
            self._queue(root, {document.path})

    def _after_settings(self, root: Path) -> None:
        self._queue(root, set(self._window.part(OpenProject).charts))

    def _queue(self, root: Path, changed: set[Path]) -> None:
        if exports_on_save(root) or root == self.running_project:
            self.export_changed(root, changed)

    def export_changed(self, root: Path, changed: set[Path]) -> None:
        """In the background."""
        self._waiting.setdefault(root, set()).update(changed)
        if not self._background.busy:
            self._export_next()

    def _export_next(self) -> None:
        from exporters.project import ExportReport, export_project

        root, changed = self._waiting.popitem()

        def work(_: object) -> ExportReport:
            try:
                return export_project(root, changed, self._count)
            except InputError as error:
                return ExportReport(errors={root: error})

        def done(report: ExportReport) -> None:
            self._progress_timer.stop()
            self._report(report)
            if self._waiting:
                self._export_next()

        self._status = _STARTING
        self._progress_timer.start()
        self._background.start(work, done)

    def _show_progress(self) -> None:
        if self._background.busy:
            self._window.tell(self._status)

    def _finish(self) -> bool:
        """Waits for the exports that saves have started, as when saving on the way out."""
        flags = QEventLoop.ProcessEventsFlag
        while self._background.busy:
            QCoreApplication.processEvents(flags.ExcludeUserInputEvents | flags.WaitForMoreEvents)
        return True

    def _report(self, report: "ExportReport") -> None:
        self.exported.emit(report)
        withdrawn = f", {len(report.withdrawn)} obsolete withdrawn" if report.withdrawn else ""
        written = f"{len(report.written)} written, {report.unchanged} already up to date"
        self._window.tell(f"Exported: {written}{withdrawn}")
        self._notices.dismiss("export")
        if report.warnings and not report.errors:
            self._notices.post("export", f"{report.warnings[0]}.", {}, "error")
        for path, error in list(report.errors.items())[:1]:
            more = f" Charts not exported: {len(report.errors)}." if len(report.errors) > 1 else ""
            name = Path(error.file or path).name
            text = f"Not exported. {error.about(name)}{more}"
            self._notices.post("export", text, {"Open": partial(self._files.open, path)}, "error")
