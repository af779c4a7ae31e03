"""Keeps a debugging session for each open chart, and keeps it in step with the edits."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from threading import Event
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from editor.core.background import Background, after_each_edit
from editor.core.debounce import Debouncer
from editor.core.document import Document
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.simulator.remembering import Remembering
from model.chart import Chart
from model.chart.diff import only_moved
from model.errors import InputError
from model.project.resolve import own_id
from model.simulation.building import Build, build
from model.simulation.playthrough import Playthrough
from model.simulation.session import Remark, Session

PANELS = (PanelId.SIMULATOR, PanelId.TIMELINE, PanelId.DEBUGGER)
_SLICE = 0.008
_LARGE = 300


@dataclass
class _Kept:
    session: Session | None = None
    remembering: Remembering | None = None
    built_from: Chart | None = None
    broken: InputError | None = None
    language: str = ""
    opening: tuple[Playthrough, int | None, Remark | None] | None = None
    waiting: list[Callable[[], object]] = field(default_factory=list)


class Simulator(QObject):
    changed = Signal()
    stepped = Signal()
    """The run moved, as opposed to being replayed after an edit. `changed` comes first."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window, self._workspace = window, window.workspace
        self._documents: dict[Document, _Kept] = {}
        self._background = Background(self)
        self._scrub_debouncer = Debouncer(self, 120, self.changed.emit)
        self._build_debouncer = Debouncer(self, 0, self._build)
        self._work: Iterator[bool] | None = None
        self._working = QTimer(self, interval=0)
        self._working.timeout.connect(self._work_on)
        self._clock = QTimer(self, interval=500)
        self._clock.timeout.connect(self._beat)
        self.changed.connect(self._remember)
        self._workspace.chart_changed.connect(self.catch_up)
        self._workspace.switched.connect(self._switch)
        self._workspace.closed.connect(lambda document: self._documents.pop(document, None))

    @property
    def _kept(self) -> _Kept:
        return self._documents.setdefault(self._workspace.document, _Kept())

    @property
    def session(self) -> Session | None:
        """None until the current chart has run once."""
        return self._kept.session

    @property
    def broken(self) -> InputError | None:
        """Why the chart as it is now cannot run."""
        return self._kept.broken

    @property
    def busy(self) -> bool:
        return self._background.busy or self._build_debouncer.pending or self._work is not None

    @property
    def scrubbing(self) -> bool:
        return self._scrub_debouncer.pending

    @property
    def playing(self) -> bool:
        return self._clock.isActive() or self._work is not None

    @property
    def wanted(self) -> bool:
        """Whether the chart is being simulated: one of the panels shows, or a run is under way."""
        under_way = self.session is not None and self.session.timeline.last > 0
        return under_way or any(map(self.shows, PANELS))

    @property
    def language(self) -> str:
        return self._kept.language

    def shows(self, panel: PanelId) -> bool:
        return self.window.docks[panel].showing

    def open(self, playthrough: Playthrough, step: int | None = None, remark: Remark | None = None) -> None:
        """Plays it on the current chart and shows the panel, at the last step unless another is given."""
        self.pause()
        self._kept.opening = playthrough, step, remark
        self.window.show_panel(PanelId.SIMULATOR)
        self._build()

    def when_ready(self, action: Callable[[], object]) -> None:
        """For commands given while no panel shows: runs the action once the chart has been compiled."""
        if self._kept.built_from is self._workspace.chart:
            action()
        else:
            self._kept.waiting.append(action)
            self._build()

    def preview_language(self, language: str) -> None:
        self._kept.language = language
        self.rebuild()

    def rebuild(self) -> None:
        self._kept.built_from = None
        self.catch_up()

    def act(self, action: Callable[[Session], object]) -> None:
        """Does something to the session, and lets the panels and the canvas know."""
        self._stop_work()
        if session := self.session:
            try:
                if action(session) is False:
                    self._clock.stop()
            except InputError as refusal:
                self._clock.stop()
                session.remark = Remark(str(refusal), "warning")
            self.changed.emit()
            self.stepped.emit()

    def rewind(self, action: Callable[[Session], object]) -> None:
        """As `act`, for what should also pause the clock."""
        self._clock.stop()
        self.act(action)

    def scrub(self, step: int) -> None:
        """For a slider being dragged. Panels may leave some of their work until it pauses."""
        self._scrub_debouncer.request()
        self.rewind(lambda session: session.go_to(step))

    def note(self, action: Callable[[Session], object]) -> None:
        """As `act`, for what does not move the run."""
        if session := self.session:
            action(session)
            self.changed.emit()

    def say(self, remark: Remark | None) -> None:
        self.note(lambda session: setattr(session, "remark", remark))

    def carry_out(self, work: Callable[[Session], Iterator[bool]]) -> None:
        """For what may be long. It goes on between frames until it ends, gives False or is paused."""
        if session := self.session:
            self._work = work(session)
            self._working.start()
            self._work_on()

    def play(self) -> None:
        self._clock.start()
        self.changed.emit()

    def pause(self) -> None:
        self._clock.stop()
        self._stop_work()
        self.changed.emit()

    def set_rate(self, ticks_a_second: int) -> None:
        self._clock.setInterval(1000 // ticks_a_second)

    def reveal(self, element: str) -> None:
        document = self._workspace.document
        document.reveal(own_id(document.chart, element))

    def notice_panels(self) -> None:
        self.catch_up()
        self.changed.emit()

    def catch_up(self) -> None:
        kept, chart = self._kept, self._workspace.chart
        if kept.built_from is not None and only_moved(kept.built_from, chart):
            kept.built_from = chart
        if kept.opening or (kept.built_from is not chart and (self.wanted or kept.waiting)):
            self._background.cancel()
            # Compiling a large chart competes with drawing it, so that waits for a pause in the typing.
            self._build_debouncer.delay_ms = 400 if len(chart.states) > _LARGE and kept.session else 0
            self._build_debouncer.request()

    def _remember(self) -> None:
        for document, kept in self._documents.items():
            if kept.remembering:
                kept.remembering.store(document.path)

    def _switch(self) -> None:
        self._background.cancel()
        self._build_debouncer.cancel()
        self.pause()

    def _beat(self) -> None:
        session = self.session
        if session is None or session.moment.configuration.finished:
            self.pause()
        elif not self.busy:
            self.act(lambda session: all(session.wait(1)))

    def _stop_work(self) -> None:
        self._work = None
        self._working.stop()

    def _work_on(self) -> None:
        work, end = self._work or iter(()), perf_counter() + _SLICE
        try:
            while (going := next(work, None)) and perf_counter() < end:
                pass
        except InputError as refusal:
            going = False
            self.say(Remark(str(refusal), "warning"))
        if going is False:
            self._clock.stop()
        if not going:
            self._stop_work()
        self.changed.emit()
        self.stepped.emit()

    def _build(self) -> None:
        self._build_debouncer.cancel()
        self._stop_work()
        kept, document = self._kept, self._workspace.document
        chart, path, translated = document.chart, document.path, bool(kept.language)
        timeline = kept.session.timeline if kept.session else None
        wanted = kept.opening[0] if kept.opening else timeline.playthrough() if timeline else Playthrough()
        revision = timeline and (timeline, timeline.revision)

        def work(cancelled: Event) -> Build:
            with after_each_edit:
                return build(chart, path, wanted, translated, cancelled)

        def done(result: Build) -> None:
            now = kept.session and (kept.session.timeline, kept.session.timeline.revision)
            if now != revision and not kept.opening:
                self._build()
            else:
                kept.built_from = chart
                self._take(kept, result)
                self.catch_up()

        self._background.start(work, done)

    def _take(self, kept: _Kept, result: Build) -> None:
        self._stop_work()
        opening, kept.opening = kept.opening, None
        kept.broken = result if isinstance(result, InputError) else None
        if not isinstance(result, InputError):
            if (session := kept.session) is None:
                session = kept.session = Session(result)
                kept.remembering = Remembering(session, self._workspace.document.path)
                self._workspace.document.path_changed.connect(self._remember)
            if opening is None:
                session.adopt(result)
            else:
                session.open(result)
                session.go_to(result.last if opening[1] is None else opening[1])
                title = Remark(opening[0].title) if opening[0].title else None
                session.remark = opening[2] or session.remark or title
        self.changed.emit()
        if opening:
            self.stepped.emit()
        while kept.waiting:
            kept.waiting.pop(0)()
