"""The table of one language's translations."""

from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from editor.widgets.grid import Cell, GridModel, Index, Role
from model.dialogue.counts import voice_name
from model.dialogue.lines import as_typed
from model.dialogue.translation.matching import Translation

SPEAKER, ORIGINAL, TEXT, STATUS = range(4)


class TranslationModel(GridModel):
    translated = Signal(str, str)
    """An id, and the translation that was typed for it."""
    rows: list[Translation]

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, ("Speaker", "Original", "Translation", "Status"))
        self.rows = []

    def show_rows(self, rows: list[Translation]) -> None:
        self.renew(rows, lambda each: each.original.id)

    def cell(self, row: int, column: int) -> Cell:
        translation = self.rows[row]
        original = translation.original
        if column == SPEAKER:
            kind = original.kind
            return Cell(kind.title() if original.is_plain else voice_name((kind, original.speaker)), "muted")
        if column == ORIGINAL:
            return Cell(original.words, tip="\n".join(filter(None, (original.context, original.note))))
        return Cell(translation.text) if column == TEXT else _status(translation)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        row = self.rows[index.row()]
        is_editable = index.column() == TEXT and row.original.can_be_translated and not row.is_generated
        return flags | Qt.ItemFlag.ItemIsEditable if is_editable else flags

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        row, text = self.rows[index.row()], as_typed(value)
        if text != as_typed(row.text):
            self.rows[index.row()] = row._replace(text=text)
            self.dataChanged.emit(index, index)
            self.translated.emit(row.original.id, text)
        return True


def _status(translation: Translation) -> Cell:
    match translation.status:
        case "current":
            return Cell("Done", "muted")
        case "missing":
            return Cell("Missing", tip="Players see the original.")
        case "incomplete":
            return Cell(f"Incomplete. {translation.problem}", "warning", "Players see this translation.")
        case "untranslatable":
            return Cell(f"Untranslatable. {translation.problem}", "error", "The chart has to change.")
        case "broken":
            return Cell(f"Broken. {translation.problem}", "error", "Players see the original.")
        case "unconfirmed":
            reason = f"It was made for: {translation.was}" if translation.was else "It may be a guess."
            return Cell(f"Unconfirmed. {reason}", "warning", "Players see the original.")
    return Cell(
        f"Stale. It was made for: {translation.was}", "warning", "Players still see this translation."
    )
