"""Ties the text to one script of a chart. Typing reaches the chart after a pause, or before any command."""

from time import monotonic

from PySide6.QtCore import QObject, Signal

from editor.assist.script_buffer import ScriptBuffer
from editor.assist.sections import SectionRenamer
from editor.core.debounce import Debouncer
from editor.core.document import Document
from editor.core.workspace import Workspace
from editor.writing.scene_editor.text_area import ScriptTextArea
from model.chart import Element, Script
from model.chart.ids import new_id
from model.edits.scripts import declare_new_names, line_ids_in
from model.errors import InputError
from model.project.sharing import with_shared
from model.script.scope import Names
from model.script.typed_values import checked_text

_PAUSE_MS = 500
_MAX_DELAY_SECONDS = 5
"""After this, keystrokes stop postponing the edit, so that recovery drafts keep up with a fast typist."""


class ScriptBinding(QObject):
    """The line under the cursor is unfinished: its new names are declared, and a renamed section's jumps
    follow, only once the cursor leaves it or typing is finished."""

    chart_changed = Signal()
    element_deleted = Signal()
    refused = Signal(str)

    def __init__(self, workspace: Workspace, area: ScriptTextArea) -> None:
        super().__init__(area)
        self._workspace, self._area = workspace, area
        self.document: Document = workspace.document
        self.key = self.slot = ""
        self._stored: Script = ()
        """The script as the chart has it."""
        self._finished_texts: set[str] = set()
        self._renamer = SectionRenamer(())
        self._names: Names | None = None
        self._is_typed = self._is_unfinished = self._is_committing = False
        self._edited_line: int | None = None
        self._run, self._typed_since = "", 0.0
        self._debouncer = Debouncer(self, _PAUSE_MS, lambda: self._commit(area.line_number))
        area.edited.connect(self._note_edit)
        area.cursorPositionChanged.connect(self._note_cursor)
        workspace.finish_typing.connect(self.finish)
        workspace.chart_changed.connect(self._follow_chart)

    @property
    def element(self) -> Element | None:
        return self.document.chart.find(self.key) if self.key else None

    @property
    def names(self) -> Names:
        """Of the chart with its project's declarations."""
        if self._names is None:
            self._names = Names(with_shared(self.document.chart, self.document.context.shared))
        return self._names

    def open(self, element: Element, slot: str) -> None:
        self.document, self.key, self.slot = self._workspace.document, element.id, slot
        self._names = None
        self._area.setReadOnly(bool(self.document.locked))
        self._area.load(self._start_from(getattr(element, slot)))

    def close(self) -> None:
        self.finish()
        self.key = ""

    def finish(self) -> None:
        """Puts everything that has been typed in the chart."""
        self._commit(None)

    def end_step(self) -> None:
        """What is typed next will be another undo step."""
        self.finish()
        self._edited_line = None

    def join_step(self, run: str, number: int) -> None:
        """The next change to this line will be part of the undo step `run`."""
        self.finish()
        self._run, self._edited_line = run, number

    def _start_from(self, script: Script) -> ScriptBuffer:
        self._stored, self._renamer = script, SectionRenamer(script)
        self._finished_texts = {line.text for line in script}
        self._is_typed = self._is_unfinished = False
        self._edited_line = None
        return ScriptBuffer(script, self.document.cut_lines, self._ids_elsewhere)

    def _ids_elsewhere(self) -> set[str]:
        return line_ids_in(self.document.chart) - {line.id for line in self._stored}

    def _note_edit(self, first: int, removed: int, added: int) -> None:
        if self._is_committing:
            return
        if not self._is_typed:
            self._typed_since = monotonic()
            if first != self._edited_line:
                self._run = new_id()
        self._edited_line = first if removed == added == 1 else None
        self._is_typed = self._is_unfinished = True
        if not self._debouncer.pending or monotonic() - self._typed_since < _MAX_DELAY_SECONDS:
            self._debouncer.request()

    def _note_cursor(self) -> None:
        if (
            self._is_unfinished
            and not self._debouncer.pending
            and self._area.line_number != self._edited_line
        ):
            self._debouncer.request()

    def _commit(self, unfinished: int | None) -> None:
        element = self.element
        if self._is_committing or element is None or not (self._is_typed or self._is_unfinished):
            return
        self._debouncer.cancel()
        self._is_committing = True
        try:
            self._store(element, unfinished)
        except InputError as error:
            self.refused.emit(str(error))
        finally:
            self._is_committing = False

    def _store(self, element: Element, unfinished: int | None) -> None:
        area, document = self._area, self.document
        for number, text in self._renamer.follow(area.lines, self.names.state_names, unfinished).items():
            area.rewrite_line(number, text)
        script = area.buffer.script()
        new = {number: line for number, line in enumerate(script) if line.text not in self._finished_texts}
        for line in new.values():
            checked_text(line.text)
        finished = tuple(line for number, line in new.items() if number != unfinished)
        chart = document.chart
        if script != self._stored:
            chart = chart.put(element.but(**{self.slot: script}))
        if finished:
            chart = declare_new_names(chart, element.but(**{self.slot: finished}), document.context.shared)
        self._finished_texts = {x.text for n, x in enumerate(script) if n != unfinished or n not in new}
        self._is_typed, self._is_unfinished = False, unfinished is not None
        document.edit("Typing", chart, run=self._run)
        self._stored = getattr(self.element, self.slot)

    def _follow_chart(self) -> None:
        self._names = None
        if not self.key or self.document is not self._workspace.document:
            return
        element = self.element
        if element is None or (self.slot == "scene" and getattr(element, "kind", "") != "scene"):
            self.key = ""
            self.element_deleted.emit()
            return
        if not self._is_committing:
            self._show(getattr(element, self.slot))
        self.chart_changed.emit()

    def _show(self, script: Script) -> None:
        area = self._area
        if script != self._stored and not self._is_typed:
            changed = area.reload(self._start_from(script))
            if changed and area.hasFocus():
                area.go_to(*changed)
                if area.firstVisibleBlock().blockNumber() == area.line_number:
                    # Undoing a long paste would otherwise leave all the text above the window.
                    area.centerCursor()
        elif area.buffer.has_dormant_ids:
            area.buffer.release(self._ids_elsewhere())
