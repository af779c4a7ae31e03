"""The bar that says a running game's character is being shown, with the ways back to its present and away."""

from PySide6.QtWidgets import QPushButton, QWidget

from editor.core.icons import icon
from editor.simulator.layouts import GAP, row, tab_focus_only, with_accessible_name
from editor.simulator.simulator import Simulator
from editor.widgets.controls import ElidedButton, set_shown
from model.simulation.session import DebugSession, SimulatorMessage


class GameBar(QWidget):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        self.name = ElidedButton("row", self._go_to_present)
        self._present = with_accessible_name(
            tab_focus_only(QPushButton("Go Live")), "Go Live", "Follow the game again"
        )
        self._present.setProperty("role", "primary")
        self._present.clicked.connect(self._go_to_present)
        tip = "Leave the game, and play on from this moment in the simulator"
        carry_on = with_accessible_name(tab_focus_only(QPushButton("Carry On Here")), "Carry On Here", tip)
        carry_on.clicked.connect(self._carry_on)
        self.setLayout(layout := row())
        layout.setContentsMargins(GAP, GAP, GAP, GAP)
        layout.addWidget(self.name, 1)
        layout.addWidget(self._present)
        layout.addWidget(carry_on)
        self.hide()

    def refresh(self) -> None:
        game = self._simulator.game
        set_shown(self, game is not None)
        if game:
            set_shown(self._present, not game.is_followed)
            if game.is_followed:
                self.name.say(f"Live: {game.name}", icon("mdi6.access-point", "active"))
            else:
                self.name.say(game.name, icon("mdi6.history", "warning"))

    def _go_to_present(self) -> None:
        def go(session: DebugSession) -> None:
            session.go_to(session.timeline.last)

        self._simulator.rewind(go)

    def _carry_on(self) -> None:
        if session := self._simulator.session:
            session.message = SimulatorMessage(
                "To return to the game, click the character in the Game panel."
            )
            self._simulator.leave_game(session)
