"""A one-line question that opens at the text cursor."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QPlainTextEdit, QRadioButton, QVBoxLayout
from shiboken6 import isValid

from editor.core.theme import SPACE
from editor.core.workspace import Workspace
from editor.widgets.messages import plain_label
from model.errors import InputError

_WIDTH = 300
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)
_BORROWED = Qt.FocusReason.PopupFocusReason


class Prompt(QFrame):
    """Enter or a click elsewhere answers it, and Escape does not.

    It lies over the window, since input methods do not reach a popup. It only borrows the keyboard, so a
    label that is being typed stays open.
    """

    def __init__(
        self,
        workspace: Workspace,
        origin: QPlainTextEdit,
        question: str,
        answer: Callable[[str], object],
        options: Mapping[str, str] | None = None,
    ) -> None:
        """`answer` takes the text, and may raise `InputError`. `options` are titles, by value."""
        super().__init__(origin.window())
        self.setObjectName("picker")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._origin, self._answer, self._is_open = origin, answer, True
        self.field = QLineEdit()
        self.field.setAccessibleName(question)
        self.field.installEventFilter(self)
        self.setFocusProxy(self.field)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.error = plain_label(role="error", wrap=True)
        self.options = {value: QRadioButton(title) for value, title in (options or {}).items()}
        column = QVBoxLayout(self)
        column.setContentsMargins(SPACE, SPACE, SPACE, SPACE)
        for widget in (plain_label(question, wrap=True), self.field, self.error, *self.options.values()):
            column.addWidget(widget)
        for button in self.options.values():
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.error.hide()
        workspace.finish_typing.connect(self._finish)

    @property
    def option(self) -> str:
        return next(value for value, button in self.options.items() if button.isChecked())

    def open(self, text: str = "", placeholder: str = "") -> None:
        self.field.setText(text)
        self.field.setPlaceholderText(placeholder)
        self.field.selectAll()
        self._place()
        self.show()
        self.raise_()
        self.field.setFocus(_BORROWED)

    def _place(self) -> None:
        room, cursor = self.window().rect(), self._origin.cursorRect()
        self.ensurePolished()
        self.resize(_WIDTH, self.heightForWidth(_WIDTH))
        corner = self._origin.viewport().mapTo(self.window(), cursor.bottomLeft()) + QPoint(-SPACE, SPACE)
        if corner.y() + self.height() > room.bottom():
            corner.setY(corner.y() - self.height() - cursor.height() - 2 * SPACE)
        self.move(max(min(corner.x(), room.right() - _WIDTH - SPACE), 0), max(corner.y(), 0))

    def _submit(self) -> None:
        try:
            self._answer(self.field.text())
        except InputError as error:
            self.error.setText(str(error))
            self.error.show()
            self.resize(_WIDTH, self.heightForWidth(_WIDTH))
        else:
            self._close()

    def _finish(self) -> None:
        if self._is_open:
            self._is_open = False
            with suppress(InputError):
                self._answer(self.field.text())
            self._close()

    def _close(self) -> None:
        self._is_open, focused = False, QApplication.focusWidget()
        if isValid(self._origin) and self._origin.isVisible():
            self._origin.setFocus(_BORROWED)
            if focused and focused is not self.field:
                # Only now does the text field learn that it has been left.
                focused.setFocus()
        self.hide()
        self.deleteLater()

    def _step(self, by: int) -> None:
        values = list(self.options)
        self.options[values[(values.index(self.option) + by) % len(values)]].setChecked(True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.type() == QEvent.Type.FocusOut:
            if event.reason() not in (_BORROWED, Qt.FocusReason.ActiveWindowFocusReason):
                self._finish()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in _ENTER:
                self._submit()
            elif event.key() == Qt.Key.Key_Escape:
                self._close()
            elif event.key() in _STEPS and self.options:
                self._step(_STEPS[event.key()])
            else:
                return False
            return True
        return False
