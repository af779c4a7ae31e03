"""Variables and query answers to edit, and outputs to read."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from editor.simulator.parts import GAP, column, row
from editor.widgets.controls import ElidedButton, drop_focus
from editor.widgets.kinds import kind_icon
from editor.widgets.line_field import shortened
from editor.widgets.messages import plain_label, tooltip
from editor.widgets.value_field import ValueField
from model.chart import Value
from model.chart.titles import one_line
from model.simulation.knobs import Knob
from model.simulation.playthrough import Setting
from model.wording import and_more

_MOST = 30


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
        self, knob: Knob, edited: Callable[[Setting], object], clicked: Callable[[str], object]
    ) -> None:
        super().__init__()
        name = ElidedButton("row", partial(clicked, knob.id))
        name.say(knob.title, kind_icon(knob.kind))
        self.field: _Output | ValueField = (
            _Output(knob.title)
            if knob.kind == "output"
            else ValueField(knob.title, knob.type, lambda value: edited(knob.setting(value)))
        )
        self.field.setFixedWidth(100)
        self.setLayout(layout := row())
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(name, 1)
        layout.addWidget(self.field)


class Values(QWidget):
    def __init__(self, edited: Callable[[Setting], object], clicked: Callable[[str], object]) -> None:
        super().__init__()
        self._edited, self._clicked = edited, clicked
        self._knobs: list[Knob] = []
        self._rows: dict[object, _Row] = {}
        """By all of a knob but its value. Those of states that were left wait, hidden, to be used again."""
        self._shown: list[_Row] = []
        self.search = QLineEdit(placeholderText="Find a value", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a value")
        self.search.textChanged.connect(lambda: self.show_knobs(self._knobs))
        self._column = column(self)
        self._column.setSpacing(GAP // 2)
        self._column.addWidget(self.search)
        self.rest = plain_label(role="muted", wrap=True)
        self._column.addWidget(self.rest)

    def show_knobs(self, knobs: list[Knob]) -> None:
        self._knobs = knobs
        self.search.setVisible(len(knobs) > _MOST)
        words = self.search.text().strip().casefold() if len(knobs) > _MOST else ""
        matching = [each for each in knobs if words in each.title.casefold()]
        wanted = {each[:-1]: each for each in matching[:_MOST]}
        self.rest.setText(f"{and_more(len(matching) - _MOST)}: type a name above")
        self.rest.setVisible(len(matching) > _MOST)
        for key, knob in wanted.items():
            if key not in self._rows:
                self._rows[key] = _Row(knob, self._edited, self._clicked)
            self._rows[key].field.show_value(knob.value)
        if (shown := [self._rows[key] for key in wanted]) != self._shown:
            self._arrange(shown)

    def _arrange(self, shown: list[_Row]) -> None:
        for key, each in list(self._rows.items()):
            if each not in shown:
                drop_focus(each)
                each.hide()
                self._column.removeWidget(each)
                if len(self._rows) > 2 * _MOST:
                    self._rows.pop(key).deleteLater()
        for place, each in enumerate(shown, 1):
            if self._column.indexOf(each) != place:
                self._column.insertWidget(place, each)
                each.show()
        self._shown = shown
