"""One setting of a running character: its name, its value and a slider."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from editor.simulator.layouts import GAP
from editor.widgets.controls import ElidedButton
from editor.widgets.slider_scale import SliderScale, scale_of
from editor.widgets.value_field import ValueField
from model.chart import Value, Variable

_SLIDER_STEPS = 200
_ECHO_SECONDS = 0.5
"""For this long after an edit, a row keeps its own value. The game's is an earlier one, on its way back."""


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class SettingRow(QWidget):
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
