"""Chooses the variant to simulate."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from editor.simulator.layouts import GAP, row
from editor.simulator.simulator import Simulator
from editor.widgets.controls import Dropdown
from editor.widgets.messages import plain_label
from model.chart.titles import one_line
from model.simulation.session import DebugSession


class VariantPicker(QWidget):
    """It shows only for a chart that has variants."""

    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        self._names: dict[str, str] = {}
        self.box = Dropdown("Variant to simulate", {})
        self.box.setToolTip("Starts the run again as this variant.")
        self.box.setSizeAdjustPolicy(Dropdown.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.box.setMinimumContentsLength(12)
        self.box.activated.connect(self._restart)
        self.setLayout(layout := row())
        layout.setContentsMargins(2 * GAP, 0, GAP, 0)
        layout.addWidget(plain_label("Simulate", "muted"))
        layout.addWidget(self.box)
        self.hide()
        simulator.changed.connect(self.refresh)
        simulator.window.workspace.chart_changed.connect(self.refresh)

    def refresh(self) -> None:
        """Call it once when the picker has its parent."""
        variants, session = self._simulator.window.workspace.chart.variants, self._simulator.session
        names = {"": "Default"} | {key: one_line(each.name, 40) for key, each in variants.items()}
        if names != self._names:
            self._names = names
            self.box.clear()
            for key, name in names.items():
                self.box.addItem(name, key)
        self.setVisible(bool(variants) and not self._simulator.game)
        variant = session.timeline.variant if session else ""
        self.box.show_value(variant if variant in names else "")

    def _restart(self) -> None:
        variant, simulator = self.box.currentData(), self._simulator

        def restart(session: DebugSession) -> None:
            session.restart(replace(session.restart_point, variant=variant, snapshot=None))

        simulator.when_ready(lambda: simulator.rewind(restart))
