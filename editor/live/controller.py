"""The live link's controller: which games are attached, who is watched, and what each report leads to."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Signal

from editor.core.document import Document
from editor.files.files import Files
from editor.live.chart_finder import ChartFinder
from editor.live.follower import Follower
from editor.live.server import LinkServer
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.simulator.simulator import Simulator
from editor.widgets.notices import Notices
from model.errors import InputError
from model.live.breakpoints import game_breakpoints
from model.live.game import LiveGame
from model.live.messages import (
    CastUpdate,
    GameFault,
    LiveCharacter,
    Paused,
    Refused,
    Report,
    Resumed,
    TapeMessage,
)
from model.live.running_charts import version_id
from model.simulation.session import SimulatorMessage


class LiveLink(QObject):
    changed = Signal()
    """Anything that the panel shows, other than the characters' rows."""
    cast_changed = Signal(object)
    """A `CastUpdate` of the current game, or None if any row may have changed."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window, self._simulator = window, window.part(Simulator)
        self._files, self._notices = window.part(Files), window.part(Notices)
        self.server, self.charts = LinkServer(self), ChartFinder(window)
        self.game: LiveGame | None = None
        """The one that the panel shows."""
        self.follower: Follower | None = None
        self.problem = ""
        """Why there is no game, if something went wrong."""
        self.stops_only_watched = False
        self._wanted: tuple[int, str] | None = None
        """A character to watch once its chart has been found, and the breakpoint that it has met."""
        self._last_watched: tuple[str, str, int] | None = None
        """The chart and name of one whose game has gone, and the revision of the run that it left."""
        self.server.attached.connect(self._attach)
        self.server.detached.connect(self._detach)
        self.server.reported.connect(self._take)
        self.server.turned_away.connect(self._turn_away)
        self.charts.changed.connect(self._after_finding)
        self._simulator.changed.connect(self._follow_simulator)
        window.workspace.closed.connect(self._forget_document)
        window.installEventFilter(self)

    def listen(self) -> None:
        try:
            self.server.listen()
        except InputError as error:
            self.problem = str(error)
        self.changed.emit()

    def choose_game(self, game: LiveGame | None) -> None:
        if game is not self.game:
            self.watch(0)
            self.game = game
            self.cast_changed.emit(None)
        self.changed.emit()

    def watch(self, number: int, stop: str = "") -> None:
        """Opens a character's chart, and shows it there. 0 for nobody. `stop` is its breakpoint."""
        game, follower = self.game, self.follower
        character = game.characters.get(number) if game else None
        self._wanted = self._last_watched = None
        if follower and follower.character.id == number:
            self.window.workspace.switch_to(follower.document)
            if stop:
                follower.show_stop(stop)
            return
        self._stop_following()
        chart = character and self.charts.find(version_id(character))
        if game and character and chart and chart.path:
            self._follow(game, character, chart.path, stop)
        elif character:
            self._wanted = number, stop
        self.changed.emit()

    @property
    def watched(self) -> int:
        return self.follower.character.id if self.follower else self._wanted[0] if self._wanted else 0

    def stop_only_watched(self, only: bool) -> None:
        self.stops_only_watched = only
        self._send_breakpoints()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # With several windows open, a game goes to the one that was used last.
        if event.type() == QEvent.Type.WindowActivate and self.server.address:
            self.listen()
        elif event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.server.close()
        return False

    def _follow(self, game: LiveGame, character: LiveCharacter, path: Path, stop: str) -> None:
        document = self._files.open(path)
        # Opening a large chart runs the event loop, in which anything may happen.
        if document and game is self.game and not self.follower:
            follower = self.follower = Follower(self._simulator, self.charts, game, character, document)
            follower.changed.connect(self.changed)
            if not self._simulator.shows(PanelId.PLAY):
                self.window.show_panel(PanelId.SIMULATOR)
            self._send_breakpoints()
            if stop:
                follower.show_stop(stop)

    def _stop_following(self, message: SimulatorMessage | None = None) -> None:
        if follower := self.follower:
            self.follower = None
            follower.stop(message)
            self._send_breakpoints()

    def _attach(self, game: LiveGame) -> None:
        self.problem = ""
        self.window.tell(f"{game.name} is attached.")
        if not self.game:
            self.game = game
            self.cast_changed.emit(None)
            self.window.show_panel(PanelId.GAME)
        self._send_breakpoints()
        self.changed.emit()

    def _detach(self, game: LiveGame) -> None:
        self.problem = game.peer.problem and f"{game.name} was dropped: {game.peer.problem}."
        if game is self.game:
            follower = self.follower
            self._stop_following(SimulatorMessage("The game has gone. This run is the simulator's now."))
            self.choose_game(next(iter(self.server.games), None))
            if follower and follower.session:
                character = follower.character
                self._last_watched = character.chart, character.name, follower.session.timeline.revision
        self.changed.emit()

    def _turn_away(self, reason: str) -> None:
        self.problem = f"A connection was turned away: {reason}."
        self.changed.emit()

    def _take(self, game: LiveGame, report: Report) -> None:
        follower = self.follower if game is self.game else None
        match report:
            case TapeMessage():
                if follower and report.id == follower.character.id:
                    follower.take(report, game.peer.last_size)
                return
            case CastUpdate():
                if game is self.game:
                    self._take_cast(report)
                return
            case Paused() if report.id:
                self.choose_game(game)
                self.watch(report.id, report.element)
            case Resumed() if follower:
                follower.show_stop("")
            case GameFault():
                self.cast_changed.emit(None)
            case Refused():
                self.window.tell(f"{game.name} refused: {report.reason}.")
                if follower and follower.session:
                    follower.session.message = SimulatorMessage(
                        f"The game refused: {report.reason}.", "warning"
                    )
                    self._simulator.changed.emit()
        self.changed.emit()

    def _take_cast(self, update: CastUpdate) -> None:
        if self.follower and self.follower.character.id in update.gone:
            name = self.follower.character.name
            self._stop_following(
                SimulatorMessage(f"{name} has left the game. This run is the simulator's now.")
            )
            self.changed.emit()
        self.cast_changed.emit(update)
        for each in update.characters:
            self.charts.find(version_id(each))
            if self.follower and self.follower.character.id == each.id:
                self.follower.rename(each)
            elif self._is_back(each):
                self.watch(each.id)

    def _is_back(self, character: LiveCharacter) -> bool:
        """Whether it was watched when its game went, and the designer has done nothing with its run since."""
        timeline = self._simulator.session.timeline if self._simulator.session else None
        return (
            timeline is not None
            and timeline.position == timeline.last
            and self.window.workspace.chart.key == character.chart
            and self._last_watched == (character.chart, character.name, timeline.revision)
        )

    def _after_finding(self) -> None:
        self.cast_changed.emit(None)
        if self._wanted:
            self.watch(*self._wanted)
        self.changed.emit()

    def _follow_simulator(self) -> None:
        if self.follower and self.follower.was_left:
            self.watch(0)
        self._send_breakpoints()

    def _forget_document(self, document: Document) -> None:
        if self.follower and self.follower.document is document:
            self.watch(0)
        self._send_breakpoints()

    def _send_breakpoints(self) -> None:
        only = self.follower if self.stops_only_watched else None
        for game in self.server.games:
            sessions = self._simulator.sessions()
            by_chart = {document.chart.key: game_breakpoints(each) for document, each in sessions.items()}
            character = only.character if only and only.game is game else None
            self._notices.attempt(partial(game.set_breakpoints, by_chart, character))
