"""The Play panel: the run as a player would see it, driven by Space and the number keys."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from editor.core.theme import theme
from editor.simulator.choices import ChoiceButtons
from editor.simulator.control_area import ControlArea
from editor.simulator.events import EventButtons
from editor.simulator.game_bar import GameBar
from editor.simulator.languages import add_languages
from editor.simulator.layouts import GAP, CollapsibleSection, column, command_button, menu_button, row
from editor.simulator.message_strip import MessageStrip
from editor.simulator.scenery_view import SceneryView
from editor.simulator.simulator import Simulator
from editor.simulator.task_list import TaskList
from editor.simulator.time_controls import TimeControls, TimerList
from editor.simulator.transcript import Transcript
from editor.simulator.transcript_html import story_html
from editor.simulator.values_section import ValuesSection
from editor.widgets.controls import stacked
from editor.widgets.messages import plain_label
from editor.widgets.refresh import RefreshWhileVisible
from model.simulation.conversation import can_read_on
from model.simulation.countdowns import current_wait, story_countdown
from model.simulation.scenery import Scenery
from model.simulation.session import DebugSession

_TEXT_SCALE = 1.3
_MENU = (
    "Read to Next Choice",
    "Restart from the Beginning",
    "Start From…",
    "Restart with Another Seed",
    "Simulate",
    "Stop Simulating",
)
_Key = Qt.Key


class PlayPanel(QWidget):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        self._was_talking: bool | None = None
        self._last_timed: object = None
        self.transcript = Transcript(simulator, story_html)
        self.scenery = SceneryView()
        self.game_bar = GameBar(simulator)
        self.message = MessageStrip(simulator)
        self.choices = ChoiceButtons(simulator, numbered=True)
        self.tasks = TaskList(simulator)
        self._inputs = (EventButtons(simulator), TimerList(simulator), TimeControls(simulator))
        self.events = CollapsibleSection("Events and time", stacked(*self._inputs), is_open=False)
        self.values = ValuesSection(simulator, is_open=False)
        self._areas = (
            ControlArea(self, 0.42, self.choices, self.tasks),
            ControlArea(self, 0.35, self.events, self.values, self.tasks.times),
        )
        self.transcript.document().setDocumentMargin(4 * GAP)
        self.transcript.setPlaceholderText("Nothing has been said yet.")
        self.transcript.installEventFilter(self)
        self.setFocusProxy(self.transcript)
        # After a click on a button, Space must not type in the writing view.
        self.choices.answered.connect(self.setFocus)
        layout = column(self)
        layout.setSpacing(0)
        layout.addLayout(self._tools())
        layout.addWidget(self.game_bar)
        layout.addWidget(self.scenery)
        layout.addWidget(self.transcript, 1)
        for widget in (self.message, *self._areas):
            layout.addWidget(widget)
        RefreshWhileVisible(self, self._refresh, simulator.changed, theme().changed)

    def _tools(self) -> QHBoxLayout:
        commands = self._simulator.window.commands
        more = menu_button("More", "mdi6.dots-vertical", "More")
        add_languages(more.menu(), self._simulator)
        more.menu().addActions([commands[each] for each in _MENU])
        hint = plain_label("Space goes on · numbers choose", "muted")
        hint.setToolTip("Backspace goes back")
        hint.setMinimumWidth(1)
        tools = row()
        tools.setContentsMargins(GAP, GAP, GAP, 0)
        tools.addWidget(command_button(commands["Restart"]))
        tools.addWidget(command_button(commands["Step Back"]))
        tools.addWidget(hint, 1)
        tools.addWidget(command_button(commands["Save as Scenario"]))
        tools.addWidget(more)
        return tools

    def _refresh(self) -> None:
        session = self._simulator.session
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * _TEXT_SCALE)
        if self.transcript.document().defaultFont() != font:
            self.transcript.document().setDefaultFont(font)
        self.game_bar.refresh()
        self.message.refresh()
        scenery = session.timeline.scenery[session.timeline.position] if session else Scenery()
        self.scenery.show_scenery(scenery, self._simulator.window.workspace.document.path)
        if session and not self._simulator.scrubbing:
            self._show_controls(session)
        for area in self._areas:
            area.setVisible(session is not None and area.holds_any())
        self.transcript.show_session(session)
        if session:
            self._start_story_time(session)

    def _start_story_time(self, session: DebugSession) -> None:
        """A wait or a time limit runs as soon as the run comes to it, but a pause or a rewind holds."""
        timeline = session.timeline
        countdown = story_countdown(timeline.runner)
        timed = countdown and (countdown.transition, timeline.last == 0 and timeline)
        is_new, self._last_timed = timed != self._last_timed, timed
        if timed and is_new and timeline.position == timeline.last and not session.message:
            self._simulator.play_story_time()

    def _show_controls(self, session: DebugSession) -> None:
        for part in (self.choices, self.tasks, self.values, *self._inputs):
            part.show_session(session)
        self.events.setVisible(not all(each.isHidden() for each in self._inputs))
        # With no line or choice to answer, only an event or time can move the run on.
        runner = session.timeline.runner
        is_talking = can_read_on(runner) or bool(runner.run_state.offers or current_wait(runner))
        if is_talking != self._was_talking:
            self._was_talking = is_talking
            self.events.set_open(not is_talking)
            if is_talking and self._areas[1].underMouse():
                self.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Takes the game's keys before the transcript scrolls by them, or a menu's shortcut runs."""
        if not (isinstance(event, QKeyEvent) and _is_game_key(event)):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.keyPressEvent(event)
        event.accept()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not _is_game_key(event):
            super().keyPressEvent(event)
        elif event.key() == _Key.Key_Backspace:
            self._simulator.window.commands["Step Back"].trigger()
        elif event.key() == _Key.Key_Space:
            self.choices.read_on()
        elif not event.isAutoRepeat():
            self.choices.choose_number(event.key() - _Key.Key_0 or 10)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for part in (self.scenery, *self._areas):
            part.updateGeometry()

    def showEvent(self, event: QShowEvent) -> None:
        self.scenery.reload()


def _is_game_key(event: QKeyEvent) -> bool:
    # Some keyboards need Shift for a digit.
    ignored = Qt.KeyboardModifier.KeypadModifier | Qt.KeyboardModifier.ShiftModifier
    is_digit = _Key.Key_0 <= event.key() <= _Key.Key_9
    return not event.modifiers() & ~ignored and (
        is_digit or event.key() in (_Key.Key_Space, _Key.Key_Backspace)
    )
