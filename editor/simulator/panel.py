"""The Simulator panel: the transcript, above the controls for the next input."""

from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QScrollArea, QSizePolicy, QWidget

from editor.core.theme import SPACE, theme
from editor.shell.panel_ids import PanelId
from editor.simulator.choices import ChoiceButtons
from editor.simulator.events import EventButtons
from editor.simulator.languages import add_languages
from editor.simulator.layouts import GAP, CollapsibleSection, column, command_button, menu_button, row
from editor.simulator.message_strip import MessageStrip
from editor.simulator.simulator import Simulator
from editor.simulator.time_controls import TimeControls, TimerList
from editor.simulator.transcript import Transcript
from editor.simulator.values import ValueList
from editor.widgets.controls import ElidedButton
from editor.widgets.refresh import RefreshWhileVisible
from model.simulation.editable_values import editable_values_of
from model.simulation.playthrough import Setting
from model.simulation.session import DebugSession
from model.simulation.wording import status_text

_Bar = Qt.ScrollBarPolicy
_MENU = (
    ("Start From…", "Restart with Another Seed", "Refresh Choices and Guards", "Run to Next Timer"),
    ("Click Arrows to Fire Them", "Follow the Action"),
    ("Timeline", "Debugger", "Scenarios"),
    ("Open Recording or Snapshot…", "Stop Simulating"),
)


class SimulatorPanel(QWidget):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        self.status = ElidedButton("row", lambda: simulator.window.show_panel(PanelId.TIMELINE))
        self.message = MessageStrip(simulator)
        self.transcript = Transcript(simulator)
        self.choices = ChoiceButtons(simulator)
        self.events = EventButtons(simulator)
        self.time = TimeControls(simulator)
        self.values = ValueList(self._adjust, simulator.reveal)
        self.values_fold = CollapsibleSection("Values", self.values)
        self.values_fold.heading.clicked.connect(simulator.changed)
        self.timers = TimerList(simulator)
        # The buttons are anchored to the bottom, so they stay under the pointer whatever comes and goes.
        self._state = _Controls(0.45, self.choices, self.timers, self.values_fold)
        self._inputs = _Controls(0.28, self.events, self.time)
        layout = column(self)
        layout.setSpacing(0)
        layout.addLayout(self._tools())
        layout.addWidget(self.transcript, 1)
        layout.addWidget(self.message)
        layout.addWidget(self._state)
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
        self.message.refresh()
        self.status.say(status_text(session.timeline, session.microstep) if session else "Not running")
        self.back.setEnabled(session is not None and session.timeline.position > 0)
        self.forward.setEnabled(session is not None and session.timeline.position < session.timeline.last)
        # Controls that came and went at every frame of a scrub would only make the story jump about.
        if not self._simulator.scrubbing:
            self._show_controls(session)
        self.transcript.show_session(session)

    def _show_controls(self, session: DebugSession | None) -> None:
        if session:
            for part in (self.choices, self.timers, self.events, self.time):
                part.show_session(session)
            self._show_values(session)
        for controls in (self._state, self._inputs):
            controls.setVisible(session is not None and controls.holds_any())

    def _show_values(self, session: DebugSession) -> None:
        timeline = session.timeline
        recent = range(max(0, timeline.position - 10), timeline.position + 1)
        with timeline.runner.at(session.run_state):
            editable_values = editable_values_of(
                timeline.runner, [each for n in recent for each in timeline.step(n).asked]
            )
        self.values_fold.setVisible(bool(editable_values))
        if not self.values.isHidden():
            self.values.show_editable_values(editable_values)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for controls in (self._state, self._inputs):
            controls.updateGeometry()

    def _adjust(self, setting: Setting) -> None:
        self._simulator.act(partial(DebugSession.apply_setting, setting=setting))


class _Controls(QScrollArea):
    """A scroll area that is as tall as its contents, up to a share of the panel."""

    def __init__(self, share: float, *parts: QWidget) -> None:
        super().__init__()
        self._share = share
        self._parts = parts
        self._inside = QWidget()
        self._column = column(self._inside)
        self._column.setContentsMargins(SPACE, GAP, SPACE, GAP)
        for part in parts:
            self._column.addWidget(part)
        self._column.addStretch()
        self.setHorizontalScrollBarPolicy(_Bar.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setWidget(self._inside)

    def holds_any(self) -> bool:
        return not all(each.isHidden() for each in self._parts)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, min(self.sizeHint().height(), 40))

    def sizeHint(self) -> QSize:
        wanted = self._height_at(self.width())
        panel = self.parentWidget()
        return QSize(240, min(wanted, int(panel.height() * self._share) if panel else wanted))

    def _height_at(self, width: int) -> int:
        rows = self._column
        return rows.totalHeightForWidth(width) if rows.hasHeightForWidth() else rows.totalSizeHint().height()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            # It takes its new height first, or a scroll bar would come and go and move everything twice.
            self.updateGeometry()
            QApplication.sendPostedEvents(self.parentWidget(), QEvent.Type.LayoutRequest)
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            scrolls = self._height_at(self.width()) > self.height()
            self.setVerticalScrollBarPolicy(_Bar.ScrollBarAlwaysOn if scrolls else _Bar.ScrollBarAlwaysOff)
            bar_width = self.verticalScrollBar().sizeHint().width() if scrolls else 0
            width = self.width() - bar_width
            self._inside.resize(width, self._height_at(width))
        return super().event(event)
