"""Keeps the window's shortcuts working whichever widget has the focus."""

from PySide6.QtCore import QEvent, QObject, Qt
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
    """

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._filter_focused_field)
        window.workspace.finish_typing.connect(self._finish_typing)

    def _filter_focused_field(self, _old: QWidget | None, new: QWidget | None) -> None:
        # A filter on the whole application would run Python for every event.
        if isinstance(new, _FIELDS) and new.window() is self._window:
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
        if event.key() in _CURSOR_KEYS:
            return False
        pressed = QKeySequence(event.keyCombination())
        return any(
            action.shortcutContext() != Qt.ShortcutContext.WidgetShortcut and pressed in action.shortcuts()
            for title, action in self._window.commands.items()
            if title not in ("Undo", "Redo")
        )
