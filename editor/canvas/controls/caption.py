"""The caption under an inline editor: the error in its text, or else the keys that finish it."""

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from editor.canvas.controls.hint import Hint
from editor.canvas.view import CanvasView
from editor.widgets.controls import set_role
from editor.widgets.script_field import ScriptField

_KEYS = {
    "label": "Enter to finish, Shift+Enter for another line, Escape to cancel",
    "enter": "Tab or Ctrl+Enter to finish",
    "note": "Tab or Ctrl+Enter to finish",
}
_GAP = 3


class Caption(Hint):
    def __init__(self, view: CanvasView) -> None:
        self._field = QRect()
        super().__init__(view, margin=4)

    def explain(self, field: QWidget, slot: str) -> None:
        self._field, text, role = field.geometry(), _KEYS.get(slot, ""), "muted"
        if isinstance(field, ScriptField) and field.marking.mistakes:
            text, role = field.marking.mistakes[0].says, "error"
            if field.fixes():
                text = f"{text.removesuffix(' Declare it first.')} Alt+Enter declares it."
        set_role(self.label, role)
        self.show_text(text)
        self.reposition()

    def reposition(self) -> None:
        """Moves the caption below the field, or above it if there is no room."""
        size, field = self.sizeHint(), self._field
        below = field.bottom() + _GAP + size.height() < self.view.height()
        y = field.bottom() + _GAP if below else field.top() - _GAP - size.height()
        self.setGeometry(max(0, min(field.left(), self.view.width() - size.width())), y, *size.toTuple())
