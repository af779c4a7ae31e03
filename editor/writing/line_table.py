"""The script view's table of lines, and editing in its cells."""

from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from editor.core.workspace import Workspace
from editor.widgets.grid import Cell, GridModel, Index, Role
from editor.widgets.text_box import TextBox
from editor.widgets.text_delegate import TextDelegate
from model.dialogue.counts import voice_name
from model.dialogue.lines import DialogueLine, revise
from model.dialogue.review import error_in
from model.edits.scripts import declare_new_names
from model.errors import InputError
from model.project.sharing import with_shared
from model.script.scope import Names

SPEAKER, TEXT, CONTEXT, NOTE = range(4)
_FIELDS = {SPEAKER: "speaker", TEXT: "words", NOTE: "note"}
_EDITABLE = {"line": (SPEAKER, TEXT, NOTE), "choice": (TEXT, NOTE), "reason": (TEXT,)}
_TITLES = {SPEAKER: "Change speaker", TEXT: "Reword line", NOTE: "Edit note"}


class LineModel(GridModel):
    refused = Signal(str)
    rows: list[DialogueLine]

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent, ("Speaker", "Text", "Context", "Note"))
        self.workspace, self.rows = workspace, []
        self._names: Names | None = None

    @property
    def names(self) -> Names:
        self._names = self._names or Names(
            with_shared(self.workspace.chart, self.workspace.document.context.shared)
        )
        return self._names

    def show_lines(self, lines: list[DialogueLine]) -> None:
        self._names = None
        self.renew(lines, lambda line: line.id)

    def cell(self, row: int, column: int) -> Cell:
        line = self.rows[row]
        if column == SPEAKER:
            colour = "choice" if line.kind != "line" else "" if line.said_by else "muted"
            return Cell(voice_name((line.kind, line.said_by)), colour)
        if column == TEXT:
            diagnostic = error_in(line.words, line, self.names) if {"{", "}"} & set(line.words) else ""
            return Cell(line.words, "error" if diagnostic else "", diagnostic)
        if column == CONTEXT:
            return Cell(self._short_context(line), "muted", f"{line.full_context}\nid: {line.id}")
        return Cell(line.note)

    def _short_context(self, line: DialogueLine) -> str:
        """The whole path of a nested state would wrap over several lines."""
        chart = self.workspace.chart
        state = chart.transitions[line.element].source if line.element in chart.transitions else line.element
        if state not in chart.states:
            return line.context
        return line.context.replace(chart.tree.path(state), chart.tree.short_path(state), 1)

    def flags(self, index: Index) -> Qt.ItemFlag:
        fixed = index.column() not in _EDITABLE[self.rows[index.row()].kind]
        return super().flags(index) if fixed else super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        line, document = self.rows[index.row()], self.workspace.document
        try:
            chart = revise(document.chart, {line.id: {_FIELDS[index.column()]: value}})
        except InputError as error:
            self.refused.emit(str(error))
            return False
        if index.column() == SPEAKER and (element := chart.find(line.element)):
            chart = declare_new_names(chart, element, document.context.shared)
        document.edit(_TITLES[index.column()], chart)
        return True


class LineEditing(TextDelegate):
    """A speaker is typed on one line, and completed from the cast."""

    def __init__(self, model: LineModel) -> None:
        super().__init__(model)
        self._model = model

    def field_for(self, parent: QWidget, index: Index) -> QLineEdit | TextBox:
        line, name = self._model.rows[index.row()], _FIELDS[index.column()]
        speaking = index.column() == SPEAKER
        field = self._speaker_field(parent, line.said_by) if speaking else super().field_for(parent, index)
        self._model.workspace.pending_input.watch(
            field, lambda chart, text: revise(chart, {line.id: {name: text}})
        )
        return field

    def _speaker_field(self, parent: QWidget, speaker: str) -> QLineEdit:
        field = QLineEdit(speaker, parent, placeholderText="Narration")
        field.setCompleter(QCompleter(sorted(self._model.names.speakers), field))
        field.selectAll()
        return field
