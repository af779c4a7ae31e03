"""Folding of sections and blocks. A line is folded if the block after it is hidden."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QTextBlock

from editor.assist.sections import folded_lines, headings
from editor.writing.scene_editor.text_area import ScriptTextArea


def is_folded(block: QTextBlock) -> bool:
    after = block.next()
    return after.isValid() and not after.isVisible()


class Folding(QObject):
    """Nothing is edited out of sight: a fold opens when the cursor or an edit reaches it."""

    def __init__(self, area: ScriptTextArea) -> None:
        super().__init__(area)
        self._area = area
        area.cursorPositionChanged.connect(lambda: self.reveal(area.line_number))
        area.lines_replaced.connect(self._open_edited)

    def can_fold(self, number: int) -> bool:
        return next(folded_lines(self._area.lines, number), None) is not None

    def toggle(self, number: int) -> None:
        if is_folded(self._area.block(number)):
            self.reveal(number + 1)
        else:
            self._fold(number)

    def toggle_at_cursor(self) -> None:
        """The cursor's line, or else the innermost block around it."""
        area = self._area
        here = area.line_number
        around = (n for n in range(here, -1, -1) if any(x >= here for x in folded_lines(area.lines, n)))
        if (number := next(around, None)) is not None:
            self.toggle(number)

    def toggle_all(self) -> None:
        """Opens every fold, or if there is none folds every section."""
        area = self._area
        if all(area.block(number).isVisible() for number in range(area.blockCount())):
            for number, _ in headings(area.lines):
                self._fold(number)
        else:
            self._set_visible(0, area.blockCount() - 1, True)

    def reveal(self, number: int) -> None:
        area = self._area
        if number >= area.blockCount() or area.block(number).isVisible():
            return
        first = last = number
        while first and not area.block(first - 1).isVisible():
            first -= 1
        while is_folded(area.block(last)):
            last += 1
        self._set_visible(first, last, True)

    def _fold(self, number: int) -> None:
        area = self._area
        last = max(folded_lines(area.lines, number), default=number)
        if number < area.line_number <= last:
            area.go_to(number)
        if last > number:
            self._set_visible(number + 1, last, False)

    def _open_edited(self, first: int, _removed: int, added: int) -> None:
        for number in (first, first + added - 1, first + added):
            self.reveal(number)

    def _set_visible(self, first: int, last: int, visible: bool) -> None:
        area = self._area
        for block in map(area.block, range(first, last + 1)):
            block.setVisible(visible)
            block.setLineCount(max(block.layout().lineCount(), 1) if visible else 0)
        start, end = area.block(max(first - 1, 0)), area.block(last)
        area.document().markContentsDirty(start.position(), end.position() + end.length() - start.position())
        layout = area.document().documentLayout()
        layout.documentSizeChanged.emit(layout.documentSize())
        area.viewport().update()
