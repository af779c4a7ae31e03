"""The text widget. It keeps a `ScriptBuffer` in step with its blocks, one line for each."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QTextBlock, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from editor.assist.script_buffer import BufferEdit, ScriptBuffer
from editor.assist.utf16 import to_index, to_position
from model.chart import ScriptLine

# Qt would start a new block at each of these, which a damaged file may have inside a line.
_BREAKS, _STAND_INS = "\n\r\u2029\ufdd0\ufdd1", "\ufde0\ufde1\ufde2\ufde3\ufde4"
_TO_BLOCK, _FROM_BLOCK = str.maketrans(_BREAKS, _STAND_INS), str.maketrans(_STAND_INS, _BREAKS)


class ScriptTextArea(QPlainTextEdit):
    lines_replaced = Signal(int, int, int)
    """The first line, how many were removed and how many were added, whoever did it."""
    edited = Signal(int, int, int)
    """The same, but not for text that came from the chart."""

    def __init__(self) -> None:
        super().__init__()
        self.buffer = ScriptBuffer((), {}, set)
        self.pasted: Sequence[ScriptLine] = ()
        """The lines that the next insertion was copied from."""
        self._is_replacing = False
        self._change: tuple[int, int, int] | None = None
        self.setUndoRedoEnabled(False)
        self.setCenterOnScroll(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDefaultCursorMoveStyle(Qt.CursorMoveStyle.VisualMoveStyle)
        self.document().contentsChange.connect(self._update_buffer)
        self.textChanged.connect(self._announce_change)

    @property
    def lines(self) -> list[ScriptLine]:
        return self.buffer.lines

    @property
    def line_number(self) -> int:
        return self.textCursor().blockNumber()

    def block(self, number: int) -> QTextBlock:
        return self.document().findBlockByNumber(number)

    def around_cursor(self) -> tuple[str, str]:
        """The text of the line before the selection, and after it."""
        cursor, document = self.textCursor(), self.document()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        first, last = document.findBlock(start), document.findBlock(end)
        before = first.text()[: to_index(first.text(), start - first.position())]
        return before, last.text()[to_index(last.text(), end - last.position()) :]

    def selected_lines(self) -> range:
        """A selection that ends at the start of a line leaves that line out."""
        cursor, document = self.textCursor(), self.document()
        end = cursor.selectionEnd() - cursor.hasSelection()
        return range(
            document.findBlock(cursor.selectionStart()).blockNumber(),
            document.findBlock(end).blockNumber() + 1,
        )

    def cursor_at(self, number: int, start: int, end: int | None = None) -> QTextCursor:
        """Columns past the end of the line mean its end."""
        block = self.block(min(number, self.blockCount() - 1))
        cursor, text = QTextCursor(block), block.text()
        cursor.setPosition(block.position() + to_position(text, min(start, len(text))))
        if end is not None:
            position = block.position() + to_position(text, min(end, len(text)))
            cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def go_to(self, number: int, start: int | None = None, end: int | None = None) -> None:
        """With no column, to the end of the line."""
        self.setTextCursor(
            self.cursor_at(number, self.block(number).length() if start is None else start, end)
        )
        self.ensureCursorVisible()

    def visible_blocks(self) -> Iterator[tuple[QTextBlock, QRectF]]:
        """Each with its place in the viewport."""
        block, height = self.firstVisibleBlock(), self.viewport().height()
        top = self.blockBoundingGeometry(block).translated(self.contentOffset()).top()
        while block.isValid() and top <= height:
            if block.isVisible():
                yield block, self.blockBoundingRect(block).translated(0, top)
                top += self.blockBoundingRect(block).height()
                block = block.next()
            else:
                # Folded blocks have no lines, so this skips a fold of any length.
                after = self.document().findBlockByLineNumber(block.firstLineNumber())
                block = after if after.blockNumber() > block.blockNumber() else block.next()

    def load(self, buffer: ScriptBuffer) -> None:
        removed, self.buffer = len(self.lines), buffer
        self._is_replacing = True
        self.setPlainText(_joined(buffer.lines))
        self._is_replacing = False
        self.lines_replaced.emit(0, removed, len(buffer.lines))

    def reload(self, buffer: ScriptBuffer) -> tuple[int, int] | None:
        """Changes only the text that differs. Returns the line and column where the change ends, if any."""
        old, new = self.lines, buffer.lines
        head = _common_length([x.text for x in old], [x.text for x in new])
        self.buffer = buffer
        if head == len(old) == len(new):
            return None
        # At least one line is replaced on each side.
        head = min(head, len(old) - 1, len(new) - 1)
        tail = _common_length([x.text for x in old[:head:-1]], [x.text for x in new[:head:-1]])
        self._write(head, len(old) - head - tail, new[head : len(new) - tail])
        was, now = old[-1 - tail].text, new[-1 - tail].text
        same = _common_length(was, now)
        return len(new) - 1 - tail, len(now) - _common_length(was[same:][::-1], now[same:][::-1])

    def replace_lines(self, first: int, removed: int, lines: Sequence[ScriptLine]) -> None:
        """An edit by a command that knows which line is which. Neither count may be 0."""
        if not self.isReadOnly():
            self.buffer.replace(first, removed, lines)
            self._write(first, removed, lines)
            self.edited.emit(first, removed, len(lines))

    def rewrite_line(self, number: int, text: str) -> None:
        """Leaves the cursor where it is."""
        cursor = self.textCursor()
        is_here, column = cursor.blockNumber() == number, len(self.around_cursor()[0])
        self.replace_lines(number, 1, [self.lines[number].but(text=text)])
        if is_here:
            self.setTextCursor(self.cursor_at(number, column))

    def _write(self, first: int, removed: int, lines: Sequence[ScriptLine]) -> None:
        cursor, last = QTextCursor(self.block(first)), self.block(first + removed - 1)
        cursor.setPosition(last.position() + last.length() - 1, QTextCursor.MoveMode.KeepAnchor)
        self._is_replacing = True
        cursor.insertText(_joined(lines))
        self._is_replacing = False
        self.lines_replaced.emit(first, removed, len(lines))

    def _update_buffer(self, position: int, removed: int, added: int) -> None:
        if self._is_replacing:
            return
        document = self.document()
        end = min(position + added, document.characterCount() - 1)
        first, last = document.findBlock(position), document.findBlock(end)
        numbers = range(first.blockNumber(), last.blockNumber() + 1)
        texts = [self.block(number).text().translate(_FROM_BLOCK) for number in numbers]
        replaced = len(texts) - (self.blockCount() - len(self.lines))
        if texts == [line.text for line in self.lines[numbers.start : numbers.start + replaced]]:
            # An input method reports each change to text that it has not committed yet.
            return
        head = texts[0][: to_index(texts[0], position - first.position())]
        tail = texts[-1][to_index(texts[-1], end - last.position()) :]
        pasted, self.pasted = self.pasted, ()
        is_keystroke = removed + added == 1
        self.buffer.edit(
            BufferEdit(
                numbers.start, replaced, texts, bool(head.strip()), bool(tail.strip()), is_keystroke, pasted
            )
        )
        self._change = numbers.start, replaced, len(texts)

    def _announce_change(self) -> None:
        """Only now has Qt laid the new text out."""
        change, self._change = self._change, None
        if change:
            self.lines_replaced.emit(*change)
            self.edited.emit(*change)


def _joined(lines: Sequence[ScriptLine]) -> str:
    return "\n".join(line.text.translate(_TO_BLOCK) for line in lines)


def _common_length(old: Sequence[str], new: Sequence[str]) -> int:
    differing = (index for index, (was, now) in enumerate(zip(old, new, strict=False)) if was != now)
    return next(differing, min(len(old), len(new)))
