"""The watched character's settings, each with a slider that tunes the running game."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QScrollArea, QSlider, QWidget

from editor.live.controller import LiveLink
from editor.simulator.layouts import GAP, clear_layout, column, row, tab_focus_only, with_accessible_name
from editor.simulator.simulator import Simulator
from editor.widgets.controls import Dropdown, ElidedButton, set_shown
from editor.widgets.refresh import RefreshWhileVisible
from editor.widgets.slider_scale import SliderScale, scale_of
from editor.widgets.value_field import ValueField
from model.chart import Chart, Value, Variable
from model.edits.tuning import set_value
from model.simulation.live_tuning import values_for_run
from model.simulation.outcome import current_values
from model.simulation.timeline import Timeline

_SLIDER_STEPS = 200
_ECHO_SECONDS = 0.5
"""For this long after an edit, a row keeps its own value. The game's is an earlier one, on its way back."""


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class _SettingRow(QWidget):
    def __init__(
        self,
        setting: Variable,
        options: tuple[str, ...],
        edited: Callable[[Value], object],
        clicked: Callable[[], object],
    ) -> None:
        super().__init__()
        self._setting, self._edited, self._edited_at = setting, edited, 0.0
        self._scale: SliderScale | None = None
        name = ElidedButton("row", clicked)
        name.say(setting.name)
        self.field = ValueField(setting.name, setting.type, self._edit, options)
        self.field.rounds = True
        self.field.setFixedWidth(84)
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(_SLIDER_STEPS)
        self.slider.setSingleStep(_SLIDER_STEPS // 100)
        self.slider.setAccessibleName(f"{setting.name} slider")
        self.slider.actionTriggered.connect(self._slide)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, GAP, 0)
        grid.setSpacing(0)
        grid.addWidget(name, 0, 0)
        grid.addWidget(self.field, 0, 1)
        grid.addWidget(self.slider, 1, 0, 1, 2)
        self.slider.setVisible(setting.type in ("int", "float"))

    def show_value(self, value: Value) -> None:
        if not self.slider.isSliderDown() and monotonic() > self._edited_at + _ECHO_SECONDS:
            self.field.show_value(value)
            self._place_slider(value)

    def _place_slider(self, value: Value) -> None:
        if self._setting.type in ("int", "float"):
            if not (self._scale and self._scale.low <= float(value) <= self._scale.high):
                self._scale = scale_of(self._setting, [float(value)])
            self.slider.setEnabled(self._scale is not None)
            if self._scale:
                self.slider.setValue(round(self._scale.fraction_of(float(value)) * _SLIDER_STEPS))

    def _slide(self) -> None:
        value = self._scale and self._scale.value_at(self.slider.sliderPosition() / _SLIDER_STEPS)
        if value is not None and value != self.field.value:
            self.field.show_value(value)
            self._edited_at = monotonic()
            self._edited(value)

    def _edit(self, value: Value) -> None:
        self._edited_at = monotonic()
        self._place_slider(value)
        self._edited(value)


class SettingSliders(QWidget):
    def __init__(self, link: LiveLink) -> None:
        super().__init__()
        self._link, self._simulator = link, link.window.part(Simulator)
        self._settings: list[Variable] = []
        self.rows: dict[str, _SettingRow] = {}
        self.scope = Dropdown("Whose settings to tune", {})
        self.keep = self._button("Keep in Chart", "Put these values in the chart, as one edit", self._keep)
        self.reset = self._button("Reset", "Give the game the chart's values again", self._reset)
        self._list = column(holder := QWidget())
        self._list.setAlignment(Qt.AlignmentFlag.AlignTop)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QScrollArea.Shape.NoFrame)
        scroll.setWidget(holder)
        buttons = row()
        buttons.addWidget(self.keep, 1)
        buttons.addWidget(self.reset)
        layout = column(self)
        layout.addWidget(self.scope)
        layout.addWidget(scroll, 1)
        layout.addLayout(buttons)
        RefreshWhileVisible(
            self, self._show_values, self._simulator.changed, link.window.workspace.chart_changed
        )
        link.changed.connect(self._show_settings)
        self._show_settings()

    def _button(self, title: str, tip: str, run: Callable[[], object]) -> QPushButton:
        button = with_accessible_name(tab_focus_only(QPushButton(title)), title, tip)
        button.clicked.connect(lambda: run())
        return button

    @property
    def _timeline(self) -> Timeline | None:
        follower = self._link.follower
        return follower.session.timeline if follower and follower.session else None

    def _show_settings(self) -> None:
        timeline, follower = self._timeline, self._link.follower
        settings = list(timeline.playable.program.settings) if timeline else []
        set_shown(self, bool(settings))
        if not (timeline and follower):
            return
        scope, character = self.scope.currentData() or "one", follower.character
        self.scope.set_options({"one": f"Tune {character.name} only", "all": f"Tune every {character.chart}"})
        self.scope.show_value(scope)
        if [each.but(default=None) for each in settings] != [x.but(default=None) for x in self._settings]:
            clear_layout(self._list)
            self.rows = {}
            for each in settings:
                options, reveal = (
                    timeline.playable.options_of(each.type),
                    partial(self._simulator.reveal, each.id),
                )
                self.rows[each.id] = _SettingRow(each, options, partial(self._send, each), reveal)
                self._list.addWidget(self.rows[each.id])
        self._settings = settings
        self._show_values()

    def _values(self) -> dict[str, Value]:
        values = current_values(timeline.runner) if (timeline := self._timeline) else {}
        return {key: values[key] for key in self.rows if key in values}

    def _tuned(self, values: dict[str, Value]) -> dict[str, Value]:
        """Those that differ from the chart's."""
        timeline, follower = self._timeline, self._link.follower
        charted = values_for_run(timeline, follower.document.chart) if timeline and follower else {}
        return {key: value for key, value in values.items() if charted.get(key, value) != value}

    def _show_values(self) -> None:
        values = self._values()
        for key, value in values.items():
            self.rows[key].show_value(value)
        self.keep.setEnabled(bool(self._tuned(values)))

    def _send(self, setting: Variable, value: Value | None) -> None:
        if follower := self._link.follower:
            whose = follower.character.chart if self.scope.currentData() == "all" else follower.character.id
            follower.game.set_value(whose, setting, value)

    def _reset(self) -> None:
        for each in self._settings:
            self._send(each, None)

    def _keep(self) -> None:
        """A character with a variant has them put in that variant."""
        timeline, follower, tuned = self._timeline, self._link.follower, self._tuned(self._values())
        if not (timeline and follower):
            return

        def with_values(chart: Chart) -> Chart:
            enums = list(timeline.playable.program.enums.values())
            for each in (x for x in self._settings if x.id in tuned):
                chart = set_value(chart, each, timeline.variant, tuned[each.id], enums)
            return chart

        self._link.window.workspace.switch_to(follower.document)
        self._link.window.attempt("Keep Tuned Settings", with_values)
