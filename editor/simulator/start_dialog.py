"""The dialog that starts a run from any state, with chosen values and seed."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QScrollArea, QSpinBox, QWidget

from editor.core.theme import SPACE
from editor.shell.panel_ids import PanelId
from editor.simulator.layouts import column, with_accessible_name
from editor.simulator.simulator import Simulator
from editor.simulator.values import ValueList
from editor.widgets.controls import ElidedButton
from editor.widgets.kinds import kind_icon
from editor.widgets.picker import Picker, PickerItem, state_items
from editor.widgets.value_field import ValueField
from model.chart import HISTORY_KINDS
from model.engine.inspection import clamped
from model.simulation.editable_values import editable_values_of
from model.simulation.playthrough import Answer, Setting, SetVariable
from model.simulation.runner import ChartRunner
from model.simulation.session import DebugSession
from model.simulation.wording import states_text


class StartDialog(QDialog):
    def __init__(self, simulator: Simulator, session: DebugSession) -> None:
        super().__init__(simulator.window)
        self.setWindowTitle("Start From")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._simulator = simulator
        self._playable = session.timeline.playable
        selected = tuple(
            x for x in simulator.window.workspace.document.selection if x in self._playable.program.states
        )
        self._start = replace(
            session.restart_point, snapshot=None, line="", states=selected or session.restart_point.states
        )
        self.state = ElidedButton("field", self._pick)
        self.state.setAutoDefault(False)
        self.seed = with_accessible_name(QSpinBox(maximum=2**31 - 1), "Seed")
        self.seed.setValue(self._start.seed % 2**31)
        self.seed.setToolTip("The same seed and the same inputs always give the same luck.")
        self.values = ValueList(self._set, lambda _: None)
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        self.buttons.button(standard.Ok).setText("Start")
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        form = QFormLayout()
        scroller = QScrollArea(widgetResizable=True)
        form.addRow("State", self.state)
        form.addRow("Seed", self.seed)
        inside = column(holder := QWidget())
        inside.addWidget(self.values)
        inside.addStretch()
        scroller.setWidget(holder)
        layout = column(self, 2 * SPACE)
        layout.addLayout(form)
        layout.addWidget(scroller, 1)
        layout.addWidget(self.buttons)
        self.resize(420, 420)
        self._show()

    def _show(self) -> None:
        """Shows the values that the run will begin with, before any enter action has changed them."""
        self.state.say(states_text(self._playable, self._start.states) or "The beginning", kind_icon("state"))
        values = {key: each.default for key, each in self._playable.tables.variables.items()}
        values |= {
            each.variable: each.value for each in self._start.settings if isinstance(each, SetVariable)
        }
        editable_values = [
            each
            for each in editable_values_of(ChartRunner(self._playable, self._start))
            if each.kind != "output"
        ]
        self.values.show_editable_values(
            [each._replace(value=values.get(each.id, each.value)) for each in editable_values]
        )

    def _pick(self) -> None:
        def search(words: str) -> list[PickerItem]:
            first = [] if words else [PickerItem("The beginning", "", kind_icon("chart"), self._choose)]
            return first + state_items(
                self._playable.chart, words, self._choose, lambda s: s.kind not in HISTORY_KINDS
            )

        Picker(self.state, "Find a state", search).open()

    def _choose(self, *states: str) -> None:
        self._start = replace(self._start, states=states)
        self._show()

    def _set(self, setting: Setting) -> None:
        assert isinstance(setting, SetVariable | Answer)
        if isinstance(setting, SetVariable):
            setting = replace(
                setting, value=clamped(self._playable.tables.variables[setting.variable], setting.value)
            )
        others = [
            x
            for x in self._start.settings
            if not isinstance(x, type(setting)) or replace(x, value=setting.value) != setting
        ]
        self._start = replace(self._start, settings=(*others, setting))
        self._show()

    def accept(self) -> None:
        for field in self.findChildren(ValueField):
            field.commit()
        self._simulator.window.show_panel(PanelId.SIMULATOR)
        self._simulator.rewind(lambda session: session.restart(replace(self._start, seed=self.seed.value())))
        super().accept()
