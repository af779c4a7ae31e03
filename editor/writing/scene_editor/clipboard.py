"""Copy and paste. The clipboard also holds the lines' ids and notes, so that a move keeps them."""

import re

from pydantic import BaseModel, ValidationError
from PySide6.QtCore import QMimeData

from editor.assist.indentation import reindented
from editor.core.workspace import Workspace
from editor.core.writing import ScriptPlace
from editor.writing.scene_editor.binding import ScriptBinding
from editor.writing.scene_editor.text_area import ScriptTextArea
from model.chart import ScriptLine
from model.edits.scripts import line_ids_in
from model.errors import InputError
from model.script.typed_values import checked_text

_FORMAT = "application/x-cuechart-lines"
_LINE_BREAK = re.compile("\r\n|[\n\r\u2028\u2029]")


class _CopiedLines(BaseModel):
    document: int
    lines: list[tuple[str, str, str]]
    """The id, whole text and note of each line that the selection touched."""


class ScriptClipboard:
    def __init__(self, workspace: Workspace, area: ScriptTextArea, binding: ScriptBinding) -> None:
        self._workspace, self._area, self._binding = workspace, area, binding

    def copy(self) -> QMimeData:
        area, data = self._area, QMimeData()
        lines = [
            (area.buffer.id_at(n), area.lines[n].text, area.lines[n].note) for n in area.selected_lines()
        ]
        data.setText(area.textCursor().selectedText().replace("\u2029", "\n"))
        copied = _CopiedLines(document=id(self._binding.document), lines=lines)
        data.setData(_FORMAT, copied.model_dump_json().encode())
        return data

    def paste(self, data: QMimeData) -> None:
        area, binding = self._area, self._binding
        if area.isReadOnly() or not data.hasText():
            return
        text, (before, after) = _LINE_BREAK.sub("\n", data.text()), area.around_cursor()
        try:
            copied = _CopiedLines.model_validate_json(bytes(data.data(_FORMAT).data()))
        except ValidationError:
            place = ScriptPlace(binding.key, binding.slot, number=area.line_number)
            for paste_filter in self._workspace.writing.paste_filters:
                text = paste_filter(text, before, place)
            lines = []
        else:
            lines = self._movable(copied)
            if before.isspace() and "\n" in text and copied.lines:
                text = _indented_as(before, text, copied.lines[0][1], bool(after))
        try:
            for line in (before + text + after).split("\n"):
                checked_text(line)
        except InputError as error:
            binding.refused.emit(f"A line could not be pasted. {error}")
            return
        area.pasted = lines
        area.insertPlainText(text)
        area.ensureCursorVisible()

    def _movable(self, copied: _CopiedLines) -> list[ScriptLine]:
        """A line that is still in another chart was copied, and so is a new line here."""
        others = (x for x in self._workspace.documents if x is not self._binding.document)
        taken = next((line_ids_in(x.chart) for x in others if id(x) == copied.document), set())
        lines = (ScriptLine.model_construct(id=key, text=text, note=note) for key, text, note in copied.lines)
        return [line for line in lines if line.id not in taken]


def _indented_as(margin: str, text: str, first_line: str, has_more: bool) -> str:
    """Whole lines that are pasted after a margin line up with it."""
    first, *rest = text.split("\n")
    if first.strip() != first_line.strip():
        return text
    moved = "\n".join(reindented([first_line, *rest], margin)).removeprefix(margin)
    return moved + margin if has_more and not rest[-1] else moved
