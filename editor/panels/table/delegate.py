"""The editors of the table's cells."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from editor.core.workspace import Workspace
from editor.panels.table.table_model import SLOTS, TransitionTableModel
from editor.widgets.grid import Index
from editor.widgets.script_field import ScriptField
from model.edits.table import set_cell


class CellDelegate(QStyledItemDelegate):
    """Enter and leaving a cell apply it, Escape does not, and Shift+Enter starts another action."""

    def __init__(self, workspace: Workspace, rows: TransitionTableModel, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace, self._rows = workspace, rows
        self._open: QWidget | None = None
        workspace.finish_typing.connect(self.finish)

    def finish(self) -> None:
        if editor := self._open:
            self._open = None
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, CellDelegate.EndEditHint.NoHint)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        slot, chart = SLOTS[index.column()], self._workspace.chart
        if slot in ("source", "targets"):
            self._open = line = QLineEdit(parent)
            names = QCompleter([chart.tree.short_path(key) for key in chart.states], line)
            names.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            line.setCompleter(names)
            return line
        self._open = field = ScriptField(self._workspace, slot, parent)
        field.aim(self._rows.keys[index.row()])
        field.enter_submits = True
        field.submitted.connect(self.finish)
        field.cancelled.connect(
            lambda: self.closeEditor.emit(field, CellDelegate.EndEditHint.RevertModelCache)
        )
        field.textEdited.connect(lambda: self._grow(field))
        return field

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        if editor is self._open:
            self._open = None
        super().destroyEditor(editor, index)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, QLineEdit | ScriptField)
        editor.setText(index.data(Qt.ItemDataRole.EditRole) or "")
        editor.selectAll()
        key, slot = self._rows.keys[index.row()], SLOTS[index.column()]
        shared = self._workspace.document.context.shared
        self._workspace.pending_input.watch(
            editor, lambda chart, text: set_cell(chart, key, slot, text, shared)
        )
        self._grow(editor)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit | ScriptField)
        model.setData(index, editor.text())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect)
        self._grow(editor)

    def _grow(self, editor: QWidget) -> None:
        if isinstance(editor, ScriptField) and (table := editor.parentWidget()):
            editor.resize(editor.width(), min(editor.sizeHint().height(), table.height()))
            editor.move(editor.x(), min(editor.y(), table.height() - editor.height()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While completions are on offer, Tab and Escape are about them. A prompt leaves the cell open."""
        if isinstance(event, QFocusEvent) and event.reason() == Qt.FocusReason.PopupFocusReason:
            return False
        if isinstance(watched, ScriptField) and watched.completing and event.type() == QEvent.Type.KeyPress:
            return False
        return super().eventFilter(watched, event)
