"""The script view's table of lines, and editing in its cells."""

from typing import Any

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from editor.widgets.text_box import TextBox
from editor.workspace import Workspace
from editor.writing.grid import Cell, GridModel, Index, Role
from model.edits.scripts import declare_new_names
from model.project.resolve import with_shared
from model.refusal import Refusal
from model.script.scope import Names
from model.writing.counts import voice_name
from model.writing.lines import Line, revise
from model.writing.review import mistake_in

SPEAKER, TEXT, CONTEXT, NOTE = range(4)
_FIELDS = {SPEAKER: "speaker", TEXT: "words", NOTE: "note"}
_TITLES = {SPEAKER: "Change speaker", TEXT: "Reword line", NOTE: "Edit note"}


class LineModel(GridModel):
    refused = Signal(str)
    rows: list[Line]

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent, ("Speaker", "Text", "Context", "Note"))
        self.workspace, self.rows = workspace, []
        self._names: Names | None = None

    @property
    def names(self) -> Names:
        self._names = self._names or Names(with_shared(self.workspace.chart, self.workspace.document.path))
        return self._names

    def show_lines(self, lines: list[Line]) -> None:
        """Where the same lines stand in the same order, the view keeps its place and any open editor."""
        self._names = None
        if [line.id for line in lines] != [line.id for line in self.rows]:
            self.fill(lines)
        elif lines:
            self.rows = lines
            self.dataChanged.emit(self.index(0, 0), self.index(len(lines) - 1, NOTE))

    def cell(self, row: int, column: int) -> Cell:
        line = self.rows[row]
        if column == SPEAKER:
            colour = "choice" if line.kind == "choice" else "" if line.speaker else "muted"
            return Cell(voice_name((line.kind, line.speaker)), colour)
        if column == TEXT:
            mistake = mistake_in(line.words, line, self.names) if {"{", "}"} & set(line.words) else ""
            return Cell(line.words, "error" if mistake else "", mistake)
        return Cell(line.context, "muted", f"id: {line.id}") if column == CONTEXT else Cell(line.note)

    def flags(self, index: Index) -> Qt.ItemFlag:
        fixed = index.column() == CONTEXT or (
            index.column() == SPEAKER and self.rows[index.row()].kind == "choice"
        )
        return super().flags(index) if fixed else super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        line, document = self.rows[index.row()], self.workspace.document
        try:
            chart = revise(document.chart, {line.id: {_FIELDS[index.column()]: value}})
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        if index.column() == SPEAKER and (element := chart.find(line.element)):
            chart = declare_new_names(chart, element, document.path)
        document.edit(_TITLES[index.column()], chart)
        return True


class LineEditing(QStyledItemDelegate):
    """Enter keeps the new words, Shift+Enter breaks the line, and Escape leaves the old ones."""

    def __init__(self, model: LineModel) -> None:
        super().__init__(model)
        self._model = model
        self._open: QWidget | None = None

    def finish(self) -> None:
        if editor := self._open:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        if index.column() == SPEAKER:
            field = QLineEdit(self._model.rows[index.row()].speaker, parent, placeholderText="Narration")
            field.setCompleter(QCompleter(sorted(self._model.names.speakers), field))
            field.selectAll()
            self._open = field
        else:
            self._open = box = TextBox(parent, (1, 6))
            box.setText(index.data(Role.EditRole))
            box.selectAll()
            box.document().documentLayout().documentSizeChanged.connect(lambda: _grow(box))
        return self._open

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
