"""Ties a text field to the chart, so that typing is editing."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from editor.core.debounce import Debouncer
from editor.core.document import Document
from editor.core.workspace import Workspace
from editor.widgets.text_box import TextBox
from model.chart import Chart
from model.chart.ids import new_id
from model.errors import InputError

Writer = Callable[[str], Chart]
_SLOW_SECONDS = 0.025
_PAUSE_MILLISECONDS = 250
_PATIENCE_SECONDS = 1.5
"""After this, keystrokes stop putting the pause off, so that recovery drafts keep up with a fast typist."""


class LiveText(QObject):
    """Each keystroke is applied at once, and a spell of typing is one undo step.

    `begin` is called when a spell starts, and gives the function from text to chart for the whole of it. If
    that raises `InputError`, the chart goes back to how the spell found it until the text is acceptable.
    Where applying is slow, it waits for a pause, for the field to be left, or for any command.
    """

    refused = Signal(str)
    """Why the text was not taken, or "" once that no longer holds."""

    def __init__(
        self,
        workspace: Workspace,
        field: QLineEdit | TextBox,
        title: str,
        read: Callable[[], str | None],
        begin: Callable[[Document], Writer],
    ) -> None:
        """`read` gives the chart's text, or None if what the field stood for has gone."""
        super().__init__(field)
        self._workspace, self._field, self._title, self._read, self._begin = (
            workspace,
            field,
            title,
            read,
            begin,
        )
        self._spell: tuple[Chart, Writer, str] | None = None
        self._left: Chart | None = None
        """The chart as the last keystroke left it. Any other means that someone else has edited."""
        self._slow = self._applying = False
        self._waiting_since = 0.0
        self._debouncer = Debouncer(self, _PAUSE_MILLISECONDS, self._apply)
        field.installEventFilter(self)
        field.textEdited.connect(self._typed)
        field.editingFinished.connect(self.finish)
        workspace.finish_typing.connect(self.flush)
        workspace.switched.connect(self._forget)

    def refresh(self) -> None:
        """Shows the chart's text, unless the designer is in the middle of typing it."""
        if self._applying or self._debouncer.pending or (self._spell and self._left is self._workspace.chart):
            return
        self._spell = self._left = None
        self.refused.emit("")
        if (text := self._read() or "") != self._field.text():
            self._field.setText(text)

    def flush(self) -> None:
        self._debouncer.flush()

    def finish(self) -> None:
        """Ends the spell. Call it before the field is made to stand for something else."""
        self.flush()
        if self._spell and not self._applying:
            self._spell = None
            self.refresh()

    def _forget(self) -> None:
        """In another chart, the same id may be something else."""
        self._spell, self._slow = None, False

    def _typed(self) -> None:
        if not self._slow:
            self._debouncer.run_now()
        elif not self._debouncer.pending:
            self._waiting_since = perf_counter()
            self._debouncer.request()
        elif perf_counter() - self._waiting_since < _PATIENCE_SECONDS:
            self._debouncer.request()

    def _apply(self) -> None:
        document, text, started = self._workspace.document, self._field.text(), perf_counter()
        if self._read() is None:
            return
        if not self._spell or self._left is not document.chart:
            self._spell = document.chart, self._begin(document), new_id()
        first, write, run = self._spell
        try:
            chart, cause = write(text), ""
        except InputError as refusal:
            chart, cause = first, str(refusal)
        self._applying = True
        try:
            document.edit(self._title, chart, run=run)
        finally:
            self._applying = False
        seconds = perf_counter() - started
        self._left, self._slow = document.chart, seconds > _SLOW_SECONDS
        self._debouncer.delay_ms = max(_PAUSE_MILLISECONDS, min(round(3000 * seconds), 1500))
        self.refused.emit(document.locked or cause)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Undo and Redo are the chart's, so the field must not claim their keys."""
        return (
            isinstance(event, QKeyEvent)
            and event.type() in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
            and (event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo))
        )
