"""The script editor: wires the text to its parts, and turns keys, clicks and paints over to them."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QMenu, QToolTip

from editor.assist.utf16 import to_index
from editor.core.font import interface_font
from editor.core.theme import SPACE, theme
from editor.core.workspace import Workspace
from editor.core.writing import QuickFix, ScriptPlace
from editor.widgets.completion_popup import asks_for_completions
from editor.widgets.controls import popup_menu
from editor.widgets.messages import menu_text, tooltip
from editor.writing.scene_editor.backdrop import paint_backdrop
from editor.writing.scene_editor.binding import ScriptBinding
from editor.writing.scene_editor.checker import ScriptChecker
from editor.writing.scene_editor.clipboard import ScriptClipboard
from editor.writing.scene_editor.completer import ScriptCompleter
from editor.writing.scene_editor.folding import Folding
from editor.writing.scene_editor.formatting import ScriptFormatter
from editor.writing.scene_editor.line_commands import break_line, move_lines, shift_lines
from editor.writing.scene_editor.margin import ScriptMargin
from editor.writing.scene_editor.quick_fixes import QuickFixes
from editor.writing.scene_editor.text_area import ScriptTextArea

Key, Modifier, Standard = Qt.Key, Qt.KeyboardModifier, QKeySequence.StandardKey
_ENTER = (Key.Key_Return, Key.Key_Enter)
_PAGE_CHARACTERS = 110
"""In a wider window, the text is centred."""


class ScriptEditor(ScriptTextArea):
    escaped = Signal()
    definition_requested = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._link = link = workspace.writing
        self.binding = binding = ScriptBinding(workspace, self)
        self.checker = checker = ScriptChecker(self, binding)
        self.folding = Folding(self)
        self.formatter = ScriptFormatter(self, binding, checker, link)
        self.completer = ScriptCompleter(self, binding)
        self.fixes = QuickFixes(workspace, self, binding, checker)
        self.margin = ScriptMargin(self, binding, checker, self.folding, link)
        self._clipboard = ScriptClipboard(workspace, self, binding)
        self.is_being_typed_in = False
        """Whether it has been edited since it got the keyboard."""
        font = interface_font()
        font.setPointSizeF(font.pointSizeF() * 1.25)
        self.setFont(font)
        self.setTabStopDistance(4 * self.formatter.space_width)
        self.setAccessibleName("Script")
        self.setStyleSheet("QPlainTextEdit { border: none; border-radius: 0; }")
        self.document().setDocumentMargin(SPACE)
        for signal in (checker.checked, theme().changed, link.annotations_changed, link.current_line_changed):
            signal.connect(self._restyle)
        self.updateRequest.connect(self._update_margin)
        self.cursorPositionChanged.connect(self.margin.update)
        self.blockCountChanged.connect(self._place_margin)
        link.badges_changed.connect(self._place_margin)
        link.badges_changed.connect(self.margin.update)
        self.edited.connect(self._note_edit)
        self.margin.line_clicked.connect(self._announce_margin_click)

    def place_of(self, number: int) -> ScriptPlace:
        ids = map(self.buffer.id_at, range(number, len(self.lines)))
        return ScriptPlace(self.binding.key, self.binding.slot, next(filter(None, ids), ""), number)

    def show_fixes(self) -> None:
        """In a menu at the cursor."""
        menu = popup_menu(self)
        if not _add_fixes(menu, self.fixes_at(self.line_number, len(self.around_cursor()[0]))):
            menu.addAction("No fixes for this line").setEnabled(False)
        menu.popup(self.viewport().mapToGlobal(self.cursorRect().bottomLeft()))
        menu.setActiveAction(menu.actions()[0])

    def fixes_at(self, number: int, column: int) -> list[QuickFix]:
        self.binding.finish()
        self.checker.check_now()
        annotations = (
            x for x in self.formatter.annotations(self.lines[number].text) if x.start <= column <= x.end
        )
        return [
            *self.fixes.for_line(number),
            *(x for each in annotations for x in self.fixes.for_annotation(number, each)),
            *self.fixes.for_number(number, column),
        ]

    def step_history(self, forward: bool) -> None:
        self.completer.close()
        self.binding.end_step()
        stack = self.binding.document.undo_stack
        stack.redo() if forward else stack.undo()

    def _restyle(self) -> None:
        self.formatter.invalidate()

    def _note_edit(self) -> None:
        self.is_being_typed_in = self.hasFocus()
        self.formatter.format_visible()

    def _update_margin(self, area: object, scrolled: int) -> None:
        if scrolled:
            self.completer.close()
        self.margin.update()

    def _announce_margin_click(self, number: int) -> None:
        self.binding.finish()
        if self.buffer.id_at(number):
            self._link.margin_clicked.emit(self.place_of(number))

    def _place_margin(self) -> None:
        width, room = self.margin.wanted_width(), self.contentsRect()
        spare = max(room.width() - width - _PAGE_CHARACTERS * self.fontMetrics().averageCharWidth(), 0) // 2
        self.setViewportMargins(spare + width, 0, spare, 0)
        self.margin.setGeometry(room.left() + spare, room.top(), width, room.height())

    def _line_and_column(self, point: QPoint) -> tuple[int, int]:
        cursor = self.cursorForPosition(point)
        return cursor.blockNumber(), to_index(cursor.block().text(), cursor.positionInBlock())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_margin()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.formatter.format_visible():
            # Lines may have moved, also outside what is being painted now.
            self.viewport().update()
        paint_backdrop(self, self._link.current_line, self.formatter.space_width)
        super().paintEvent(event)

    def createMimeDataFromSelection(self) -> QMimeData:
        return self._clipboard.copy()

    def insertFromMimeData(self, source: QMimeData) -> None:
        self._clipboard.paste(source)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_history = event.matches(Standard.Undo) or event.matches(Standard.Redo)
            if is_history or event.key() == Key.Key_Escape:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.accept()
        if self._completion_key(event) or self._command_key(event) or self._editing_key(event):
            return
        was_completing, revision = self.completer.popup is not None, self.document().revision()
        is_transfer = event.matches(Standard.Cut) or event.matches(Standard.Paste)
        if is_transfer:
            self.binding.end_step()
        super().keyPressEvent(event)
        is_typed = event.text().isprintable() or (was_completing and event.key() == Key.Key_Backspace)
        if is_typed and event.text() and not is_transfer and revision != self.document().revision():
            self.completer.offer()

    def _completion_key(self, event: QKeyEvent) -> bool:
        popup, key = self.completer.popup, event.key()
        if asks_for_completions(event):
            self.completer.offer(asked=True)
        elif popup is None:
            return False
        elif key in (Key.Key_Up, Key.Key_Down):
            popup.step(1 if key == Key.Key_Down else -1)
        elif key == Key.Key_Tab or (key in _ENTER and popup.currentRow() >= 0):
            popup.choose()
        elif key == Key.Key_Escape:
            self.completer.close()
        else:
            return False
        return True

    def _command_key(self, event: QKeyEvent) -> bool:
        if event.matches(Standard.Undo) or event.matches(Standard.Redo):
            self.step_history(forward=event.matches(Standard.Redo))
        elif event.key() == Key.Key_Escape:
            self.escaped.emit()
        elif event.key() in _ENTER and event.modifiers() & Modifier.AltModifier:
            self.show_fixes()
        else:
            return False
        return True

    def _editing_key(self, event: QKeyEvent) -> bool:
        key = event.key()
        if self.isReadOnly():
            return False
        if key in _ENTER:
            break_line(self)
        elif key in (Key.Key_Tab, Key.Key_Backtab):
            shift_lines(
                self, -1 if key == Key.Key_Backtab or event.modifiers() & Modifier.ShiftModifier else 1
            )
        elif (
            key == Key.Key_Backspace
            and not self.textCursor().hasSelection()
            and self.around_cursor()[0].isspace()
        ):
            shift_lines(self, -1)
        elif key in (Key.Key_Up, Key.Key_Down) and event.modifiers() & Modifier.AltModifier:
            move_lines(self, 1 if key == Key.Key_Down else -1)
        else:
            return False
        return True

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        if event.commitString() and not event.preeditString():
            self.completer.offer()
        else:
            self.completer.close()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        is_click = event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection()
        if is_click and event.modifiers() & Modifier.ControlModifier:
            self.definition_requested.emit()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            number, column = self._line_and_column(event.pos())
            annotations = self.formatter.annotations(self.lines[number].text)
            messages = [each.message for each in self.checker.at(number)]
            messages += (each.message for each in annotations if each.start <= column <= each.end)
            QToolTip.showText(event.globalPos(), tooltip("\n".join(messages)), self)
            return True
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse and not self.textCursor().hasSelection():
            self.setTextCursor(self.cursorForPosition(event.pos()))
        menu, number = popup_menu(self), self.line_number
        _add_fixes(menu, self.fixes_at(number, len(self.around_cursor()[0])))
        menu.addSeparator()
        is_selected, is_editable = self.textCursor().hasSelection(), not self.isReadOnly()
        menu.addAction("Cut", self.cut).setEnabled(is_selected and is_editable)
        menu.addAction("Copy", self.copy).setEnabled(is_selected)
        menu.addAction("Paste", self.paste).setEnabled(self.canPaste())
        menu.addSeparator()
        menu.addActions(self.actions())
        menu.addSeparator()
        self._link.context_menu_opening.emit(menu, self.place_of(number))
        menu.popup(event.globalPos())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.completer.close()
        self.is_being_typed_in = False
        self.binding.finish()


def _add_fixes(menu: QMenu, fixes: Iterable[QuickFix]) -> bool:
    for fix in fixes:
        if fix.run:
            menu.addAction(menu_text(fix.title), fix.run)
    return not menu.isEmpty()
