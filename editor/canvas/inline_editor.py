"""Edits text in place on the canvas: a state's name or lines, a transition's label or a sticky's text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor, QUndoCommand
from PySide6.QtWidgets import QLineEdit

from editor.canvas.controls.caption import Caption
from editor.canvas.painting.badges import anchor_of
from editor.canvas.view import CanvasView
from editor.core.theme import theme
from editor.widgets.script_field import ScriptField
from editor.widgets.text_box import TextBox
from model.chart import Chart, script_text
from model.chart.ids import new_id
from model.edits.arrange import fit_words
from model.edits.renaming import rename
from model.edits.scripts import CutLines, set_script
from model.edits.stickies import write_sticky
from model.geometry.cards import TITLE_HEIGHT
from model.geometry.shapes import Rect
from model.script.syntax.labels import label_text

_TITLES = {"name": "Rename", "label": "Edit Label", "enter": "Write Lines", "note": "Write Note"}
_PLACEHOLDERS = {
    "name": "Name",
    "label": 'event, after 3 or "A choice" [guard] / action',
    "enter": "Speaker: What they say on entering",
    "note": "Note",
}
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_TEMPORARY_FOCUS_LOSS = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


@dataclass
class _EditSession:
    field: QLineEdit | TextBox
    key: str
    slot: str
    original_text: str
    run: str
    on_submit: Callable[[], object] | None
    undo_command: QUndoCommand | None
    """The undo step that made the element, if it is new."""


def _apply_text(key: str, slot: str, shared: Chart, cut: CutLines | None, chart: Chart, text: str) -> Chart:
    if slot == "note":
        new = write_sticky(chart, key, text)
    elif slot == "name":
        new = rename(chart, key, text, shared)
    else:
        new = set_script(chart, key, slot, text, shared, cut)
    return fit_words(chart, new, key)


class InlineEditor(QObject):
    """A text field over an element. Enter or a click elsewhere commits the text.

    Escape discards a name or a one-line label, and also removes the element if it was just created.
    """

    def __init__(self, view: CanvasView) -> None:
        super().__init__(view)
        self._view = view
        self._session: _EditSession | None = None
        self._selected_before: tuple[str, ...] = ()
        self._left_empty: _EditSession | None = None
        """The session of a targetless transition that was kept with no label, while it is selected."""
        self.caption = Caption(view)
        view.workspace.selection_changed.connect(self._follow_selection)
        view.workspace.finish_typing.connect(self.finish)
        view.camera_moved.connect(self._position_field)
        view.shown.connect(self._position_field)

    @property
    def field(self) -> QLineEdit | TextBox | None:
        return self._session.field if self._session else None

    def new_merge_key(self) -> str:
        """A key that merges the edit that creates an element with the text typed after `begin`."""
        self._selected_before = self._view.document.selection
        return new_id()

    def begin(
        self, key: str, slot: str = "", run: str = "", on_submit: Callable[[], object] | None = None
    ) -> None:
        """Opens a field. `run` is the merge key of the edit that made the element.

        Enter calls `on_submit`.
        """
        self.finish()
        view, chart = self._view, self._view.document.chart
        if key not in view.scene.footprints.shapes:
            view.reveal(key)
        field: QLineEdit | TextBox
        if key in chart.stickies:
            slot, field, text = "note", TextBox(view, (3, 14)), chart.stickies[key].note
        elif key in chart.states and not slot:
            slot, field, text = "name", QLineEdit(view), chart.states[key].name
            field.setMaxLength(max(field.maxLength(), len(text) * 2))
        else:
            text = script_text(chart.states[key].enter) if slot else label_text(chart.transitions[key])
            slot = slot or "label"
            field = ScriptField(view.workspace, slot, view)
            field.aim(key)
            field.run = run
            field.submitted.connect(self._submit)
            field.cancelled.connect(self._escape)
            field.marked.connect(self._position_field)
        field.setText(text)
        self._session = _EditSession(
            field, key, slot, field.text(), run, on_submit, self._last_undo_command() if run else None
        )
        view.workspace.pending_input.watch(
            field, partial(_apply_text, key, slot, view.document.context.shared, None)
        )
        self._show_field(field, slot)

    def _show_field(self, field: QLineEdit | TextBox, slot: str) -> None:
        colours = theme().colours
        field.setStyleSheet(
            f"QLineEdit, QPlainTextEdit {{ border: 2px solid {colours.accent}; border-radius: 7px;"
            f" background: {colours.card}; padding: 2px 4px; }} QLineEdit {{ font-weight: 600; }}"
        )
        field.setAccessibleName(_TITLES[slot])
        field.setPlaceholderText(_PLACEHOLDERS[slot])
        field.installEventFilter(self)
        field.textEdited.connect(self._position_field)
        if isinstance(field, TextBox):
            field.document().documentLayout().documentSizeChanged.connect(self._position_field)
            field.moveCursor(QTextCursor.MoveOperation.End)
        else:
            field.selectAll()
        field.show()
        field.setFocus()
        self._view.update()
        self._position_field()

    def _position_field(self) -> None:
        if not (session := self._session):
            return
        view, field = self._view, session.field
        if session.key not in view.scene.footprints.shapes:
            self._close()
            return
        at = view.camera.screen_rect(anchor_of(view.scene, session.key) or Rect(0, 0, 0, 0))
        longest = max(field.text()[:2000].split("\n"), key=len)
        wanted = field.fontMetrics().horizontalAdvance(longest) + 40
        height, title = field.sizeHint().height(), TITLE_HEIGHT * view.camera.zoom
        if session.slot == "note":
            rect = Rect.sized(at.left, at.top, max(at.width, 180), max(at.height, height))
        elif session.slot == "enter":
            rect = Rect.sized(at.left, at.top + title, max(320, min(wanted, 460)), height)
        elif session.slot == "label":
            rect = Rect.centred(at.centre, max(320, min(wanted, 520)), height)
            rect = self._avoid_end_titles(session.key, rect)
        else:
            middle = at.centre[1] if at.height <= 2 * title else at.top + title / 2
            rect = Rect.sized(at.left + 2, middle - 15, max(wanted, 92, min(at.width - 4, 240)), 30)
        width, height = min(int(rect.width), view.width() - 8), min(int(rect.height), view.height() - 8)
        x = max(4, min(rect.left, view.width() - width - 4))
        field.setGeometry(int(x), int(max(4, min(rect.top, view.height() - height - 4))), width, height)
        self.caption.explain(field, session.slot)

    def _avoid_end_titles(self, key: str, rect: Rect) -> Rect:
        """Lowers a label's field if it would hide the name of a state that the transition joins."""
        scene, transition = self._view.scene, self._view.scene.shown.transitions[key]
        ends = [
            scene.drawing.rects[end]
            for end in (transition.source, *transition.targets)
            if end in scene.drawing.rects
        ]
        for end in sorted(ends, key=lambda each: each.top):
            title = self._view.camera.screen_rect(end._replace(bottom=end.top + TITLE_HEIGHT + 8))
            if transition.targets and title.overlaps(rect):
                rect = rect.moved(0, title.bottom + 6 - rect.top)
        return rect

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        session = self._session
        if not session or watched is not session.field:
            return False
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            modifiers = event.modifiers()
            completing = isinstance(watched, ScriptField) and watched.completing
            if event.key() == Qt.Key.Key_Escape and not isinstance(watched, ScriptField):
                self._escape()
                return True
            enter = event.key() in _ENTER and (
                session.slot == "name" or modifiers & Qt.KeyboardModifier.ControlModifier
            )
            if enter or (event.key() == Qt.Key.Key_Tab and not completing):
                self._submit()
                return True
        elif (
            isinstance(event, QFocusEvent)
            and event.lostFocus()
            and event.reason() not in _TEMPORARY_FOCUS_LOSS
        ):
            # Focus that goes to a panel keeps an empty transition, which may be filled in there.
            if self._view.hasFocus() and self._is_empty_targetless(session):
                self._escape()
            else:
                self.finish()
        return False

    def _submit(self) -> None:
        """A refused name stays in its field, to be corrected."""
        if (session := self._session) and self._is_empty_targetless(session):
            self._escape()
        elif session and self._apply(session):
            self._close()
            if session.on_submit:
                session.on_submit()

    def _escape(self) -> None:
        """Cancels the edit.

        Multi-line text is committed instead, since there users press Escape to finish.
        """
        if not (session := self._session):
            return
        text = session.field.text()
        if (session.slot in ("enter", "note") or "\n" in text) and (text.strip() or not session.run):
            self.finish()
        else:
            self._close()
            if session.undo_command and session.undo_command is self._last_undo_command():
                self._view.document.undo_stack.undo()
                self._view.document.select(self._selected_before)

    def _last_undo_command(self) -> QUndoCommand | None:
        stack = self._view.document.undo_stack
        return stack.command(stack.index() - 1)

    def _is_empty_targetless(self, session: _EditSession) -> bool:
        """Whether a new transition has neither target nor label, and so would fire in an endless loop."""
        transition = self._view.document.chart.transitions.get(session.key)
        return bool(
            session.run and transition and not transition.targets and not session.field.text().strip()
        )

    def finish(self) -> None:
        if session := self._session:
            if self._is_empty_targetless(session):
                self._left_empty = session
            self._close()
            self._apply(session)

    def _follow_selection(self) -> None:
        # Deferred, since the selection also changes in the middle of an edit or an undo.
        if self._left_empty:
            QTimer.singleShot(0, self, self._remove_left_empty)

    def _remove_left_empty(self) -> None:
        """Undoes a transition that was deselected before a panel or a command had filled it in."""
        session, document = self._left_empty, self._view.document
        if not session or session.key in document.selection:
            return
        self._left_empty = None
        if session.undo_command and session.undo_command is self._last_undo_command():
            document.undo_stack.undo()

    def _apply(self, session: _EditSession) -> bool:
        text, document = session.field.text(), self._view.document
        edit = partial(
            _apply_text, session.key, session.slot, document.context.shared, document.cut_lines, text=text
        )
        unchanged = text == session.original_text or not document.chart.find(session.key)
        return unchanged or self._view.apply_edit(_TITLES[session.slot], edit, session.run)

    def _close(self) -> None:
        session, self._session = self._session, None
        if session:
            if session.field.hasFocus():
                self._view.setFocus()
            self.caption.show_text("")
            session.field.hide()
            session.field.deleteLater()
            self._view.update()
