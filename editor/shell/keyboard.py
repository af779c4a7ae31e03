"""Keeps the window's shortcuts working whichever widget has the focus."""

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from editor.shell.window import MainWindow
from editor.widgets.picker import Picker
from editor.widgets.value_field import ValueField

_FIELDS = (QLineEdit, QPlainTextEdit, QTextEdit, QAbstractSpinBox)
_CURSOR_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down)


class ShortcutFilter(QObject):
    """Qt lets a text field claim its platform's editing keys, such as Ctrl+E and Ctrl+K on Linux.

    Here it keeps only Undo, Redo and the cursor keys. Every other window-wide shortcut runs its command.

    The macOS menu bar runs a command for its key wherever the focus is, unless the focused widget claims
    that key. So every widget but the canvas is made to claim the canvas's keys.
    """

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        # The window gets the keys while nothing has the focus.
        window.installEventFilter(self)
        application.focusChanged.connect(self._filter_focused_widget)
        window.workspace.finish_typing.connect(self._finish_typing)

    def _filter_focused_widget(self, _old: QWidget | None, new: QWidget | None) -> None:
        # A filter on the whole application would run Python for every event.
        if new:
            new.installEventFilter(self)

    def _finish_typing(self) -> None:
        """A half-typed value and a picker's entries belong to the chart as it is now."""
        focused = self._window.focusWidget()
        owner = focused.parentWidget() if focused else None
        if isinstance(owner, ValueField):
            owner.commit()
        elif isinstance(owner, Picker):
            owner.leave()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        # macOS counts the arrow keys as part of the keypad.
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        pressed = QKeySequence(QKeyCombination(modifiers, event.keyCombination().key()))
        focused = QApplication.focusWidget() or self._window
        for title, action in self._window.commands.items():
            if pressed not in action.shortcuts():
                continue
            if action.shortcutContext() == Qt.ShortcutContext.WidgetShortcut:
                if watched not in action.associatedObjects() and watched is focused:
                    # The widget still gets it: an open list chooses on this event, not on the key press.
                    event.accept()
                    return False
            elif isinstance(watched, _FIELDS) and watched.window() is self._window:
                return event.key() not in _CURSOR_KEYS and title not in ("Undo", "Redo")
        return False
