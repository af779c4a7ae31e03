"""Typing translations one after another."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from editor.widgets.text_delegate import TextDelegate


class RowByRowEditing(TextDelegate):
    entered = Signal()
    """Enter has closed the field."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        was_open = self._open is not None
        handled = super().eventFilter(watched, event)
        is_enter = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and was_open and self._open is None:
            self.entered.emit()
        return handled
