"""Variables and query answers to edit, and outputs to read."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QWidget

from editor.simulator.parts import GAP, column, empty
from editor.simulator.value_field import ValueField
from editor.widgets.controls import WordsButton
from editor.widgets.kinds import kind_icon
from editor.widgets.messages import tooltip
from model.assist.titles import one_line
from model.chart import Value
from model.simulation.knobs import Knob
from model.simulation.playthrough import Setting

_MOST = 30


class _Output(QLabel):
    def __init__(self, name: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, indent=GAP + 2)
        self.setAccessibleName(name)
        self.setMinimumWidth(1)

    def show_value(self, value: Value) -> None:
        self.setText(one_line(str(value)))
        self.setToolTip(tooltip(str(value)))


class Values(QWidget):
    def __init__(self, edited: Callable[[Setting], object], clicked: Callable[[str], object]) -> None:
        super().__init__()
        self._edited, self._clicked = edited, clicked
        self._knobs: list[Knob] = []
        self._shown: list[Knob] = []
        self._fields: list[ValueField | _Output] = []
        self.search = QLineEdit(placeholderText="Find a value", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a value")
        self.search.textChanged.connect(lambda: self.show_knobs(self._knobs))
        layout = column(self)
        layout.addWidget(self.search)
        layout.addLayout(grid := QGridLayout())
        grid.setSpacing(GAP // 2)
        grid.setColumnStretch(0, 2)
        grid.setColumnStretch(1, 1)
        self._grid = grid

    def show_knobs(self, knobs: list[Knob]) -> None:
        self._knobs = knobs
        self.search.setVisible(len(knobs) > _MOST)
        words = self.search.text().strip().casefold() if len(knobs) > _MOST else ""
        wanted = [each for each in knobs if words in each.title.casefold()][:_MOST]
        if [each[:-1] for each in wanted] != [each[:-1] for each in self._shown]:
            self._lay_out(wanted)
        self._shown = wanted
        for knob, field in zip(wanted, self._fields, strict=True):
            field.show_value(knob.value)

    def _lay_out(self, knobs: list[Knob]) -> None:
        empty(self._grid)
        self._fields = [
            _Output(k.title) if k.kind == "output" else ValueField(k.title, k.type, partial(self._edit, k))
            for k in knobs
        ]
        for row, (knob, field) in enumerate(zip(knobs, self._fields, strict=True)):
            name = WordsButton("row", partial(self._clicked, knob.id))
            name.say(knob.title, kind_icon(knob.kind))
            field.setMaximumWidth(110)
            for place, widget in enumerate((name, field)):
                self._grid.addWidget(widget, row, place)
                widget.show()

    def _edit(self, knob: Knob, value: Value) -> None:
        self._edited(knob.setting(value))
