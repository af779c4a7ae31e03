"""Opens the list of completions as the writer types, and inserts the one that is chosen."""

from PySide6.QtCore import QRect

from editor.assist.completion import Completion
from editor.assist.scene_completion import OPENERS, complete_line
from editor.widgets.completion_popup import CompletionPopup
from editor.writing.scene_editor.binding import ScriptBinding
from editor.writing.scene_editor.text_area import ScriptTextArea


class ScriptCompleter:
    def __init__(self, area: ScriptTextArea, binding: ScriptBinding) -> None:
        self._area, self._binding = area, binding
        self._popup: CompletionPopup | None = None
        self._start = 0
        area.cursorPositionChanged.connect(self.close)

    @property
    def popup(self) -> CompletionPopup | None:
        """The list, while it is open."""
        return self._popup if self._popup is not None and self._popup.isVisible() else None

    def offer(self, asked: bool = False) -> None:
        area, binding, element = self._area, self._binding, self._binding.element
        if element is None or area.isReadOnly():
            return
        before, _ = area.around_cursor()
        self._start, found = complete_line(
            before, area.lines, binding.slot, element, binding.names, binding.document.path
        )
        if not found or not (
            asked
            or found[0].kind in ("option", "reading")
            or self._start < len(before)
            or before.endswith(OPENERS)
        ):
            self.close()
            return
        if self._popup is None:
            self._popup = CompletionPopup(area.window())
            self._popup.chosen.connect(self._accept)
        place = area.cursorRect(area.cursor_at(area.line_number, self._start))
        self._popup.open(found, QRect(area.viewport().mapTo(area.window(), place.topLeft()), place.size()))

    def close(self) -> None:
        if self._popup is not None:
            self._popup.hide()

    def _accept(self, completion: Completion) -> None:
        area = self._area
        before, after = area.around_cursor()
        text = completion.text
        if completion.kind == "expression" and after.startswith(")"):
            text = completion.name
        elif completion.kind == "speaker" and after.lstrip().startswith((":", "(")):
            text = text.removesuffix(": ")
        cursor = area.cursor_at(area.line_number, self._start, len(before))
        cursor.insertText(text)
        area.setTextCursor(cursor)
        self.close()
        if text.endswith(OPENERS) or completion.kind in ("enum", "character"):
            self.offer()
