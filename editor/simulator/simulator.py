"""The simulator's controller: one debugging session for each open chart, replayed after each edit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from threading import Event
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from editor.core.background import Background, after_each_edit
from editor.core.debounce import Debouncer
from editor.core.document import Document
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.simulator.debugger_store import DebuggerStore
from editor.simulator.play_clock import PlayClock, shortest_step
from model.chart import Chart
from model.chart.diff import is_same, only_moved
from model.edits.scripts import find_line
from model.errors import InputError
from model.project.context import ChartContext
from model.project.linker import own_id
from model.simulation.countdowns import story_countdown
from model.simulation.live_tuning import only_retuned
from model.simulation.playthrough import Playthrough
from model.simulation.rebuild import RebuildResult, rebuild_timeline
from model.simulation.session import DebugSession, GameFeed, SimulatorMessage
from model.simulation.timeline import Timeline

PANELS = (PanelId.SIMULATOR, PanelId.PLAY, PanelId.TIMELINE, PanelId.DEBUGGER)
_SLICE_SECONDS = 0.008
_LARGE_CHART_STATES = 300
_PLAY_SHARE = 0.4


@dataclass
class _DocumentState:
    session: DebugSession | None = None
    store: DebuggerStore | None = None
    built_from: Chart | None = None
    built_in: ChartContext | None = None
    broken: InputError | None = None
    has_old_settings: bool = False
    """Whether the compiled chart lacks the values of settings that the run has been given."""
    language: str = ""
    opening: tuple[Playthrough, int | None, SimulatorMessage | None] | None = None
    waiting: list[Callable[[], object]] = field(default_factory=list)


class Simulator(QObject):
    changed = Signal()
    stepped = Signal()
    """Emitted after `changed` when the run moves, but not when it is replayed after an edit."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window = window
        self._workspace = window.workspace
        self._documents: dict[Document, _DocumentState] = {}
        self._background = Background(self)
        self._scrub_debouncer = Debouncer(self, 120, self.changed.emit)
        self._build_debouncer = Debouncer(self, 0, self._build)
        self._tuning_debouncer = Debouncer(self, 300, self._rebuild_once_paused)
        self._work: Iterator[bool] | None = None
        self._working = QTimer(self, interval=0)
        self._working.timeout.connect(self._run_slice)
        self.clock = PlayClock(self)
        self.clock.timeout.connect(self._play_on)
        self._plays_only_story = False
        self.changed.connect(self._save_debugger_state)
        self._workspace.chart_changed.connect(self.catch_up)
        self._workspace.switched.connect(self._switch)
        self._workspace.closed.connect(lambda document: self._documents.pop(document, None))

    @property
    def _state(self) -> _DocumentState:
        return self._documents.setdefault(self._workspace.document, _DocumentState())

    @property
    def session(self) -> DebugSession | None:
        """The current chart's session, or None until it has compiled once."""
        return self._state.session

    @property
    def broken(self) -> InputError | None:
        """The error that stops the current chart from running."""
        return None if self.game else self._state.broken

    @property
    def busy(self) -> bool:
        return self._background.busy or self._build_debouncer.pending or self._work is not None

    @property
    def scrubbing(self) -> bool:
        return self._scrub_debouncer.pending

    @property
    def playing(self) -> bool:
        return self.clock.isActive() or self._work is not None

    @property
    def wanted(self) -> bool:
        """Whether the chart is being simulated: one of the panels shows, or a run is under way."""
        under_way = self.session is not None and self.session.timeline.last > 0
        return under_way or self.game is not None or any(map(self.shows, PANELS))

    @property
    def game(self) -> GameFeed | None:
        """The running game's character that the current chart's session is showing."""
        return self.session.game if self.session else None

    @property
    def language(self) -> str:
        return self._state.language

    def shows(self, panel: PanelId) -> bool:
        return self.window.docks[panel].showing

    def open(
        self, playthrough: Playthrough, step: int | None = None, message: SimulatorMessage | None = None
    ) -> None:
        """Replays a playthrough and shows the panel, at `step` or else at the last step."""
        self.pause()
        self._state.opening = playthrough, step, message
        if not self.shows(PanelId.PLAY):
            self.window.show_panel(PanelId.SIMULATOR)
        self._build()

    def sessions(self) -> dict[Document, DebugSession]:
        return {document: state.session for document, state in self._documents.items() if state.session}

    def show_game(
        self, document: Document, timeline: Timeline, game: GameFeed, context: ChartContext, chart: Chart
    ) -> DebugSession:
        """Gives a document's session over to a running game, whose version of the chart is `chart`.

        Edits are not replayed until it is left. The designer's own run is kept as a branch.
        """
        state = self._documents.setdefault(document, _DocumentState())
        if document is self._workspace.document:
            self._stop_building()
            self.clock.stop()
            self._stop_work()
        session = self._ensure_session(document, timeline)
        session.open(timeline, game, keeps_branch=session.game is None)
        is_current = (
            not state.language and context.is_same(document.context) and is_same(chart, document.chart)
        )
        state.built_from, state.built_in = (document.chart if is_current else None), document.context
        state.broken, state.opening, state.has_old_settings = None, None, False
        while state.waiting:
            state.waiting.pop(0)()
        return session

    def leave_game(self, session: DebugSession) -> None:
        """The run stays where it is, and is the simulator's from here on."""
        session.game = None
        self.catch_up()
        self.changed.emit()

    def show_play_view(self) -> None:
        """Shows the Play panel with room to read, and gives it the keyboard."""
        window = self.window
        was_showing = self.shows(PanelId.PLAY)
        window.show_panel(PanelId.PLAY).setFocus()
        dock, width = window.docks[PanelId.PLAY], int(window.width() * _PLAY_SHARE)
        if not was_showing and dock.width() < width:
            window.resizeDocks([dock], [width], Qt.Orientation.Horizontal)

    def play_from(self, line: str) -> None:
        """Restarts the run at a scene's line, in the Play panel."""

        def restart(session: DebugSession) -> None:
            session.restart(replace(session.restart_point, states=(), snapshot=None, line=line))

        self.show_play_view()
        self.when_ready(lambda: self.rewind(restart))

    def when_ready(self, action: Callable[[], object]) -> None:
        """Runs the action once the current chart has been compiled."""
        if self.game or self._state.built_from is self._workspace.chart:
            action()
        else:
            self._state.waiting.append(action)
            self._build()

    def preview_language(self, language: str) -> None:
        self._state.language = language
        self.rebuild()

    def rebuild(self) -> None:
        self._state.built_from = None
        self.catch_up()

    def act(self, action: Callable[[DebugSession], object]) -> None:
        """Runs an action on the session, and notifies the panels and the canvas."""
        self._stop_work()
        if session := self.session:
            timeline, game = session.timeline, session.game
            try:
                if action(session) is False:
                    self.clock.stop()
            except InputError as error:
                self.clock.stop()
                session.message = SimulatorMessage(str(error), "warning")
            if session.timeline is not timeline and self._state.has_old_settings:
                self.rebuild()
            elif game and not session.game:
                self.catch_up()
            self.changed.emit()
            self.stepped.emit()

    def rewind(self, action: Callable[[DebugSession], object]) -> None:
        """Pauses the clock, and then runs an action as `act` does."""
        self.clock.stop()
        self.act(action)

    def scrub(self, step: int) -> None:
        """Goes to a step while a slider is dragged. Panels may defer some work until the drag pauses."""
        self._scrub_debouncer.request()
        self.rewind(lambda session: session.go_to(step))

    def update_session(self, action: Callable[[DebugSession], object]) -> None:
        """Runs an action that does not move the run, and notifies the panels."""
        if session := self.session:
            action(session)
            self.changed.emit()

    def show_message(self, message: SimulatorMessage | None) -> None:
        self.update_session(lambda session: setattr(session, "message", message))

    def run_incrementally(self, work: Callable[[DebugSession], Iterator[bool]]) -> None:
        """Runs long work in slices between frames, until it ends, yields False or is paused."""
        if session := self.session:
            self._work = work(session)
            self._working.start()
            self._run_slice()

    def play(self) -> None:
        self._plays_only_story = False
        self.clock.play(self.session.timeline.playable if self.session else None)
        self.changed.emit()

    def play_story_time(self) -> None:
        """Plays for as long as a scene is in a `wait`, or its menu is running out of time."""
        if not (self.playing or self.game) and self._is_story_timed():
            self.play()
            self._plays_only_story = True

    def tick(self) -> None:
        self.run_incrementally(lambda session: session.wait(shortest_step(session.timeline.playable)))

    def pause(self) -> None:
        self.clock.stop()
        self._stop_work()
        self.changed.emit()

    def reveal(self, element: str) -> None:
        document = self._workspace.document
        if self.session and element in self.session.timeline.playable.scene_lines:
            if find_line(document.chart, element):
                self._workspace.writing.open_line(element)
                return
            element = self.session.timeline.playable.scene_lines[element].scene
        document.reveal(own_id(document.chart, element))

    def panel_visibility_changed(self) -> None:
        self.catch_up()
        self.changed.emit()

    def catch_up(self) -> None:
        state = self._state
        chart = self._workspace.chart
        if self.game and not state.opening:
            return
        if state.built_in is not self._workspace.document.context:
            state.built_from = None
        if state.built_from is not None and only_moved(state.built_from, chart):
            state.built_from = chart
        if state.session and state.built_from is not chart and not state.opening:
            self._retune(state, state.session, chart)
        if state.opening or (state.built_from is not chart and (self.wanted or state.waiting)):
            self._background.cancel()
            # Compiling a large chart competes with drawing it, so that waits for a pause in the typing.
            self._build_debouncer.delay_ms = (
                400 if len(chart.states) > _LARGE_CHART_STATES and state.session else 0
            )
            self._build_debouncer.request()

    def _retune(self, state: _DocumentState, session: DebugSession, chart: Chart) -> None:
        """A run that is under way takes new settings at once. Replaying it can wait, so that it plays on."""
        try:
            has_stepped = session.retune(chart)
        except InputError as error:
            session.message, has_stepped = SimulatorMessage(str(error), "warning"), True
        if session.timeline.last and state.built_from and only_retuned(state.built_from, chart):
            state.built_from, state.has_old_settings = chart, True
            self._tuning_debouncer.request()
        if has_stepped:
            self.changed.emit()

    def _rebuild_once_paused(self) -> None:
        if self.playing:
            self._tuning_debouncer.request()
        elif self._state.has_old_settings:
            self.rebuild()

    def _save_debugger_state(self) -> None:
        for document, state in self._documents.items():
            if state.store:
                state.store.store(document.path)

    def _stop_building(self) -> None:
        self._background.cancel()
        self._build_debouncer.cancel()

    def _switch(self) -> None:
        self._stop_building()
        self.pause()

    def _ensure_session(self, document: Document, timeline: Timeline) -> DebugSession:
        state = self._documents[document]
        if state.session is None:
            state.session = DebugSession(timeline)
            state.store = DebuggerStore(state.session, document.path)
            document.path_changed.connect(self._save_debugger_state)
        return state.session

    def _is_story_timed(self) -> bool:
        countdown = story_countdown(self.session.timeline.runner) if self.session else None
        return countdown is not None and countdown.seconds is not None

    def _play_on(self) -> None:
        session = self.session
        is_over = self._plays_only_story and not self._is_story_timed()
        if session is None or session.run_state.configuration.finished or is_over:
            self.pause()
        elif not self.busy and (time := self.clock.take_time(session.timeline.playable)):
            self.act(lambda session: all(session.wait(time)))

    def _stop_work(self) -> None:
        self._work = None
        self._working.stop()

    def _run_slice(self) -> None:
        work = self._work or iter(())
        end = perf_counter() + _SLICE_SECONDS
        try:
            while (can_continue := next(work, None)) and perf_counter() < end:
                pass
        except InputError as error:
            can_continue = False
            self.show_message(SimulatorMessage(str(error), "warning"))
        if can_continue is False:
            self.clock.stop()
        if not can_continue:
            self._stop_work()
        self.changed.emit()
        self.stepped.emit()

    def _build(self) -> None:
        self._build_debouncer.cancel()
        self._stop_work()
        state = self._state
        document = self._workspace.document
        chart = document.chart
        context = document.context
        language = state.language
        timeline = state.session.timeline if state.session else None
        wanted = state.opening[0] if state.opening else timeline.playthrough() if timeline else Playthrough()
        places = tuple(timeline.reading_places) if timeline and not state.opening else ()
        option_names = timeline.playable.tables.option_names if timeline and not state.opening else None
        revision = timeline and (timeline, timeline.revision)

        def work(cancelled: Event) -> RebuildResult:
            with after_each_edit:
                return rebuild_timeline(chart, context, wanted, language, cancelled, places, option_names)

        def done(result: RebuildResult) -> None:
            now = state.session and (state.session.timeline, state.session.timeline.revision)
            if now != revision and not state.opening:
                self._build()
            else:
                state.built_from = chart
                state.built_in = context
                state.has_old_settings = False
                self._show_result(state, result)
                self.catch_up()

        self._background.start(work, done)

    def _show_result(self, state: _DocumentState, result: RebuildResult) -> None:
        self._stop_work()
        opening = state.opening
        state.opening = None
        state.broken = result if isinstance(result, InputError) else None
        if not isinstance(result, InputError):
            session = self._ensure_session(self._workspace.document, result)
            if opening is None:
                session.adopt_replay(result)
            else:
                session.open(result)
                session.go_to(result.last if opening[1] is None else opening[1])
                title = SimulatorMessage(opening[0].title) if opening[0].title else None
                session.message = opening[2] or session.message or title
        self.changed.emit()
        if opening:
            self.stepped.emit()
        while state.waiting:
            state.waiting.pop(0)()
