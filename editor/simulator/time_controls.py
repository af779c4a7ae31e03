"""The controls for ticking and playing, and the list of running timers."""

from functools import partial

from PySide6.QtWidgets import QAbstractSpinBox, QPushButton, QSpinBox, QWidget

from editor.core.icons import icon
from editor.simulator.layouts import GAP, column, row, tab_focus_only, with_accessible_name
from editor.simulator.simulator import Simulator
from editor.widgets.controls import Dropdown, ElidedButton, set_icon, tool_button
from editor.widgets.kinds import kind_icon
from editor.widgets.messages import menu_text, plain_label, tooltip
from model.simulation.clock import countdowns
from model.simulation.session import DebugSession
from model.simulation.wording import states_text, ticks_text
from model.wording import and_more

_RATES = (1, 2, 5, 10, 30, 60)
_MAX_TIMERS = 5


class TimeControls(QWidget):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        commands = simulator.window.commands
        self.tick = with_accessible_name(
            tab_focus_only(QPushButton()), "Tick once", commands["Tick"].toolTip()
        )
        self.tick.clicked.connect(lambda: self._wait(1))
        self.count = with_accessible_name(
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
        self.rate.currentIndexChanged.connect(lambda index: simulator.set_rate(_RATES[index]))
        self.setLayout(tools := row(GAP // 2))
        tools.setContentsMargins(0, 0, 0, 0)
        tools.addWidget(self.tick)
        tools.addStretch()
        for widget in (self.count, self.many, self.play, self.rate):
            tools.addWidget(widget)

    def show_session(self, session: DebugSession) -> None:
        playable = session.timeline.playable
        self.setVisible(playable.uses_time)
        self.tick.setText(menu_text(f"+{ticks_text(1, playable.program.tick[:10])}"))
        playing = self._simulator.playing
        set_icon(self.play, icon("mdi6.pause", "accent") if playing else icon("mdi6.play", "active"))

    def _fit_count(self, text: str) -> None:
        self.count.setFixedWidth(max(54, self.fontMetrics().horizontalAdvance(text) + 24))

    def _wait(self, count: int) -> None:
        self._simulator.run_incrementally(lambda session: session.wait(count))

    def _wait_many(self) -> None:
        self.count.interpretText()
        self._wait(self.count.value())


class TimerList(QWidget):
    """The running timers. Clicking one passes time until it is due."""

    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        self._waits = list[int]()
        self.buttons = [ElidedButton("row", partial(self._run_to, index)) for index in range(_MAX_TIMERS)]
        layout = column(self)
        layout.setSpacing(0)
        for each in self.buttons:
            layout.addWidget(each)
        self.rest = plain_label(role="muted")
        layout.addWidget(self.rest)

    def show_session(self, session: DebugSession) -> None:
        playable = session.timeline.playable
        timers = countdowns(session.timeline.runner.run_state)
        self.rest.setText(and_more(len(timers) - _MAX_TIMERS))
        self.rest.setVisible(len(timers) > _MAX_TIMERS)
        self._waits = [max(1, each.left) for each in timers]
        for button, timer in zip(self.buttons, timers, strict=False):
            transition = playable.program.transitions.get(timer.transition)
            ends = states_text(playable, transition.targets or [transition.source]) if transition else ""
            what = f"{'to' if transition.targets else 'in'} {ends}" if transition else f"to {timer.event}"
            button.say(f"{ticks_text(timer.left, playable.program.tick)} {what}", kind_icon("after"))
            button.setToolTip(tooltip(f"{button.words}. Click to run to this timer."))
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(timers))
        self.setVisible(bool(timers))

    def _run_to(self, index: int) -> None:
        self._simulator.run_incrementally(partial(DebugSession.wait, count=self._waits[index]))
