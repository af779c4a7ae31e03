"""The field for scripts, expressions and labels. It colours, completes and underlines as you type."""

import re
from functools import partial

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QHideEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit, QToolTip, QWidget
from shiboken6 import isValid

from editor.assist.completion import Completion, complete
from editor.assist.declaration_offers import DeclarationOffer, TypedScript
from editor.assist.highlighter import Highlighter, Highlighting, Style
from editor.assist.indentation import next_indent
from editor.assist.numbers import number_at
from editor.assist.slots import ONE_LINE
from editor.assist.utf16 import to_index, to_position
from editor.core.theme import theme
from editor.core.workspace import Workspace
from editor.widgets.completion_popup import CompletionPopup, asks_for_completions
from editor.widgets.declaring import Declaring
from editor.widgets.messages import menu_text, tooltip
from editor.widgets.refresh import RefreshWhileVisible
from editor.widgets.text_box import TextBox
from model.chart import Element
from model.project.sharing import with_shared
from model.script.scope import Names

Key = Qt.Key
_COLOURS: dict[Style, str] = {
    "keyword": "accent", "function": "accent", "comment": "muted", "string": "timer", "number": "timer",
    "timer": "timer", "choice": "choice", "speaker": "choice", "event": "event", "field": "event",
    "variable": "active", "query": "timer", "command": "timer", "state": "timer",
    "enum": "timer", "option": "timer", "reading": "active",
}  # fmt: skip


