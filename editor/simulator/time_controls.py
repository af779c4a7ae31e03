"""Ticking, playing, and the running timers."""

from functools import partial

from PySide6.QtWidgets import QAbstractSpinBox, QPushButton, QSpinBox, QWidget

from editor.core.icons import icon
from editor.simulator.parts import GAP, column, described, row, tabbed
from editor.simulator.simulator import Simulator
from editor.widgets.controls import Dropdown, ElidedButton, set_icon, tool_button
from editor.widgets.kinds import kind_icon
from editor.widgets.messages import menu_text, plain_label, tooltip
from model.simulation.clock import countdowns
from model.simulation.session import Session
from model.simulation.wording import states_text, ticks_text
from model.wording import and_more

_RATES = (1, 2, 5, 10, 30, 60)
_MOST_TIMERS = 5


class TimeControls(QWidget):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator, commands = simulator, simulator.window.commands
        self.tick = described(tabbed(QPushButton()), "Tick once", commands["Tick"].toolTip())
        self.tick.clicked.connect(lambda: self._wait(1))
        self.count = described(
            QSpinBox(minimum=1, maximum=1_000_000, value=10),
            "How many ticks",
            "Type a number of ticks, and press Enter",
        )
        self.count.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.count.setPrefix("+")
        self.count.setFixedWidth(54)
        self.count.textChanged.connect(self._fit_count)
        self.count.lineEdit().returnPressed.connect(self._wait_many)
        self.many = tool_button("mdi6.fast-forward", "Let this many ticks pass", self._wait_many)
        self.play = tool_button("mdi6.play", "Play or pause", commands["Play or Pause"].trigger)
        self.rate = Dropdown("Ticks a second", {str(each): f"{each}/s" for each in _RATES})
        self.rate.setToolTip("Ticks a second")
        self.rate.setFixedWidth(70)
        self.rate.show_value("2")
        self.rate.currentIndexChanged.connect(lambda place: simulator.set_rate(_RATES[place]))
        self.setLayout(tools := row(GAP // 2))
        tools.setContentsMargins(0, 0, 0, 0)
        tools.addWidget(self.tick)
        tools.addStretch()
        for widget in (self.count, self.many, self.play, self.rate):
            tools.addWidget(widget)

    def show_session(self, session: Session) -> None:
        playable = session.timeline.playable
        self.setVisible(playable.uses_time)
        self.tick.setText(menu_text(f"+{ticks_text(1, playable.program.tick[:10])}"))
        playing = self._simulator.playing
        set_icon(self.play, icon("mdi6.pause", "accent") if playing else icon("mdi6.play", "active"))

    def _fit_count(self, text: str) -> None:
        self.count.setFixedWidth(max(54, self.fontMetrics().horizontalAdvance(text) + 24))

    def _wait(self, count: int) -> None:
        self._simulator.carry_out(lambda session: session.wait(count))

    def _wait_many(self) -> None:
        self.count.interpretText()
        self._wait(self.count.value())


class Timers(QWidget):
    """Clicking a countdown runs to it."""

    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator, self._waits = simulator, list[int]()
        self.buttons = [ElidedButton("row", partial(self._run_to, place)) for place in range(_MOST_TIMERS)]
        layout = column(self)
        layout.setSpacing(0)
        for each in self.buttons:
            layout.addWidget(each)
        self.rest = plain_label(role="muted")
        layout.addWidget(self.rest)

    def show_session(self, session: Session) -> None:
        playable = session.timeline.playable
        timers = countdowns(session.timeline.player.moment)
        self.rest.setText(and_more(len(timers) - _MOST_TIMERS))
        self.rest.setVisible(len(timers) > _MOST_TIMERS)
        self._waits = [max(1, each.left) for each in timers]
        for button, timer in zip(self.buttons, timers, strict=False):
            arrow = playable.program.transitions.get(timer.arrow)
            ends = states_text(playable, arrow.targets or [arrow.source]) if arrow else ""
            what = f"{'to' if arrow.targets else 'in'} {ends}" if arrow else f"to {timer.event}"
            button.say(f"{ticks_text(timer.left, playable.program.tick)} {what}", kind_icon("after"))
            button.setToolTip(tooltip(f"{button.words}. Click to run to this timer."))
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(timers))
        self.setVisible(bool(timers))

    def _run_to(self, place: int) -> None:
        self._simulator.carry_out(partial(Session.wait, count=self._waits[place]))
