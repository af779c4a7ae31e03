"""A plain text field that grows with what it holds."""

from math import ceil

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFontMetricsF, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget


class TextBox(QPlainTextEdit):
    """Has the methods and signals of `QLineEdit`, so that one binding serves both."""

    textEdited = Signal(str)
    """The user changed the text."""
    editingFinished = Signal()

    def __init__(self, parent: QWidget | None = None, lines: tuple[int, int] = (1, 14)) -> None:
        super().__init__(parent)
        self.lines, self._last_text = lines, ""
        self.setTabChangesFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)
        self.textChanged.connect(self._emit_if_edited)

    def text(self) -> str:
        # `toPlainText` would turn a writer's non-breaking spaces into ordinary ones.
        return self.document().toRawText().replace("\u2029", "\n")

    def setText(self, text: str) -> None:
        if text != self.text():
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)
            if self.hasFocus():
                self.moveCursor(QTextCursor.MoveOperation.End)
            self.updateGeometry()
        self._last_text = self.text()

    def _emit_if_edited(self) -> None:
        if (text := self.text()) != self._last_text:
            self._last_text = text
            self.textEdited.emit(text)

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        min_lines, max_lines = self.lines
        document, lines = self.document(), 0
        for block in map(document.findBlockByNumber, range(min(document.blockCount(), max_lines))):
            # Qt wraps a paragraph only when it is asked where it is.
            self.blockBoundingRect(block)
            lines += block.lineCount()
        lines = min(max(lines, min_lines), max_lines)
        spacing = ceil(QFontMetricsF(self.font()).lineSpacing())
        margins = self.contentsMargins()
        frame = margins.top() + margins.bottom() + 2 * document.documentMargin()
        return QSize(200, ceil(lines * spacing + frame) + 1)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.editingFinished.emit()