class ScriptField(TextBox):
    """`slot` is `label`, `trigger`, `guard`, `expression`, `condition` or the name of a script.

    It sees the names of the current chart from where `aim` puts it. The text is the caller's to apply.
    """

    submitted = Signal()
    """Enter, in a one-line slot or where `enter_submits`."""
    cancelled = Signal()
    marked = Signal()
    """`highlighting` is new."""

    def __init__(self, workspace: Workspace, slot: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._text: str | None = None
        self.document().contentsChange.connect(self._forget_text)
        self.workspace, self.slot = workspace, slot
        self.marking = Highlighting()
        self._highlighter, self._highlighted_text = Highlighter(), ""
        self.enter_submits = slot == "label"
        """Whether it takes Shift+Enter to start a new line."""
        self.run = ""
        """The undo step that its declarations join, if any."""
        self._target: str | Element | None = None
        self._offers: CompletionPopup | None = None
        self._word_start = self._line = 0
        self.setAccessibleName(slot.capitalize())
        self.textEdited.connect(self._highlight)
        self._refresh = RefreshWhileVisible(self, self._highlight, workspace.chart_changed, theme().changed)
        self.verticalScrollBar().valueChanged.connect(self._paint_visible_lines)
        self.cursorPositionChanged.connect(self._follow_cursor)

    def aim(self, element: str | Element | None) -> None:
        """An id, an element that is not in the chart yet, or None for the chart as a whole."""
        if element != self._target:
            self._target = element
            self._refresh.request()

    def text(self) -> str:
        """Cached, because a keystroke asks several times and Qt copies the whole document for each."""
        if self._text is None:
            self._text = super().text()
        return self._text

    def _forget_text(self) -> None:
        self._text = None

    def setText(self, text: str) -> None:
        different = text != self.text()
        super().setText(text)
        if different:
            self._close_offers()
            self._refresh.request()

    @property
    def completing(self) -> bool:
        return self._offers is not None and self._offers.isVisible()

    def fixes(self) -> list[DeclarationOffer]:
        """For `declare`: the unknown names that could be declared."""
        return self._script().offers(self.marking) if self.marking.undeclared else []

    def declare(self, offer: DeclarationOffer) -> None:
        Declaring(self.workspace, self, self.run).take(self._script(), offer)

    def _quick_fix(self) -> None:
        """Declares the first unknown name, or else makes a setting of the number at the cursor."""
        if offers := self.fixes():
            self.declare(self._script().likeliest(offers))
        elif number := self._number_at(self.textCursor()):
            self._make_setting(number)

    def _script(self) -> TypedScript:
        element, names = self._context()
        return TypedScript(self.text(), self.slot, element, self.workspace.chart, names.chart)

    def _context(self) -> tuple[Element | None, Names]:
        chart, target = (
            with_shared(self.workspace.chart, self.workspace.document.context.shared),
            self._target,
        )
        return chart.find(target) if isinstance(target, str) else target, Names(chart)

    def _follow_cursor(self) -> None:
        before, self._line = self._line, self.textCursor().blockNumber()
        if self._line != before and self.marking.mistakes:
            self._refresh.request()

    def _highlight(self) -> None:
        text = self.text()
        found = self._highlighter.highlight(text, self.slot, *self._context()) if text else Highlighting()
        # The first diagnostic is the one that is explained, and that Alt+Enter mends.
        start = to_index(text, self.textCursor().block().position())
        end = (text + "\n").index("\n", start)
        found.mistakes.sort(key=lambda each: not start <= each.start <= end)
        found.undeclared.sort(key=lambda each: not start <= each[0] <= end)
        self.marking, self._highlighted_text = found, text
        self._paint_visible_lines()
        self.setAccessibleDescription(" ".join(each.says for each in found.mistakes[:1]))
        self.marked.emit()

    def _paint_visible_lines(self) -> None:
        """Only these are coloured, so the length of a script does not slow typing."""
        text, colours, first = self.text(), theme().colours, self.firstVisibleBlock()
        if text != self._highlighted_text:
            return
        rows = max(self.viewport().height() // self.fontMetrics().lineSpacing(), self.lines[1])
        beyond = self.document().findBlockByNumber(first.blockNumber() + rows + 1)
        start = to_index(text, first.position())
        end = to_index(text, beyond.position()) if beyond.isValid() else len(text)
        visible, selections = text[start:end], []

        def select(left: int, right: int, look: QTextCharFormat) -> None:
            if left <= end and right >= start:
                selection, cursor = QTextEdit.ExtraSelection(), QTextCursor(self.document())
                cursor.setPosition(first.position() + to_position(visible, max(left - start, 0)))
                position = first.position() + to_position(visible, min(right, end) - start)
                cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
                selection.cursor, selection.format = cursor, look
                selections.append(selection)

        for left, right, style in self.marking.styles(start, end):
            look = QTextCharFormat()
            look.setForeground(QColor(getattr(colours, _COLOURS[style])))
            select(left, right, look)
        wavy = QTextCharFormat()
        wavy.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        wavy.setUnderlineColor(QColor(colours.error))
        for left, right, _ in self.marking.mistakes:
            select(left, right, wavy)
        self.setExtraSelections(selections)

    def _offer(self, asked: bool) -> None:
        text = self.text()
        cursor = to_index(text, self.textCursor().position())
        self._word_start, offers = complete(text, cursor, self.slot, *self._context())
        if not offers or not (
            asked
            or offers[0].kind in ("option", "reading")
            or self._word_start < cursor
            or text[:cursor].endswith(("event.", "{"))
        ):
            self._close_offers()
            return
        if self._offers is None:
            self._offers = CompletionPopup(self.window())
            self._offers.chosen.connect(self._accept)
            self.destroyed.connect(self._offers.deleteLater)
        place = self.cursorRect()
        self._offers.open(offers, QRect(self.viewport().mapTo(self.window(), place.topLeft()), place.size()))

    def _close_offers(self) -> None:
        if self._offers:
            self._offers.hide()

    def _accept(self, offer: Completion) -> None:
        cursor = self.textCursor()
        cursor.setPosition(to_position(self.text(), self._word_start), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(offer.text)
        self.setTextCursor(cursor)
        self._offer(asked=False)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and event.key() in (
                Key.Key_Escape,
                Key.Key_Return,
            ):
                event.accept()
                return True
            tab = event.type() == QEvent.Type.KeyPress and event.key() == Key.Key_Tab
            if tab and self._offers and self.completing:
                self._offers.choose()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = event.key(), event.modifiers()
        enter = key in (Key.Key_Return, Key.Key_Enter)
        offers = self._offers if self.completing else None
        event.accept()
        if offers and key in (Key.Key_Up, Key.Key_Down):
            offers.step(1 if key == Key.Key_Down else -1)
        elif offers and enter and offers.currentRow() >= 0:
            offers.choose()
        elif key == Key.Key_Escape:
            self._close_offers() if offers else self.cancelled.emit()
        elif enter:
            self._close_offers()
            self._enter(held)
        elif asks_for_completions(event):
            self._offer(asked=True)
        else:
            before = self.text()
            super().keyPressEvent(event)
            typed = event.text().isprintable() or (offers and key == Key.Key_Backspace)
            self._offer(asked=False) if typed and self.text() != before else self._close_offers()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        if event.commitString() and not event.preeditString():
            self._offer(asked=False)
        else:
            self._close_offers()

    def _enter(self, held: Qt.KeyboardModifier) -> None:
        if held & Qt.KeyboardModifier.AltModifier:
            self._quick_fix()
        elif self.slot in ONE_LINE or (self.enter_submits and not held & Qt.KeyboardModifier.ShiftModifier):
            self.submitted.emit()
        else:
            before = self.text()[: to_index(self.text(), self.textCursor().selectionStart())]
            self.insertPlainText("\n" + next_indent(before, self.slot))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.marking.mistakes:
            place = to_index(self.text(), self.cursorForPosition(event.pos()).position())
            nearest = min(self.marking.mistakes, key=lambda each: max(each.start - place, place - each.end))
            QToolTip.showText(event.globalPos(), tooltip(nearest.says), self)
            return True
        if event.type() == QEvent.Type.MouseButtonPress:
            self._close_offers()
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addSeparator()
        likeliest = self._script().likeliest(offers) if (offers := self.fixes()) else None
        for offer in offers:
            action = menu.addAction(menu_text(offer.title), partial(self.declare, offer))
            action.setShortcut(QKeySequence("Alt+Return" if offer == likeliest else ""))
        if found := self._number_at(self.cursorForPosition(event.pos())):
            menu.addAction(f"Make {found[0]} a Setting…", partial(self._make_setting, found))
        menu.popup(event.globalPos())

    def _number_at(self, cursor: QTextCursor) -> re.Match[str] | None:
        return number_at(self.text(), to_index(self.text(), cursor.position()), self._is_value)

    def _is_value(self, place: int) -> bool:
        """Whether digits that start here are a number, and not words or a comment."""
        styles = [
            style for start, end, style in self.marking.styles(place, place + 1) if start <= place < end
        ]
        return bool(styles) and styles[-1] in ("number", "timer")

    def _make_setting(self, number: re.Match[str]) -> None:
        def replace(name: str) -> None:
            if isValid(self) and self.text() == number.string:
                cursor = self.textCursor()
                cursor.setPosition(to_position(self.text(), number.start()))
                cursor.setPosition(to_position(self.text(), number.end()), QTextCursor.MoveMode.KeepAnchor)
                cursor.insertText(name)

        Declaring(self.workspace, self, self.run).make_setting(number[0], replace)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._paint_visible_lines()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._close_offers()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._close_offers()
        super().hideEvent(event)
