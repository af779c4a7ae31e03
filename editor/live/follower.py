"""Shows one character of a running game in the simulator: its present at once, and then its past."""

from collections import deque
from threading import Event
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from editor.core.background import Background
from editor.core.document import Document
from editor.live.chart_finder import ChartFinder
from editor.simulator.simulator import Simulator
from model.errors import InputError
from model.live import limits
from model.live.breakpoints import editor_breakpoints
from model.live.game import LiveGame
from model.live.messages import LiveCharacter, TapeMessage
from model.live.replay import TapeReplay
from model.live.running_charts import ChartVersion, VersionId
from model.simulation.breakpoints import first_hit, hit_reason
from model.simulation.playthrough import Send, SetVariable
from model.simulation.session import DebugSession, GameFeed, SimulatorMessage

_SLICE_SECONDS = 0.008
_MOST_WAITING = 300
"""Pieces, or half a minute of a quiet character. Beyond it, asking for the tape afresh is quicker."""
_MOST_NEW_STEPS = 200_000
"""Then the tape is asked for afresh, so that hours of watching do not fill the memory."""


class Follower(QObject):
    """While the designer looks at an earlier step, the game's new pieces of tape wait."""

    changed = Signal()

    def __init__(
        self,
        simulator: Simulator,
        charts: ChartFinder,
        game: LiveGame,
        character: LiveCharacter,
        document: Document,
    ) -> None:
        super().__init__(simulator)
        self._simulator, self._charts = simulator, charts
        self.game, self.character, self.document = game, character, document
        self._feed = GameFeed(character.name, self._give)
        self.session: DebugSession | None = None
        """None until the present has been shown."""
        self.problem = ""
        self.is_outdated = False
        """Whether the game runs a version of the chart that the editor does not have."""
        self._is_watching = self._has_present = self._is_past_wanted = False
        self._pieces: list[TapeMessage] = []
        """The past, and what has been played since, for as long as the past has yet to be shown."""
        self._waiting = deque[TapeMessage]()
        self._unplayed_bytes = self._new_steps = 0
        self._stop_element = ""
        self._replay: TapeReplay | None = None
        self._compiling, self._loading = Background(self), Background(self)
        self._playing = QTimer(self, interval=0, singleShot=True)
        self._playing.timeout.connect(self._play_waiting)
        simulator.changed.connect(self._carry_on)
        charts.changed.connect(self._carry_on)
        self._ask_for_tape()

    @property
    def is_loading_past(self) -> bool:
        return self._loading.busy

    @property
    def was_left(self) -> bool:
        """Whether the designer has taken the run over, or opened another."""
        return self.session is not None and self.session.game is not self._feed

    def take(self, piece: TapeMessage, size: int) -> None:
        is_beginning = not (self._has_present or self._pieces)
        if not self._is_watching or (is_beginning and not piece.has_snapshot):
            return
        self._unplayed_bytes += size
        if self._unplayed_bytes > limits.UNPLAYED_BYTES and not self._has_present:
            self.game.peer.drop("it sent more of a character's past than the limit")
        elif self._unplayed_bytes > limits.UNPLAYED_BYTES or len(self._waiting) > _MOST_WAITING:
            self._stop_watching()
        elif piece.behind and not self._has_present:
            self._pieces.append(piece)
        else:
            self._has_present = True
            self._waiting.append(piece)
        self._carry_on()

    def rename(self, character: LiveCharacter) -> None:
        self.character, self._feed.name = character, character.name

    def show_stop(self, element: str) -> None:
        """Says which breakpoint has paused the game, once there is a session to say it in. "" for none."""
        if session := self.session:
            reason = f"Breakpoint: {hit_reason(session.timeline.playable, element)}. The game is paused."
            session.message = SimulatorMessage(reason, "warning", element=element) if element else None
            self._simulator.changed.emit()
        else:
            self._stop_element = element

    def stop(self, message: SimulatorMessage | None = None) -> None:
        """The run stays in the simulator."""
        self._stop_watching()
        self._loading.cancel()
        self._compiling.cancel()
        self._simulator.changed.disconnect(self._carry_on)
        self._charts.changed.disconnect(self._carry_on)
        self._playing.stop()
        if self.session and not self.was_left:
            self.session.message = message or self.session.message
            self._simulator.leave_game(self.session)
        self.deleteLater()

    def _give(self, input: Send | SetVariable) -> None:
        if self.session:
            self.game.give(self.character.id, self.session.timeline.playable, input)

    def _ask_for_tape(self) -> None:
        self._is_watching, self._has_present = True, False
        self._pieces = []
        self._waiting.clear()
        self._unplayed_bytes = self._new_steps = 0
        self._is_past_wanted = True
        self._loading.cancel()
        self.game.watch(self.character.id)

    def _stop_watching(self) -> None:
        self._is_watching = False
        self._waiting.clear()
        self.game.watch(0)

    def _carry_on(self) -> None:
        if self._feed.is_followed and not self.was_left:
            if not self._is_watching:
                self._ask_for_tape()
            elif self._waiting:
                self._playing.start()

    def _play_waiting(self) -> None:
        end, has_played = perf_counter() + _SLICE_SECONDS, False
        try:
            while self._waiting and self._feed.is_followed and not self.was_left:
                if not (replay := self._replay_for(self._waiting[0])):
                    break
                self._play(replay, self._waiting.popleft())
                has_played = True
                if perf_counter() > end:
                    break
        except InputError as error:
            self._fail(f"{self.character.name} cannot be shown: {error.cause}.")
        if not self._waiting:
            self._unplayed_bytes = 0
        if self._new_steps > _MOST_NEW_STEPS:
            self._stop_watching()
        if has_played:
            self._notify()

    def _replay_for(self, piece: TapeMessage) -> TapeReplay | None:
        """None while the piece's version of the chart is being looked for, or compiled."""
        if self._replay and self._replay.fingerprint == piece.fingerprint:
            return self._replay
        chart = self._charts.find(VersionId(self.character.chart, piece.fingerprint))
        if chart and (version := chart.version):
            if not self._compiling.busy:
                self._compiling.attempt(lambda _: TapeReplay(version, piece.fingerprint), self._take_replay)
        elif chart:
            # The designer may yet save the game's version, but only the latest one matters.
            while self._waiting[0].fingerprint != self._waiting[-1].fingerprint:
                self._waiting.popleft()
                self._playing.start()
            if not self.is_outdated:
                self.is_outdated = True
                self.changed.emit()
        return None

    def _take_replay(self, replay: TapeReplay | InputError) -> None:
        if isinstance(replay, InputError):
            self._fail(f"{self.character.name} cannot be shown: {replay.cause}.")
        else:
            self._replay, self.is_outdated = replay, False
            self._play_waiting()
            self.changed.emit()

    def _fail(self, problem: str) -> None:
        self.problem = problem
        self._waiting.clear()
        self.changed.emit()

    def _play(self, replay: TapeReplay, piece: TapeMessage) -> None:
        conditional = editor_breakpoints(self.session) if self.session else {}
        hit = None
        for step in replay.play(piece):
            self._new_steps += 1
            if conditional and not hit and replay.timeline:
                found = first_hit(replay.timeline.runner, step, conditional)
                hit = found and (found, replay.timeline.last)
        session = self._show(replay)
        if replay.is_lost and not piece.has_snapshot:
            self._stop_watching()
        elif hit:
            self.game.set_paused(True)
            session.go_to(hit[1])
            session.message = SimulatorMessage(
                f"Breakpoint: {hit[0].reason}.", "warning", None, hit[0].element
            )
        if piece.first:
            self._loading.cancel()
            self._pieces, self._is_past_wanted = [], False
        elif self._is_past_wanted:
            self._pieces.append(piece)
            if not self._loading.busy:
                self._load_past(replay, max(0, len(self._pieces) - 2))

    def _show(self, replay: TapeReplay) -> DebugSession:
        assert replay.timeline
        self._feed.transitions = replay.transitions
        if self.session is None or self.session.timeline is not replay.timeline:
            chart, context = replay.version
            self.session = self._simulator.show_game(
                self.document, replay.timeline, self._feed, context, chart
            )
            self.problem = ""
            if element := self._stop_element:
                self._stop_element = ""
                self.show_stop(element)
            self.changed.emit()
        return self.session

    def _notify(self) -> None:
        self._simulator.changed.emit()
        if self.document is self._simulator.window.workspace.document:
            self._simulator.stepped.emit()

    def _load_past(self, shown: TapeReplay, first: int) -> None:
        """From piece `first` on. The last minute is loaded before the rest, which may take a while."""
        self._replay_in_background(shown.version, None, first, first)
        self.changed.emit()

    def _replay_in_background(
        self, version: ChartVersion, begun: TapeReplay | None, first: int, start: int
    ) -> None:
        pieces = self._pieces[start:]

        def work(cancelled: Event) -> TapeReplay:
            replay = begun or TapeReplay(version, pieces[0].fingerprint)
            for _step in (step for piece in pieces for step in replay.play(piece)):
                if cancelled.is_set():
                    break
            return replay

        self._loading.attempt(work, lambda result: self._take_past(result, first, start + len(pieces)))

    def _take_past(self, replay: TapeReplay | InputError, first: int, played: int) -> None:
        if isinstance(replay, TapeReplay) and len(self._pieces) > played + 2:
            self._replay_in_background(replay.version, replay, first, played)
            return
        try:
            if isinstance(replay, InputError):
                raise replay
            for piece in self._pieces[played:]:
                deque(replay.play(piece), maxlen=0)
        except InputError as error:
            self.problem, first = f"Its past cannot be shown: {error.cause}.", 0
        else:
            self._adopt(replay)
        if first and self._replay:
            self._load_past(self._replay, 0)
        else:
            self._pieces, self._is_past_wanted = [], False
            self.changed.emit()

    def _adopt(self, longer: TapeReplay) -> None:
        """Both timelines end at the same moment, so the designer's place is counted from there."""
        session = self.session
        if session and longer.timeline and not self.was_left:
            steps_back = session.timeline.last - session.timeline.position
            message, microstep = session.message, session.microstep
            longer.timeline.go_to(longer.timeline.last - steps_back)
            self._replay = longer
            self._show(longer)
            is_same_step = microstep is not None and microstep < len(longer.timeline.current.microsteps)
            session.go_to(longer.timeline.position, microstep if is_same_step else None)
            session.message = message
            self._simulator.changed.emit()
