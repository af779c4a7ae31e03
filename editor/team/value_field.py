"""An input for one value of a declared type."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QWidget

from model.chart import ZERO, Value, ValueType
from model.edits.declarations import read_value, spell_value
from model.refusal import Refusal


class ValueField(QWidget):
    changed = Signal(object)

    def __init__(self, name: str, kind: ValueType) -> None:
        super().__init__()
        self._kind, self._value = kind, ZERO[kind]
        self.input = QCheckBox() if kind == "bool" else QLineEdit()
        self.input.setAccessibleName(name)
        self.input.setMinimumWidth(36)
        (self.input.clicked if isinstance(self.input, QCheckBox) else self.input.editingFinished).connect(
            self.value
        )
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.input)
        self.show_value(self._value)

    def show_value(self, value: Value) -> None:
        self._value = value
        if isinstance(self.input, QCheckBox):
            self.input.setChecked(bool(value))
        else:
            self.input.setText(spell_value(value))

    def value(self) -> Value:
        """Takes what was typed. What is not of the type gives way to the value before it."""
        text = str(self.input.isChecked()) if isinstance(self.input, QCheckBox) else self.input.text()
        try:
            before, typed = self._value, read_value(self._kind, text) or ZERO[self._kind]
        except Refusal:
            before = typed = self._value
        self.show_value(typed)
        if typed != before:
            self.changed.emit(typed)
        return typed
