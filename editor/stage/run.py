"""The stage's controller. It replays the run after each edit, and keeps the last run if a chart is broken."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from editor.core.background import Background
from editor.core.debounce import Debouncer
from editor.files.open_project import OpenProject
from editor.shell.window import MainWindow
from model.errors import InputError
from model.simulation.cast import build_stage, default_cast
from model.simulation.stage import Stage, StageInput


class StageRun(QObject):
    changed = Signal()

    def __init__(self, window: MainWindow, parent: QObject) -> None:
        super().__init__(parent)
        self._project, self._workspace = window.part(OpenProject), window.workspace
        self.root: Path | None = None
        self.stage = Stage({})
        self.problem = ""
        self.cast: list[Path] = []
        self._chosen: list[Path] | None = None
        self._inputs: list[StageInput] = []
        self._background = Background(self)
        self._debouncer = Debouncer(self, 200, self._replay, self._background)

    @property
    def busy(self) -> bool:
        return self._debouncer.pending

    def follow_edits(self) -> None:
        self._debouncer.request()

    def apply(self, input: StageInput) -> None:
        self._inputs.append(input)
        self.stage.apply(input)
        self.changed.emit()
        if self._debouncer.pending:
            self._debouncer.run_now()

    def back(self) -> None:
        del self._inputs[-1:]
        self._debouncer.run_now()

    def restart(self) -> None:
        self._inputs.clear()
        self._debouncer.run_now()

    def set_in_cast(self, path: Path, wanted: bool) -> None:
        self._chosen = self.cast = [
            p for p in self._project.charts if (wanted if p == path else p in self.cast)
        ]
        self._debouncer.run_now()

    def _replay(self) -> None:
        if self.root != self._project.root:
            self.root = self._project.root
            self._chosen = None
            self._inputs = []
            self.stage = Stage({})
        root = self.root
        paths = list(self._project.charts)
        chosen = self._chosen
        inputs = tuple(self._inputs)
        library = self._workspace.library()

        def work(_: object) -> tuple[list[Path], Stage | InputError]:
            cast = (
                default_cast(paths, library) if chosen is None else [each for each in chosen if each in paths]
            )
            try:
                return cast, build_stage(cast, root, inputs, library) if root else Stage({})
            except InputError as error:
                return cast, error

        self._background.start(work, lambda result: self._show_result(*result))

    def _show_result(self, cast: list[Path], result: Stage | InputError) -> None:
        self.cast = cast
        self.problem = str(result) if isinstance(result, InputError) else ""
        self.stage = result if isinstance(result, Stage) else self.stage
        self.changed.emit()
