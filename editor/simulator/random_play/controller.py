"""Runs batches of random plays in a worker process, and keeps each open chart's options and results."""

from dataclasses import dataclass, replace
from functools import partial
from threading import Event
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from editor.core.background import Background, after_each_edit
from editor.core.debounce import Debouncer
from editor.core.document import Document
from editor.shell.window import MainWindow
from editor.simulator.simulator import Simulator
from model.chart import Chart
from model.chart.diff import plays_the_same
from model.errors import InputError
from model.project.context import ChartContext
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Playthrough
from model.simulation.random_play.batch import BatchProgress, compile_and_run_batch, play_behind
from model.simulation.random_play.options import PlayOptions
from model.simulation.random_play.plan import ChartProfile, PlayPlan
from model.simulation.random_play.results import Bar, Plot, Results
from model.worker import WorkerError, in_worker


class _Version(NamedTuple):
    chart: Chart
    context: ChartContext

    def plays_as(self, document: Document) -> bool:
        is_same_chart = self.chart is document.chart or plays_the_same(self.chart, document.chart)
        return is_same_chart and (self.context is document.context or self.context.is_same(document.context))


@dataclass(eq=False)
class Batch:
    """The worker's thread fills it in."""

    version: _Version
    options: PlayOptions
    plan: PlayPlan | None = None
    plays_done: int = 0
    results: Results | None = None
    is_outdated: bool = False

    def note(self, progress: BatchProgress) -> None:
        self.plays_done = progress.plays
        self.results = progress.results or self.results


@dataclass
class _DocumentState:
    options: PlayOptions
    batch: Batch | None = None
    error: str = ""
    profile: ChartProfile | InputError | None = None
    profiled: _Version | None = None


class RandomPlayController(QObject):
    changed = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window = window
        self._workspace = window.workspace
        self._documents: dict[Document, _DocumentState] = {}
        self._running: Batch | None = None
        self._player, self._opener, self._profiler = (Background(self) for _ in range(3))
        self._profile_debouncer = Debouncer(self, 0, self._make_profile, self._profiler)
        self._ticker = QTimer(self, interval=150)
        self._ticker.timeout.connect(self.changed)
        self._workspace.chart_changed.connect(self._follow_chart)
        self._workspace.closed.connect(self._forget)
        window.close_guards.append(self._stop_to_close)

    @property
    def _state(self) -> _DocumentState:
        return self._documents.setdefault(self._workspace.document, _DocumentState(PlayOptions()))

    @property
    def options(self) -> PlayOptions:
        return self._state.options

    @property
    def batch(self) -> Batch | None:
        """The current chart's latest."""
        return self._state.batch

    @property
    def profile(self) -> ChartProfile | None:
        profile = self._state.profile
        return profile if isinstance(profile, ChartProfile) else None

    @property
    def error(self) -> str:
        state = self._state
        return _cannot_play(state.profile) if isinstance(state.profile, InputError) else state.error

    @property
    def playing(self) -> bool:
        return self._running is not None and self._running is self.batch

    @property
    def busy(self) -> bool:
        return self._player.busy or self._opener.busy or self._profile_debouncer.pending

    def set_options(self, **changes: Any) -> None:
        """Raises `InputError`."""
        self._state.options = replace(self.options, **changes)
        self._state.error = ""
        self.changed.emit()

    def want_profile(self) -> None:
        """Brings `profile` up to date in the background."""
        state = self._state
        if not (state.profiled and state.profiled.plays_as(self._workspace.document)):
            self._profile_debouncer.delay_ms = 400 if state.profiled else 0
            self._profile_debouncer.request()

    def play(self) -> None:
        """One batch runs at a time, so this stops any other chart's."""
        state, version = self._state, self._present_version()
        batch = self._running = state.batch = Batch(version, state.options)
        state.error = ""

        def work(cancelled: Event) -> None:
            try:
                profile = ChartProfile(compile_playable(*version))
            except InputError as error:
                raise InputError(_cannot_play(error)) from error
            batch.plan = PlayPlan(profile, batch.options)
            job = partial(compile_and_run_batch, *version, batch.options)
            try:
                batch.results = in_worker(job, cancelled, batch.note) or batch.results
            except WorkerError as error:
                raise InputError(f"Playing {error}. The computer may be short of memory.") from error

        def done(error: InputError | None) -> None:
            state.error = str(error or "")
            self.stop()

        self._player.attempt(work, done)
        self._ticker.start()
        self.changed.emit()

    def stop(self) -> None:
        """Keeps the results that have come in."""
        self._player.cancel()
        self._running = None
        self._ticker.stop()
        self.changed.emit()

    def open_play(self, plot: Plot, bar: Bar, number: int) -> None:
        """Shows it in the simulator, at the step that put it in the bar."""
        batch = self.batch
        if batch is None or batch.is_outdated or (plan := batch.plan) is None:
            return

        def show(found: tuple[Playthrough, int]) -> None:
            title = f"This is random play {number:,} of seed {plan.options.seed}."
            self.window.part(Simulator).open(replace(found[0], title=title), found[1])

        self._opener.start(lambda _: play_behind(plan, plot, bar, number), show)

    def reveal(self, element: str) -> None:
        simulator = self.window.part(Simulator)
        if self.batch and (plan := self.batch.plan) and element in plan.playable.program.phrases:
            element = plan.playable.source_of(element)
        simulator.when_ready(lambda: simulator.reveal(element))

    def _stop_to_close(self) -> bool:
        self.stop()
        return True

    def _present_version(self) -> _Version:
        return _Version(self._workspace.chart, self._workspace.document.context)

    def _make_profile(self) -> None:
        state, version = self._state, self._present_version()

        def work(_: Event) -> ChartProfile:
            with after_each_edit:
                return ChartProfile(compile_playable(*version))

        def done(profile: ChartProfile | InputError) -> None:
            state.profile, state.profiled = profile, version
            self.changed.emit()

        self._profiler.attempt(work, done)

    def _follow_chart(self) -> None:
        self._opener.cancel()
        self._state.error = ""
        if batch := self.batch:
            batch.is_outdated = not batch.version.plays_as(self._workspace.document)
            if batch.is_outdated and self.playing:
                self.stop()
        self.changed.emit()

    def _forget(self, document: Document) -> None:
        state = self._documents.pop(document, None)
        if state and state.batch and state.batch is self._running:
            self.stop()


def _cannot_play(error: InputError) -> str:
    return f"The chart cannot be played: {error}"
