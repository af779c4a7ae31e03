"""The strip that shows the simulator's message: a fault, a breakpoint, a difference or an explanation."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from editor.core.theme import SPACE, theme
from editor.simulator.layouts import GAP
from editor.simulator.simulator import Simulator
from editor.widgets.controls import ElidedButton, tool_button
from editor.widgets.messages import plain_label
from model.chart.titles import one_line
from model.compiler.diagnostics import CannotRun
from model.simulation.session import SimulatorMessage
from model.wording import abridged


class MessageStrip(QWidget):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        self._message = SimulatorMessage("")
        self.words = plain_label(wrap=True)
        self.words.setMinimumWidth(1)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.link = ElidedButton("link", self._follow)
        self._close = tool_button("mdi6.close", "Dismiss", lambda: simulator.show_message(None))
        grid = QGridLayout(self)
        grid.setSpacing(0)
        grid.setContentsMargins(SPACE + GAP, GAP, GAP, GAP)
        grid.addWidget(self.words, 0, 0)
        grid.addWidget(self._close, 0, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self.link, 1, 0)
        grid.setColumnStretch(0, 1)

    def refresh(self) -> None:
        session = self._simulator.session
        broken = self._broken()
        message = broken or (session.message if session else None)
        self.setVisible(message is not None)
        if message:
            self._message = message
            lines = abridged(message.text.splitlines(), 4)
            self.words.setText("\n".join(one_line(each, 260) for each in lines))
            here = session is not None and message.step == session.timeline.position
            rewinds = message.step is not None and not here
            self.link.say("Go to that step" if rewinds else "Show it in the chart")
            self.link.setVisible(rewinds or bool(message.element))
            self._close.setVisible(broken is None)
            self.update()

    def _broken(self) -> SimulatorMessage | None:
        error = self._simulator.broken
        if error is None:
            return None
        if not self._simulator.window.workspace.chart.states:
            return SimulatorMessage("Draw a state, and you can try the chart out here.")
        first = error.problems[0] if isinstance(error, CannotRun) else None
        opening = (
            "This is the last version that could run."
            if self._simulator.session
            else "The chart cannot run yet."
        )
        return SimulatorMessage(
            f"{opening} {first.message if first else error}",
            "warning",
            None,
            first.element if first else "",
        )

    def _follow(self) -> None:
        message = self._message
        session = self._simulator.session
        if message.step is not None and session and message.step != session.timeline.position:
            self._simulator.rewind(lambda session: session.go_to(message.step or 0))
            if message.level != "muted":
                self._simulator.show_message(message)
        else:
            self._simulator.reveal(message.element)

    def paintEvent(self, event: QPaintEvent) -> None:
        level = self._message.level
        colour = QColor(getattr(theme().colours, "accent" if level == "muted" else level))
        with QPainter(self) as painter:
            painter.fillRect(0, 0, 3, self.height(), colour)
            colour.setAlpha(30)
            painter.fillRect(self.rect(), colour)
