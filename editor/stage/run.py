"""The stage's controller. It replays the run after each edit, and keeps the last run if a chart is broken."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from editor.core.background import Background
from editor.core.debounce import Debouncer
from editor.files.open_project import OpenProject
from editor.shell.window import MainWindow
from editor.simulator.play_clock import PlayClock
from model.errors import InputError
from model.simulation.cast import Role, build_stage, default_cast, with_instances
from model.simulation.clock import joined_time
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import TimeInput
from model.simulation.stage import Stage
from model.simulation.stage_inputs import StageInput


class StageRun(QObject):
    changed = Signal()
    frame_played = Signal()

    def __init__(self, window: MainWindow, parent: QObject) -> None:
        super().__init__(parent)
        self._project, self._workspace = window.part(OpenProject), window.workspace
        self.root: Path | None = None
        self.stage = Stage({})
        self.problem = ""
        self.cast: list[Role] = []
        self.clock = PlayClock(self)
        self.clock.timeout.connect(self._play_frame)
        self._is_chosen = False
        self._inputs: list[StageInput] = []
        self._stretch: TimeInput | None = None
        """The last input, if it is time that has been played. More of that joins it."""
        self._background = Background(self)
        self._debouncer = Debouncer(self, 200, self._replay, self._background)

    @property
    def busy(self) -> bool:
        return self._debouncer.pending

    @property
    def pacemaker(self) -> PlayableChart | None:
        """The chart whose clock the stage is played by: the finest of those that count seconds."""
        return max(
            self.stage.playables,
            key=lambda each: (
                each.program.uses_seconds,
                each.program.ticks_per_second or 0,
                each.program.uses_ticks,
            ),
            default=None,
        )

    def follow_edits(self) -> None:
        self._debouncer.request()

    def apply(self, input: StageInput) -> None:
        self._inputs.append(input)
        self._stretch = None
        self.stage.apply(input)
        self.changed.emit()
        if self._debouncer.pending:
            self._debouncer.run_now()

    def set_playing(self, wanted: bool) -> None:
        self._stretch = None
        self.clock.play(self.pacemaker) if wanted else self.clock.stop()
        self.changed.emit()

    def _play_frame(self) -> None:
        """It waits for a replay, and pauses at a problem."""
        if self.busy or not (pacemaker := self.pacemaker) or not (time := self.clock.take_time(pacemaker)):
            return
        if joined := joined_time(self._stretch, time):
            self._inputs.pop()
        self._stretch = joined or time
        self._inputs.append(self._stretch)
        problems = self.stage.problem_count
        self.stage.apply(time)
        self.frame_played.emit() if self.stage.problem_count == problems else self.set_playing(False)

    def back(self) -> None:
        self._rewind_to(len(self._inputs) - 1)

    def restart(self) -> None:
        self._rewind_to(0)

    def _rewind_to(self, count: int) -> None:
        self.set_playing(False)
        del self._inputs[count:]
        self._debouncer.run_now()

    def set_instances(self, path: Path, variant: str, count: int) -> None:
        self._recast(with_instances(self.cast, path, variant, count, self._workspace.library()))

    def set_variant(self, name: str, variant: str) -> None:
        self._recast([each._replace(variant=variant) if each.name == name else each for each in self.cast])

    def _recast(self, cast: list[Role]) -> None:
        self.cast, self._is_chosen = cast, True
        self._debouncer.run_now()

    def _replay(self) -> None:
        if self.root != self._project.root:
            self.root = self._project.root
            self._is_chosen = False
            self._inputs = []
            self.stage = Stage({})
            self.set_playing(False)
        paths = list(self._project.charts) if self.root else []
        chosen = [each for each in self.cast if each.path in paths] if self._is_chosen else None
        inputs = tuple(self._inputs)
        library = self._workspace.library()

        def work(_: object) -> tuple[list[Role], Stage | InputError]:
            cast = default_cast(paths, library) if chosen is None else chosen
            try:
                return cast, build_stage(cast, inputs, library)
            except InputError as error:
                return cast, error

        self._background.start(work, lambda result: self._show_result(*result))

    def _show_result(self, cast: list[Role], result: Stage | InputError) -> None:
        self.cast = cast
        self.problem = str(result) if isinstance(result, InputError) else ""
        self.stage = result if isinstance(result, Stage) else self.stage
        self.changed.emit()
