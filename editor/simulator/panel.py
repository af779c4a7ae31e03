"""The Simulator panel: the values and the transcript, above the controls for the next input."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from editor.core.theme import theme
from editor.shell.panel_ids import PanelId
from editor.simulator.choices import ChoiceButtons
from editor.simulator.control_area import ControlArea
from editor.simulator.events import EventButtons
from editor.simulator.game_bar import GameBar
from editor.simulator.languages import add_languages
from editor.simulator.layouts import GAP, column, command_button, menu_button, row
from editor.simulator.message_strip import MessageStrip
from editor.simulator.run_splitter import RunSplitter
from editor.simulator.simulator import Simulator
from editor.simulator.task_list import TaskList
from editor.simulator.time_controls import TimeControls, TimerList
from editor.simulator.transcript import Transcript
from editor.simulator.values_section import ValuesSection
from editor.simulator.variant_picker import VariantPicker
from editor.widgets.controls import ElidedButton
from editor.widgets.refresh import RefreshWhileVisible
from model.simulation.session import DebugSession
from model.simulation.wording import status_text

_MENU = (
    ("Start From…", "Restart with Another Seed", "Refresh Choices and Guards", "Run to Next Timer"),
    ("Shut Down the Character",),
    ("Click Arrows to Fire Them", "Follow the Action"),
    ("Play the Story", "Timeline", "Debugger", "Scenarios"),
    ("Open Recording or Snapshot…", "Stop Simulating"),
)


class SimulatorPanel(QWidget):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        self.status = ElidedButton("row", lambda: simulator.window.show_panel(PanelId.TIMELINE))
        self.variant = VariantPicker(simulator)
        self.game_bar = GameBar(simulator)
        self.message = MessageStrip(simulator)
        self.transcript = Transcript(simulator)
        self.choices = ChoiceButtons(simulator)
        self.events = EventButtons(simulator)
        self.time = TimeControls(simulator)
        self.values_fold = ValuesSection(simulator, is_open=True)
        self.values = self.values_fold.values
        self.tasks = TaskList(simulator)
        self.timers = TimerList(simulator)
        # Values hang from the top and buttons stand on the bottom, so neither moves as others come and go.
        self._values = ControlArea(self, 1, self.values_fold, self.tasks.times)
        self._pending = ControlArea(self, 0.4, self.choices, self.timers, self.tasks)
        self._inputs = ControlArea(self, 0.28, self.events, self.time)
        self._areas = (self._values, self._pending, self._inputs)
        self.splitter = RunSplitter(self._values, self.transcript, self.message, self._pending)
        layout = column(self)
        layout.setSpacing(0)
        layout.addLayout(self._tools())
        layout.addWidget(self.game_bar)
        layout.addWidget(self.variant)
        self.variant.refresh()
        layout.addWidget(self.splitter, 1)
        layout.addWidget(self._inputs)
        RefreshWhileVisible(self, self._refresh, simulator.changed, theme().changed)

    def _tools(self) -> QHBoxLayout:
        window = self._simulator.window
        tools = row(0)
        tools.setContentsMargins(GAP, GAP, GAP, 0)
        self.back, self.forward = (command_button(window.commands[x]) for x in ("Step Back", "Step Forward"))
        more = menu_button("More", "mdi6.dots-vertical", "More")
        menu = more.menu()
        menu.addMenu(window.menus.by_name["Chance"])
        add_languages(menu, self._simulator)
        for titles in _MENU:
            menu.addSeparator()
            menu.addActions([window.commands[each] for each in titles])
        for widget in (command_button(window.commands["Restart"]), self.back, self.forward):
            tools.addWidget(widget)
        tools.addWidget(self.status, 1)
        tools.addWidget(command_button(window.commands["Save as Scenario"]))
        tools.addWidget(more)
        return tools

    def _refresh(self) -> None:
        session = self._simulator.session
        self.game_bar.refresh()
        self.message.refresh()
        self.status.say(status_text(session.timeline, session.microstep) if session else "Not running")
        self.back.setEnabled(session is not None and session.timeline.position > 0)
        self.forward.setEnabled(session is not None and session.timeline.position < session.timeline.last)
        # Controls that came and went at every frame of a scrub would only make the story jump about.
        if not self._simulator.scrubbing:
            self._show_controls(session)
        self.transcript.show_session(session)
        if session and not self._simulator.scrubbing:
            self.splitter.show_session(session)

    def _show_controls(self, session: DebugSession | None) -> None:
        if session:
            for part in (self.choices, self.tasks, self.timers, self.events, self.time, self.values_fold):
                part.show_session(session)
        for controls in self._areas:
            controls.setVisible(session is not None and controls.holds_any())

    def resizeEvent(self, event: QResizeEvent) -> None:
        for controls in self._areas:
            controls.updateGeometry()
