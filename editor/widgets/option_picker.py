"""Controls that pick one of an enum's options, or a set of them."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu

from editor.widgets.controls import Dropdown, ElidedButton
from model.engine.inspection import members_of


class OptionPicker(Dropdown):
    def __init__(self, picked: Callable[[str], object]) -> None:
        super().__init__("", {})
        self.setSizeAdjustPolicy(Dropdown.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.activated.connect(lambda: picked(self.currentData()))

    def show_options(self, options: Sequence[str], value: str) -> None:
        self.set_options({name: name for name in options})
        self.show_value(value)


class _TickMenu(QMenu):
    """Stays open while its entries are ticked."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if action := self.actionAt(event.position().toPoint()):
            action.trigger()
        else:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and (action := self.activeAction()):
            action.trigger()
        else:
            super().keyPressEvent(event)


class SetPicker(ElidedButton):
    """Shows a set's names, and opens a menu with a tick for each option."""

    def __init__(self, picked: Callable[[str], object]) -> None:
        super().__init__("field", self._open)
        self._picked = picked
        self._options: Sequence[str] = ()
        self._value = ""

    def show_options(self, options: Sequence[str], value: str) -> None:
        self._options = options
        self.show_value(value)

    def show_value(self, value: str) -> None:
        self._value, name = value, self.accessibleName()
        self.say(f"[{value}]")
        self.setAccessibleName(name)
        self.setAccessibleDescription(value)

    def _open(self) -> None:
        menu = _TickMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name in self._options:
            action = menu.addAction(name)
            action.setCheckable(True)
            action.setChecked(name in members_of(self._value))
            action.toggled.connect(partial(self._tick, name))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _tick(self, name: str, is_ticked: bool) -> None:
        held = set(members_of(self._value))
        held = held | {name} if is_ticked else held - {name}
        self._picked(", ".join(each for each in self._options if each in held))
