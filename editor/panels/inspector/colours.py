"""A row of swatches, and its place in a form."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QHBoxLayout, QWidget

from editor.core.icons import icon
from editor.core.theme import TINTS
from editor.panels.inspector.form import Form, setter
from editor.widgets.controls import tool_button
from model.chart import Speaker, State, Sticky

Coloured = TypeVar("Coloured", State, Sticky, Speaker)


class Swatches(QWidget):
    def __init__(self, on_picked: Callable[[str], object]) -> None:
        super().__init__()
        self._on_picked, self._colour = on_picked, ""
        self._buttons = {"": tool_button("mdi6.circle-off-outline", "No colour", partial(on_picked, ""))}
        for name, colour in TINTS.items():
            self._buttons[colour] = tool_button("mdi6.circle", name, partial(on_picked, colour))
            self._buttons[colour].setIcon(icon("mdi6.circle", colour))
        self._other = tool_button("mdi6.palette-outline", "Another colour…", self._ask)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for button in (*self._buttons.values(), self._other):
            button.setCheckable(True)
            button.setIconSize(QSize(16, 16))
            button.setProperty("role", "tight")
            button.setFixedSize(20, 24)
            layout.addWidget(button)
        layout.addStretch()

    def show_colour(self, colour: str) -> None:
        self._colour = colour = colour.lower()
        for each, button in self._buttons.items():
            button.setChecked(each == colour)
        self._other.setChecked(other := colour not in self._buttons)
        self._other.setIcon(icon("mdi6.palette", colour) if other else icon("mdi6.palette-outline", "muted"))

    def _ask(self) -> None:
        colour = QColorDialog.getColor(QColor(self._colour or TINTS["Blue"]), self, "Colour")
        if colour.isValid():
            self._on_picked(colour.name())
        else:
            self.show_colour(self._colour)


def add_colour(form: Form[Coloured]) -> None:
    swatches = Swatches(
        lambda colour: form.edit("Change Colour", lambda chart, x: setter("colour")(chart, x, colour))
    )
    form.on_show(lambda subject: swatches.show_colour(subject.colour))
    form.add_labelled("Colour", swatches)
