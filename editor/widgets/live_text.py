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
_MAX_DELAY_SECONDS = 1.5
"""After this, keystrokes stop postponing the edit, so that recovery drafts keep up with a fast typist."""


class LiveText(QObject):
    """Each keystroke is applied at once, and a run of keystrokes is one undo step.

    `begin` is called when a run starts, and gives the function from text to chart for the whole of it. If
    that raises `InputError`, the chart goes back to how it was before the run until the text is acceptable.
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
        """`read` gives the chart's text, or None if the field's element has been deleted."""
        super().__init__(field)
        self._workspace = workspace
        self._field = field
        self._title = title
        self._read = read
        self._begin = begin
        self._run: tuple[Chart, Writer, str] | None = None
        self._last_chart: Chart | None = None
        """The chart as the last keystroke left it. Any other means that someone else has edited."""
        self._slow = self._applying = False
        self._delayed_since = 0.0
        self._debouncer = Debouncer(self, _PAUSE_MILLISECONDS, self._apply)
        field.installEventFilter(self)
        field.textEdited.connect(self._on_text_edited)
        field.editingFinished.connect(self.finish)
        workspace.finish_typing.connect(self.flush)
        workspace.switched.connect(self._reset)

    def refresh(self) -> None:
        """Shows the chart's text, unless the designer is in the middle of typing it."""
        if (
            self._applying
            or self._debouncer.pending
            or (self._run and self._last_chart is self._workspace.chart)
        ):
            return
        self._run = self._last_chart = None
        self.refused.emit("")
        if (text := self._read() or "") != self._field.text():
            self._field.setText(text)

    def flush(self) -> None:
        self._debouncer.flush()

    def finish(self) -> None:
        """Ends the run. Call it before the field is bound to another element."""
        self.flush()
        if self._run and not self._applying:
            self._run = None
            self.refresh()

    def _reset(self) -> None:
        """In another chart, the same id may be something else."""
        self._run, self._slow = None, False

    def _on_text_edited(self) -> None:
        if not self._slow:
            self._debouncer.run_now()
        elif not self._debouncer.pending:
            self._delayed_since = perf_counter()
            self._debouncer.request()
        elif perf_counter() - self._delayed_since < _MAX_DELAY_SECONDS:
            self._debouncer.request()

    def _apply(self) -> None:
        document, text, started = self._workspace.document, self._field.text(), perf_counter()
        if self._read() is None:
            return
        if not self._run or self._last_chart is not document.chart:
            self._run = document.chart, self._begin(document), new_id()
        original, write, run = self._run
        try:
            chart, cause = write(text), ""
        except InputError as error:
            chart, cause = original, str(error)
        self._applying = True
        try:
            document.edit(self._title, chart, run=run)
        finally:
            self._applying = False
        seconds = perf_counter() - started
        self._last_chart, self._slow = document.chart, seconds > _SLOW_SECONDS
        self._debouncer.delay_ms = max(_PAUSE_MILLISECONDS, min(round(3000 * seconds), 1500))
        self.refused.emit(document.locked or cause)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Undo and Redo are the chart's, so the field must not claim their keys."""
        return (
            isinstance(event, QKeyEvent)
            and event.type() in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
            and (event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo))
        )
