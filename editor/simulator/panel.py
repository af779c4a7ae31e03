"""The Simulator panel: the story so far, and under it whatever can happen next."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import QApplication, QHBoxLayout, QScrollArea, QSizePolicy, QWidget

from editor.simulator.choices import Choices
from editor.simulator.events import Events
from editor.simulator.languages import add_languages
from editor.simulator.parts import GAP, Fold, column, command_button, menu_button, row
from editor.simulator.remark import RemarkStrip
from editor.simulator.simulator import Simulator
from editor.simulator.time_controls import TimeControls, Timers
from editor.simulator.transcript import Transcript
from editor.simulator.values import Values
from editor.theme import SPACE, theme
from editor.widgets.controls import WordsButton
from editor.widgets.on_screen import OnScreen
from model.simulation.knobs import knobs_of
from model.simulation.playthrough import Setting
from model.simulation.session import Session
from model.simulation.wording import status_text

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
        self.status = WordsButton("row", lambda: simulator.window.show_panel("Timeline"))
        self.remark, self.transcript = RemarkStrip(simulator), Transcript(simulator)
        self.choices, self.events, self.time = Choices(simulator), Events(simulator), TimeControls(simulator)
        self.values = Values(self._adjust, simulator.reveal)
        self.values_fold = Fold("Values", self.values)
        self.values_fold.heading.clicked.connect(simulator.changed)
        self.timers = Timers(simulator)
        # The buttons are anchored to the bottom, so they stay under the pointer whatever comes and goes.
        self._state = _Controls(0.45, self.choices, self.timers, self.values_fold)
        self._inputs = _Controls(0.28, self.events, self.time)
        layout = column(self)
        layout.setSpacing(0)
        layout.addLayout(self._tools())
        layout.addWidget(self.transcript, 1)
        layout.addWidget(self.remark)
        layout.addWidget(self._state)
        layout.addWidget(self._inputs)
        OnScreen(self, self._refresh, simulator.changed, theme().changed)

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
        self.remark.refresh()
        self.status.say(status_text(session.timeline, session.microstep) if session else "Not running")
        self.back.setEnabled(session is not None and session.timeline.position > 0)
        self.forward.setEnabled(session is not None and session.timeline.position < session.timeline.last)
        # Controls that came and went at every frame of a scrub would only make the story jump about.
        if not self._simulator.scrubbing:
            with self._state.changing(), self._inputs.changing():
                self._show_controls(session)
        self.transcript.show_session(session)

    def _show_controls(self, session: Session | None) -> None:
        if session:
            for part in (self.choices, self.timers, self.events, self.time):
                part.show_session(session)
            self._show_values(session)
        for controls in (self._state, self._inputs):
            controls.setVisible(session is not None and controls.holds_any())

    def _show_values(self, session: Session) -> None:
        timeline = session.timeline
        recent = range(max(0, timeline.position - 10), timeline.position + 1)
        with timeline.player.at(session.moment):
            knobs = knobs_of(timeline.player, [each for n in recent for each in timeline.step(n).asked])
        self.values_fold.setVisible(bool(knobs))
        if not self.values.isHidden():
            self.values.show_knobs(knobs)

    def _adjust(self, setting: Setting) -> None:
        self._simulator.act(partial(Session.adjust, setting=setting))


class _Controls(QScrollArea):
    """As tall as what it holds, up to its share of the panel."""

    def __init__(self, share: float, *parts: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self._share, self._parts = share, parts
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._inside = QWidget()
        layout = self._column = column(self._inside)
        layout.setContentsMargins(SPACE, GAP, SPACE, GAP)
        for part in parts:
            layout.addWidget(part)
        layout.addStretch()
        self.setWidget(self._inside)

    def holds_any(self) -> bool:
        return not all(each.isHidden() for each in self._parts)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Lays the parts out once, at the end. Qt would take several frames, and draw each."""
        self._column.setEnabled(False)
        try:
            yield
        finally:
            _lay_out_now(self._inside)
            self.updateGeometry()
            QApplication.sendPostedEvents(self.parentWidget(), QEvent.Type.LayoutRequest)
            self._column.setEnabled(True)
            self._column.activate()
            QApplication.sendPostedEvents(self.viewport(), QEvent.Type.LayoutRequest)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, min(self.sizeHint().height(), 40))

    def sizeHint(self) -> QSize:
        width = self.viewport().width()
        wanted = (
            self._inside.heightForWidth(width)
            if self._inside.hasHeightForWidth()
            else self._inside.sizeHint().height()
        )
        panel = self.parentWidget()
        return QSize(240, min(wanted, int(panel.height() * self._share) if panel else wanted))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().eventFilter(watched, event)


def _lay_out_now(widget: QWidget) -> None:
    """From the inside outwards, since each layout that changes asks the one around it to follow."""
    for each in (*reversed(widget.findChildren(QWidget)), widget):
        QApplication.sendPostedEvents(each, QEvent.Type.LayoutRequest)
