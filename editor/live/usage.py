"""Tints the current chart by how often the game has used each arrow and line."""

from PySide6.QtCore import QObject, QTimer

from editor.live.controller import LiveLink
from editor.simulator.simulator import Simulator
from editor.simulator.usage_tint import usage_marks
from model.live.game import LiveGame
from model.live.messages import Report, Usage

_LAYER = "game usage"


class UsageTint(QObject):
    """The tint stays after the game has gone, until it is switched off."""

    def __init__(self, link: LiveLink) -> None:
        super().__init__(link)
        self._link, self._workspace = link, link.window.workspace
        self._simulator = link.window.part(Simulator)
        self._counts: dict[str, dict[str, int]] = {}
        """By chart."""
        self._asking = QTimer(self, interval=1000)
        self._asking.timeout.connect(self._ask)
        link.server.reported.connect(self._take)
        self._workspace.switched.connect(self._show_soon)

    def set_shown(self, shown: bool) -> None:
        if shown:
            self._asking.start()
            self._ask()
        else:
            self._asking.stop()
            self._counts.clear()
            for document in self._workspace.documents:
                document.set_marks(_LAYER, {})

    def count_afresh(self) -> None:
        if game := self._link.game:
            for key in sorted(game.chart_keys):
                game.ask_for_usage(key, reset=True)

    def _ask(self) -> None:
        if game := self._link.game:
            for key in sorted({each.chart.key for each in self._workspace.documents} & game.chart_keys):
                game.ask_for_usage(key)

    def _take(self, game: LiveGame, report: Report) -> None:
        is_open = isinstance(report, Usage) and any(
            x.chart.key == report.chart for x in self._workspace.documents
        )
        if isinstance(report, Usage) and is_open and game is self._link.game and self._asking.isActive():
            self._counts[report.chart] = report.counts
            self._show_soon()

    def _show_soon(self) -> None:
        if self._workspace.chart.key in self._counts:
            self._simulator.when_ready(self._show)

    def _show(self) -> None:
        document, session = self._workspace.document, self._simulator.session
        if session and (counts := self._counts.get(document.chart.key)) is not None:
            document.set_marks(_LAYER, usage_marks(document.chart, session.timeline.playable, counts))
