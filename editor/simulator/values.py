"""The list of editable variables and query answers, and read-only outputs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from editor.simulator.layouts import GAP, column, row
from editor.widgets.controls import ElidedButton, drop_focus
from editor.widgets.kinds import kind_icon
from editor.widgets.line_field import shortened
from editor.widgets.messages import plain_label, tooltip
from editor.widgets.value_field import ValueField
from model.chart import Value
from model.chart.titles import one_line
from model.simulation.editable_values import EditableValue
from model.simulation.playthrough import Setting
from model.wording import and_more

_MAX_SHOWN = 30


class _Output(QLabel):
    def __init__(self, name: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, indent=GAP + 2)
        self.setAccessibleName(name)
        self.setMinimumWidth(1)

    def show_value(self, value: Value) -> None:
        self.setText(shortened(one_line(str(value)), self.fontMetrics(), self.width() - self.indent()))
        self.setToolTip(tooltip(str(value)))


class _Row(QWidget):
    def __init__(
        self,
        editable_value: EditableValue,
        edited: Callable[[Setting], object],
        clicked: Callable[[str], object],
    ) -> None:
        super().__init__()
        name = ElidedButton("row", partial(clicked, editable_value.id))
        name.say(editable_value.title, kind_icon(editable_value.kind))
        self.field: _Output | ValueField = (
            _Output(editable_value.title)
            if editable_value.kind == "output"
            else ValueField(
                editable_value.title,
                editable_value.type,
                lambda value: edited(editable_value.setting(value)),
                editable_value.options,
            )
        )
        if isinstance(self.field, ValueField):
            self.field.rounds = True
        self.field.setFixedWidth(100)
        for widget in (name, self.field):
            widget.setFixedHeight(self.fontMetrics().height() + 2 * GAP)
        self.setLayout(layout := row())
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(name, 1)
        layout.addWidget(self.field)


class ValueList(QWidget):
    def __init__(self, edited: Callable[[Setting], object], clicked: Callable[[str], object]) -> None:
        super().__init__()
        self._edited = edited
        self._clicked = clicked
        self._editable_values: list[EditableValue] = []
        self._rows: dict[object, _Row] = {}
        """The rows, keyed by every field but the value. Rows that go out of scope are hidden for reuse."""
        self._shown: list[_Row] = []
        self.search = QLineEdit(placeholderText="Find a value", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a value")
        self.search.textChanged.connect(lambda: self.show_editable_values(self._editable_values))
        self._column = column(self)
        self._column.setSpacing(1)
        self._column.addWidget(self.search)
        self.rest = plain_label(role="muted", wrap=True)
        self._column.addWidget(self.rest)

    def show_editable_values(self, editable_values: list[EditableValue]) -> None:
        self._editable_values = editable_values
        self.search.setVisible(len(editable_values) > _MAX_SHOWN)
        words = self.search.text().strip().casefold() if len(editable_values) > _MAX_SHOWN else ""
        matching = [each for each in editable_values if words in each.title.casefold()]
        wanted = {each[:-1]: each for each in matching[:_MAX_SHOWN]}
        self.rest.setText(f"{and_more(len(matching) - _MAX_SHOWN)}: type a name above")
        self.rest.setVisible(len(matching) > _MAX_SHOWN)
        for key, editable_value in wanted.items():
            if key not in self._rows:
                self._rows[key] = _Row(editable_value, self._edited, self._clicked)
            self._rows[key].field.show_value(editable_value.value)
        if (shown := [self._rows[key] for key in wanted]) != self._shown:
            self._arrange(shown)

    def _arrange(self, shown: list[_Row]) -> None:
        for key, each in list(self._rows.items()):
            if each not in shown:
                drop_focus(each)
                each.hide()
                self._column.removeWidget(each)
                if len(self._rows) > 2 * _MAX_SHOWN:
                    self._rows.pop(key).deleteLater()
        for index, each in enumerate(shown, 1):
            if self._column.indexOf(each) != index:
                self._column.insertWidget(index, each)
                each.show()
        self._shown = shown
