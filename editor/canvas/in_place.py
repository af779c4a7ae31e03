"""Typing where a thing is drawn: a state's name or lines, an arrow's label, a sticky's words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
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
_PROMPTS = {
    "name": "Name",
    "label": 'event, after 3 or "A choice" [guard] / action',
    "enter": "Speaker: What they say on entering",
    "note": "Note",
}
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_COMING_BACK = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


@dataclass
class _Job:
    field: QLineEdit | TextBox
    key: str
    slot: str
    before: str
    run: str
    then: Callable[[], object] | None
    step: QUndoCommand | None
    """The undo step that made the element, if it is new."""


def _written(key: str, slot: str, shared: Chart, cut: CutLines | None, chart: Chart, text: str) -> Chart:
    if slot == "note":
        new = write_sticky(chart, key, text)
    elif slot == "name":
        new = rename(chart, key, text, shared)
    else:
        new = set_script(chart, key, slot, text, shared, cut)
    return fit_words(chart, new, key)


class InPlace(QObject):
    """Enter or a click elsewhere applies what was typed.

    Escape drops a name or a one-line label, and with it an element that was made only to take it.
    """

    def __init__(self, view: CanvasView) -> None:
        super().__init__(view)
        self._view = view
        self._job: _Job | None = None
        self._selected_before: tuple[str, ...] = ()
        self.caption = Caption(view)
        view.workspace.finish_typing.connect(self.finish)
        view.camera_moved.connect(self._place)
        view.shown.connect(self._place)

    @property
    def field(self) -> QLineEdit | TextBox | None:
        return self._job.field if self._job else None

    def new_run(self) -> str:
        """For the edit that makes an element, and the `begin` that follows it."""
        self._selected_before = self._view.document.selection
        return new_id()

    def begin(
        self, key: str, slot: str = "", run: str = "", then: Callable[[], object] | None = None
    ) -> None:
        """`run` joins the edit to the undo step that made the element. `then` follows Enter."""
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
            field = ScriptField(view.workspace, slot := slot or "label", view)
            field.aim(key)
            field.run = run
            field.submitted.connect(self._submit)
            field.cancelled.connect(self._escape)
            field.marked.connect(self._place)
        field.setText(text)
        self._job = _Job(field, key, slot, field.text(), run, then, self._last_step() if run else None)
        view.workspace.pending_input.watch(
            field, partial(_written, key, slot, view.document.context.shared, None)
        )
        self._dress(field, slot)

    def _dress(self, field: QLineEdit | TextBox, slot: str) -> None:
        colours = theme().colours
        field.setStyleSheet(
            f"QLineEdit, QPlainTextEdit {{ border: 2px solid {colours.accent}; border-radius: 7px;"
            f" background: {colours.card}; padding: 2px 4px; }} QLineEdit {{ font-weight: 600; }}"
        )
        field.setAccessibleName(_TITLES[slot])
        field.setPlaceholderText(_PROMPTS[slot])
        field.installEventFilter(self)
        field.textEdited.connect(self._place)
        if isinstance(field, TextBox):
            field.document().documentLayout().documentSizeChanged.connect(self._place)
            field.moveCursor(QTextCursor.MoveOperation.End)
        else:
            field.selectAll()
        field.show()
        field.setFocus()
        self._view.update()
        self._place()

    def _place(self) -> None:
        if not (job := self._job):
            return
        view, field = self._view, job.field
        if job.key not in view.scene.footprints.shapes:
            self._close()
            return
        at = view.camera.screen_rect(anchor_of(view.scene, job.key) or Rect(0, 0, 0, 0))
        longest = max(field.text()[:2000].split("\n"), key=len)
        wanted = field.fontMetrics().horizontalAdvance(longest) + 40
        height, title = field.sizeHint().height(), TITLE_HEIGHT * view.camera.zoom
        if job.slot == "note":
            rect = Rect.sized(at.left, at.top, max(at.width, 180), max(at.height, height))
        elif job.slot == "enter":
            rect = Rect.sized(at.left, at.top + title, max(320, min(wanted, 460)), height)
        elif job.slot == "label":
            rect = Rect.centred(at.centre, max(320, min(wanted, 520)), height)
            rect = self._clear_of_ends(job.key, rect)
        else:
            middle = at.centre[1] if at.height <= 2 * title else at.top + title / 2
            rect = Rect.sized(at.left + 2, middle - 15, max(wanted, 92, min(at.width - 4, 240)), 30)
        width, height = min(int(rect.width), view.width() - 8), min(int(rect.height), view.height() - 8)
        x = max(4, min(rect.left, view.width() - width - 4))
        field.setGeometry(int(x), int(max(4, min(rect.top, view.height() - height - 4))), width, height)
        self.caption.explain(field, job.slot)

    def _clear_of_ends(self, key: str, rect: Rect) -> Rect:
        """Lowers a label's field if it would hide the name of a state that the arrow joins."""
        scene, arrow = self._view.scene, self._view.scene.shown.transitions[key]
        ends = [
            scene.drawing.rects[end] for end in (arrow.source, *arrow.targets) if end in scene.drawing.rects
        ]
        for end in sorted(ends, key=lambda each: each.top):
            title = self._view.camera.screen_rect(end._replace(bottom=end.top + TITLE_HEIGHT + 8))
            if arrow.targets and title.overlaps(rect):
                rect = rect.moved(0, title.bottom + 6 - rect.top)
        return rect

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        job = self._job
        if not job or watched is not job.field:
            return False
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            held = event.modifiers()
            completing = isinstance(watched, ScriptField) and watched.completing
            if event.key() == Qt.Key.Key_Escape and not isinstance(watched, ScriptField):
                self._escape()
                return True
            enter = event.key() in _ENTER and (
                job.slot == "name" or held & Qt.KeyboardModifier.ControlModifier
            )
            if enter or (event.key() == Qt.Key.Key_Tab and not completing):
                self._submit()
                return True
        elif isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() not in _COMING_BACK:
            self.finish()
        return False

    def _submit(self) -> None:
        """A refused name stays in its field, to be corrected."""
        if (job := self._job) and self._is_blank_response(job):
            self._escape()
        elif job and self._apply(job):
            self._close()
            if job.then:
                job.then()

    def _escape(self) -> None:
        """Where Enter only starts a new line, Escape reads as "I have finished", and must lose nothing."""
        if not (job := self._job):
            return
        text = job.field.text()
        if (job.slot in ("enter", "note") or "\n" in text) and (text.strip() or not job.run):
            self.finish()
        else:
            self._close()
            if job.step and job.step is self._last_step():
                self._view.document.undo_stack.undo()
                self._view.document.select(self._selected_before)

    def _last_step(self) -> QUndoCommand | None:
        stack = self._view.document.undo_stack
        return stack.command(stack.index() - 1)

    def _is_blank_response(self, job: _Job) -> bool:
        """A new arrow with neither a target nor a label would be taken for ever."""
        arrow = self._view.document.chart.transitions.get(job.key)
        return bool(job.run and arrow and not arrow.targets and not job.field.text().strip())

    def finish(self) -> None:
        if job := self._job:
            self._close()
            self._apply(job)

    def _apply(self, job: _Job) -> bool:
        text, document = job.field.text(), self._view.document
        edit = partial(_written, job.key, job.slot, document.context.shared, document.cut_lines, text=text)
        unchanged = text == job.before or not document.chart.find(job.key)
        return unchanged or self._view.attempt(_TITLES[job.slot], edit, job.run)

    def _close(self) -> None:
        job, self._job = self._job, None
        if job:
            if job.field.hasFocus():
                self._view.setFocus()
            self.caption.say("")
            job.field.hide()
            job.field.deleteLater()
            self._view.update()
