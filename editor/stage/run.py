"""The run on the stage. It is replayed after each edit, and stays as it was while a chart is broken."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from editor.core.background import Background
from editor.core.debounce import Debouncer
from editor.files.open_project import OpenProject
from editor.shell.window import MainWindow
from model.errors import InputError
from model.simulation.cast import stage_for, usual_cast
from model.simulation.stage import Stage, StageInput


class StageRun(QObject):
    changed = Signal()

    def __init__(self, window: MainWindow, parent: QObject) -> None:
        super().__init__(parent)
        self._project = window.part(OpenProject)
        self.root: Path | None = None
        self.stage, self.problem = Stage({}), ""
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

    def give(self, input: StageInput) -> None:
        self._inputs.append(input)
        self.stage.give(input)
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
            self.root, self._chosen, self._inputs, self.stage = self._project.root, None, [], Stage({})
        root, paths, chosen, inputs = self.root, list(self._project.charts), self._chosen, tuple(self._inputs)

        def work(_: object) -> tuple[list[Path], Stage | InputError]:
            cast = usual_cast(paths) if chosen is None else [each for each in chosen if each in paths]
            try:
                return cast, stage_for(cast, root, inputs) if root else Stage({})
            except InputError as refusal:
                return cast, refusal

        self._background.start(work, lambda result: self._take(*result))

    def _take(self, cast: list[Path], result: Stage | InputError) -> None:
        self.cast, self.problem = cast, str(result) if isinstance(result, InputError) else ""
        self.stage = result if isinstance(result, Stage) else self.stage
        self.changed.emit()
