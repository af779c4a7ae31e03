"""Columns of rows that keep what is being typed while the run goes on."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from editor.core.theme import SPACE
from editor.widgets.controls import drop_focus
from editor.widgets.messages import plain_label
from editor.widgets.value_field import ValueField
from model.chart import Value, ValueType


class RowColumn(QWidget):
    """It is rebuilt only when its subject changes."""

    def __init__(self) -> None:
        super().__init__()
        self._made_for: object = None
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(SPACE // 2)
        self._rows: list[QWidget] = []

    def fill(self, subject: object, build: Callable[[], list[QWidget]]) -> None:
        if subject != self._made_for:
            for row in self._rows:
                drop_focus(row)
                row.hide()
                row.deleteLater()
            self._made_for = subject
            self._rows = build()
            for row in self._rows:
                self._column.addWidget(row)
                row.show()
        self.setVisible(bool(self._rows))


class ValueRow(NamedTuple):
    name: str
    title: str
    type: ValueType
    options: tuple[str, ...]
    value: Value
    edited: Callable[[Value], object] | None
    """None if it can only be read."""


class ValueColumn(RowColumn):
    def __init__(self) -> None:
        super().__init__()
        self._fields: list[ValueField] = []
        self._shown: Sequence[ValueRow] = ()

    def show_values(self, heading: str, rows: Sequence[ValueRow]) -> None:
        shapes = [(each.name, each.title, each.type, each.options) for each in rows]
        self.fill((heading, shapes), lambda: self._build(heading, rows))
        self._shown = rows
        for field, row in zip(self._fields, rows, strict=True):
            field.show_value(row.value)

    def _build(self, heading: str, rows: Sequence[ValueRow]) -> list[QWidget]:
        self._fields = [self._field(place, row) for place, row in enumerate(rows)]
        widgets = [labelled(row.title, field) for row, field in zip(rows, self._fields, strict=True)]
        return [plain_label(heading, "heading"), *widgets] if rows else []

    def _field(self, place: int, row: ValueRow) -> ValueField:
        def edit(value: Value) -> None:
            if edited := self._shown[place].edited:
                edited(value)

        field = ValueField(row.name, row.type, edit, row.options)
        field.rounds = True
        field.setEnabled(row.edited is not None)
        return field


def labelled(name: str, field: QWidget) -> QWidget:
    row = QHBoxLayout(holder := QWidget())
    row.setContentsMargins(0, 0, 0, 0)
    for widget in (plain_label(name, "muted"), field):
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        row.addWidget(widget, 1)
    return holder
