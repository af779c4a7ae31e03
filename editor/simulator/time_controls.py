"""The controls for ticking and playing, and the list of running timers."""

from functools import partial

from PySide6.QtWidgets import QAbstractSpinBox, QDoubleSpinBox, QPushButton, QSpinBox, QWidget

from editor.core.icons import icon
from editor.simulator.layouts import GAP, column, row, tab_focus_only, with_accessible_name
from editor.simulator.play_clock import PlayClock
from editor.simulator.simulator import Simulator
from editor.widgets.controls import Dropdown, ElidedButton, set_icon, set_shown, tool_button
from editor.widgets.kinds import kind_icon
from editor.widgets.messages import menu_text, plain_label, tooltip
from model.simulation.countdowns import countdowns
from model.simulation.playthrough import AdvanceTime, TimeInput
from model.simulation.session import DebugSession
from model.simulation.wording import countdown_text, states_text, ticks_text
from model.wording import and_more

_RATES = (1, 2, 5, 10, 30, 60)
_SPEEDS = {0.05: "1/20×", 0.1: "1/10×", 0.25: "¼×", 0.5: "½×", 1.0: "1×", 2.0: "2×", 5.0: "5×"}
_MAX_TIMERS = 5


def rate_picker(clock: PlayClock) -> Dropdown:
    picker = Dropdown("Ticks a second", {str(each): f"{each}/s" for each in _RATES})
    picker.setToolTip("Ticks a second")
    picker.setFixedWidth(70)
    picker.show_value(str(clock.tick_rate))
    picker.currentIndexChanged.connect(lambda index: setattr(clock, "tick_rate", _RATES[index]))
    return picker


def speed_picker(clock: PlayClock) -> Dropdown:
    picker = Dropdown("Speed", {str(speed): text for speed, text in _SPEEDS.items()})
    picker.setToolTip("The speed of play: 1× is real time")
    picker.setFixedWidth(70)
    picker.show_value(str(clock.speed))
    picker.currentIndexChanged.connect(lambda index: setattr(clock, "speed", [*_SPEEDS][index]))
    return picker


class TimeControls(QWidget):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        commands = simulator.window.commands
        self.tick = with_accessible_name(
            tab_focus_only(QPushButton()), "Tick once", commands["Tick"].toolTip()
        )
        self.tick.clicked.connect(simulator.tick)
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
        self.seconds = with_accessible_name(
            QDoubleSpinBox(minimum=0.01, maximum=86_400, value=1, prefix="+", suffix=" s"),
            "How many seconds",
            "Type a number of seconds, and press Enter",
        )
        self.seconds.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.seconds.setFixedWidth(72)
        self.seconds.lineEdit().returnPressed.connect(self._wait_many)
        self.many = tool_button("mdi6.fast-forward", "Let this many ticks pass", self._wait_many)
        self.play = tool_button("mdi6.play", "Play or pause", commands["Play or Pause"].trigger)
        self.rate, self.speed = rate_picker(simulator.clock), speed_picker(simulator.clock)
        self.setLayout(tools := row(GAP // 2))
        tools.setContentsMargins(0, 0, 0, 0)
        tools.addWidget(self.tick)
        tools.addStretch()
        for widget in (self.count, self.seconds, self.many, self.play, self.rate, self.speed):
            tools.addWidget(widget)

    def show_session(self, session: DebugSession) -> None:
        playable = session.timeline.playable
        self.setVisible(playable.uses_time and not session.game)
        program = playable.program
        self.tick.setText(
            menu_text(f"+{ticks_text(1, program.tick[:10])}") if program.uses_ticks else "+0.1 s"
        )
        by_seconds = program.uses_seconds and bool(program.ticks_per_second or not program.uses_ticks)
        purpose = f"Let this many {'seconds' if by_seconds else 'ticks'} pass"
        with_accessible_name(self.many, purpose, purpose)
        set_shown(self.seconds, by_seconds)
        set_shown(self.count, not by_seconds)
        set_shown(self.speed, program.uses_seconds)
        set_shown(self.rate, not program.uses_seconds)
        playing = self._simulator.playing
        set_icon(self.play, icon("mdi6.pause", "accent") if playing else icon("mdi6.play", "active"))

    def _fit_count(self, text: str) -> None:
        self.count.setFixedWidth(max(54, self.fontMetrics().horizontalAdvance(text) + 24))

    def _wait_many(self) -> None:
        self.count.interpretText()
        self.seconds.interpretText()
        time = AdvanceTime(self.seconds.value()) if self.count.isHidden() else self.count.value()
        self._simulator.run_incrementally(lambda session: session.wait(time))


class TimerList(QWidget):
    """The running timers. Clicking one passes time until it is due."""

    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        self._waits = list[TimeInput]()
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
        self._waits = [each.wait for each in timers]
        for button, timer in zip(self.buttons, timers, strict=False):
            transition = playable.program.transitions.get(timer.transition or timer.cools)
            ends = states_text(playable, transition.targets or [transition.source]) if transition else ""
            what = f"{'to' if transition.targets else 'in'} {ends}" if transition else f"to {timer.event}"
            what = f"of cooldown, {what}" if timer.cools else what
            button.say(f"{countdown_text(playable, timer)} {what}", kind_icon("after"))
            button.setToolTip(tooltip(f"{button.words}. Click to run to this timer."))
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(timers))
        self.setVisible(bool(timers))

    def _run_to(self, index: int) -> None:
        self._simulator.run_incrementally(partial(DebugSession.wait, time=self._waits[index]))
