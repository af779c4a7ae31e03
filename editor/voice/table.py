"""The Voice panel's table."""

from PySide6.QtCore import QObject

from editor.widgets.grid import Cell, GridModel
from model.dialogue.voice.recording_script import FileNames
from model.dialogue.voice.status import VoiceRow, VoiceStatus

STATUS_COLOURS: dict[VoiceStatus, str] = {
    "recorded": "active",
    "stale": "warning",
    "missing": "muted",
    "untranslated": "muted",
}


class VoiceModel(GridModel):
    rows: list[VoiceRow]

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, ("Status", "Actor", "Text", "File", "Remark"))
        self.rows, self.names = [], FileNames([])

    def cell(self, row: int, column: int) -> Cell:
        each = self.rows[row]
        line, name = each.line, self.names.of(each)
        return (
            Cell(each.status.capitalize(), STATUS_COLOURS[each.status]),
            Cell(line.actor),
            Cell(line.words or line.original, "" if line.words else "muted", f"{each.key}: {line.context}"),
            Cell(name, "" if each.file else "muted", str(each.folder / name)),
            Cell(each.remark, "muted"),
        )[column]
