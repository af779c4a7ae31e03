"""A field for one value of any type."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QToolTip, QWidget

from editor.widgets.line_field import LineField
from editor.widgets.messages import tooltip
from editor.widgets.option_picker import OptionPicker, SetPicker
from model.chart import ZERO, Value, ValueType
from model.chart.value_types import is_set, stored_type
from model.engine.core.values import TYPE_NAMES, as_type, show
from model.errors import InputError
from model.script.typed_values import parse_value
from model.simulation.numbers import rounded


class ValueField(QWidget):
    """A tick box, a list of `options`, or a line of text applied on Enter or on leaving it.

    In a number, Up and Down add or subtract 1.
    """

    def __init__(
        self, name: str, kind: ValueType, edited: Callable[[Value], object], options: Sequence[str] = ()
    ) -> None:
        super().__init__()
        self.kind, self._edited, self.value = stored_type(kind), edited, ZERO[stored_type(kind)]
        self.rounds = False
        """Whether a fraction shows only its first digits. The tooltip has them all."""
        self.box: QCheckBox | LineField | OptionPicker | SetPicker
        if options:
            self.box = (SetPicker if is_set(kind) else OptionPicker)(self._set_value)
            self.value = "" if is_set(kind) else options[0]
            self.box.show_options(options, self.value)
        elif kind == "bool":
            self.box = QCheckBox()
            self.box.clicked.connect(self._set_value)
        else:
            self.box = LineField()
            self.box.setText(show(self.value))
            self.box.setMinimumWidth(44)
            self.box.editingFinished.connect(self.commit)
        self.box.setAccessibleName(name)
        self.setFocusProxy(self.box)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.box)

    def show_value(self, value: Value) -> None:
        """What is being typed is left alone."""
        self.value = value
        if isinstance(self.box, QCheckBox):
            self.box.setChecked(bool(value))
        elif isinstance(self.box, OptionPicker | SetPicker):
            self.box.show_value(str(value))
        elif not self.box.isModified() and self.box.text() != self._text():
            self.box.setText(self._text())
        if self.kind != "bool":
            self.box.setToolTip(tooltip(show(value)))

    def commit(self) -> None:
        if isinstance(self.box, LineField) and self.box.isModified():
            self.box.setModified(False)
            try:
                self._set_value(self._parse(self.box.text()))
            except InputError as error:
                QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tooltip(str(error)))
            self.show_value(self.value)
            if self.box.hasFocus():
                self.box.selectAll()

    def _text(self) -> str:
        return show(rounded(self.value) if self.rounds else self.value)

    def _parse(self, text: str) -> Value:
        # What is shown is rounded, and must not replace the value that it stands for.
        if text == show(self.value):
            return self.value
        if (value := parse_value(self.kind, text)) is None and self.kind != "text":
            raise InputError(f"Type {TYPE_NAMES[self.kind]}.")
        return "" if value is None else value

    def _set_value(self, value: Value) -> None:
        if value != self.value:
            self.show_value(value)
            self._edited(value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = (event.key() == Qt.Key.Key_Up) - (event.key() == Qt.Key.Key_Down)
        if step and self.kind in ("int", "float"):
            self.commit()
            if (value := as_type(float(self.value) + step, self.kind)) is not None:
                self._set_value(value)
        else:
            super().keyPressEvent(event)
