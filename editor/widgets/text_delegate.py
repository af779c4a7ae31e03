"""Typing in the cells of a grid."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from editor.widgets.grid import Index, Role
from editor.widgets.text_box import TextBox


class TextDelegate(QStyledItemDelegate):
    """Enter keeps the new words, Shift+Enter breaks the line, and Escape leaves the old ones."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._open: QWidget | None = None

    def finish(self) -> None:
        if editor := self._open:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        self._open = self.field_for(parent, index)
        return self._open

    def field_for(self, parent: QWidget, index: Index) -> QLineEdit | TextBox:
        """Holds the cell's text, all selected."""
        box = TextBox(parent, (1, 6))
        box.setText(index.data(Role.EditRole))
        box.selectAll()
        box.document().documentLayout().documentSizeChanged.connect(lambda: _grow(box))
        return box

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        self._open = None if editor is self._open else self._open
        super().destroyEditor(editor, index)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Filled once, when it is made: a refresh must not wipe out what is being typed."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit | TextBox):
            model.setData(index, editor.text())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect)
        _grow(editor)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and isinstance(watched, TextBox)):
            return super().eventFilter(watched, event)
        if event.type() == QEvent.Type.KeyPress and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                watched.insertPlainText("\n")
            else:
                self.finish()
            return True
        return super().eventFilter(watched, event)


def _grow(editor: QWidget) -> None:
    """Tall enough for its text, and moved up if it would hang out of the table."""
    if parent := editor.parentWidget():
        editor.resize(editor.width(), min(max(editor.height(), editor.sizeHint().height()), parent.height()))
        if editor.y() < parent.height() < editor.y() + editor.height():
            editor.move(editor.x(), parent.height() - editor.height())
