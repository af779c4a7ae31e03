"""Opens a game's fault on its element."""

from functools import partial

from PySide6.QtCore import QObject

from editor.core.document import Mark
from editor.files.files import Files
from editor.live.controller import LiveLink
from editor.simulator.simulator import Simulator
from editor.widgets.notices import Notices
from model.live.game import LiveGame
from model.live.messages import GameFault, Reloaded, Report
from model.live.running_charts import VersionId
from model.project.linker import own_id

_TOPIC = "game fault"
_MOST_REMEMBERED = 1000


class FaultOpener(QObject):
    """Only the first opens by itself, or a game that faults on every frame would take the window over."""

    def __init__(self, link: LiveLink) -> None:
        super().__init__(link)
        self._link, self._window = link, link.window
        self._told: set[tuple[str, str, str]] = set()
        self._opening: tuple[LiveGame, GameFault] | None = None
        link.server.attached.connect(self._start_afresh)
        link.server.reported.connect(self._take)
        link.charts.changed.connect(self._open_once_found)

    def _start_afresh(self, game: LiveGame) -> None:
        game.faults.clear()
        self._told.clear()
        self._window.part(Notices).dismiss(_TOPIC)
        for document in self._window.workspace.documents:
            document.set_marks(_TOPIC, {})
        self._link.cast_changed.emit(None)

    def _take(self, game: LiveGame, report: Report) -> None:
        if isinstance(report, Reloaded) and not report.problem and self._told:
            self._start_afresh(game)
        if not isinstance(report, GameFault) or len(self._told) >= _MOST_REMEMBERED:
            return
        if (place := (report.chart, report.element, report.expression)) not in self._told:
            self._told.add(place)
            character = game.characters.get(report.id)
            what = ": ".join(filter(None, (report.expression, report.reason)))
            text = f"{character.name if character else report.chart} had a fault in the game. {what}."
            show = partial(self._open, game, report)
            self._window.part(Notices).announce(_TOPIC, text, {"Show": show}, "error")
            if len(self._told) == 1:
                show()

    def _open(self, game: LiveGame, fault: GameFault) -> None:
        self._opening = game, fault
        self._open_once_found()

    def _open_once_found(self) -> None:
        """The fault may have ended the game, so the chart is looked for by its key alone."""
        chart = self._opening and self._link.charts.find(VersionId(self._opening[1].chart, ""))
        if not (self._opening and chart and chart.path):
            return
        (game, fault), self._opening = self._opening, None
        if game in self._link.server.games:
            self._link.choose_game(game)
            self._link.watch(fault.id)
        if document := self._window.part(Files).open(chart.path):
            document.set_marks(_TOPIC, {own_id(document.chart, fault.element): Mark("error", fault.reason)})
            simulator = self._window.part(Simulator)
            simulator.when_ready(partial(simulator.reveal, fault.element))
