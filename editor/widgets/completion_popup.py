"""The list of completions under a script field."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from editor.assist.completion import Completion
from editor.widgets.kinds import kind_icon

_ROWS = 7


def asks_for_completions(event: QKeyEvent) -> bool:
    """Ctrl+Space, but not AltGr+Space, which Windows reports with Ctrl and some layouts type with."""
    held, modifier = event.modifiers(), Qt.KeyboardModifier
    has_control = held & (modifier.ControlModifier | modifier.MetaModifier)
    return event.key() == Qt.Key.Key_Space and bool(has_control) and not held & modifier.AltModifier


class CompletionPopup(QListWidget):
    """Lies over the window instead of being a popup, so that it never takes the keyboard or eats a click."""

    chosen = Signal(object)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("completions")
        self.setAccessibleName("Completions")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(QSize(16, 16))
        self.completions: list[Completion] = []
        self.itemClicked.connect(lambda item: self.chosen.emit(self.completions[self.row(item)]))
        self.hide()

    def open(self, completions: list[Completion], cursor: QRect) -> None:
        """`cursor` is in the window's coordinates."""
        self.completions = completions
        self.clear()
        for completion in completions:
            self.addItem(
                QListWidgetItem(
                    kind_icon(completion.kind), f"{completion.name}   {completion.detail}".strip()
                )
            )
        self.ensurePolished()
        room = self.window().rect()
        width = min(max(self.sizeHintForColumn(0) + 32, 180), 360)
        self.resize(width, self.sizeHintForRow(0) * min(len(completions), _ROWS) + 2 * self.frameWidth())
        below = cursor.bottom() + 4
        top = below if below + self.height() <= room.bottom() else cursor.top() - 4 - self.height()
        self.move(QPoint(max(min(cursor.left(), room.right() - width), 0), top))
        self.show()
        self.raise_()

    def step(self, rows: int) -> None:
        self.setCurrentRow((max(self.currentRow(), -1 if rows > 0 else 0) + rows) % len(self.completions))

    def choose(self) -> None:
        self.chosen.emit(self.completions[max(self.currentRow(), 0)])
