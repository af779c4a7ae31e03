"""Checks the script in the background after each pause, and keeps the mistakes on their lines meanwhile."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from editor.assist.script_report import ScriptReport, report_on
from editor.core.background import Background
from editor.core.debounce import Debouncer
from editor.writing.scene_editor.binding import ScriptBinding
from editor.writing.scene_editor.text_area import ScriptTextArea
from model.script.diagnostics import Diagnostic

_TYPING_PAUSE_MS = 900
"""Most lines are wrong until they are finished, so a typist is not told at once."""
_CHANGE_PAUSE_MS = 200


class ScriptChecker(QObject):
    checked = Signal()

    def __init__(self, area: ScriptTextArea, binding: ScriptBinding) -> None:
        super().__init__(area)
        self._area, self._binding = area, binding
        self.report = ScriptReport()
        self.diagnostics: dict[int, list[Diagnostic]] = {}
        """By line number, which follows edits. The number in each one's span does not."""
        self._background = Background(self)
        self._debouncer = Debouncer(self, _CHANGE_PAUSE_MS, self._start, self._background)
        area.lines_replaced.connect(self._shift)
        binding.chart_changed.connect(lambda: self._request(_CHANGE_PAUSE_MS))

    @property
    def pending(self) -> bool:
        return self._debouncer.pending

    def restart(self) -> None:
        """For another script."""
        self._show(ScriptReport())
        self._debouncer.run_now()

    def check_now(self) -> None:
        """Brings `report` up to date before it returns."""
        binding = self._binding
        if self.pending and (element := binding.element):
            self._debouncer.cancel()
            self._show(report_on(self._area.buffer.script(), binding.slot, element, binding.names))

    def at(self, number: int) -> list[Diagnostic]:
        return [replace(x, span=replace(x.span, line=number)) for x in self.diagnostics.get(number, ())]

    def _request(self, delay_ms: int) -> None:
        self._debouncer.delay_ms = delay_ms
        self._debouncer.request()

    def _shift(self, first: int, removed: int, added: int) -> None:
        self.diagnostics = {
            number if number < first else number + added - removed: found
            for number, found in self.diagnostics.items()
            if not first <= number < first + removed
        }
        self._request(_TYPING_PAUSE_MS)

    def _start(self) -> None:
        binding = self._binding
        if element := binding.element:
            script, slot, names = self._area.buffer.script(), binding.slot, binding.names
            self._background.start(lambda _: report_on(script, slot, element, names), self._show)

    def _show(self, report: ScriptReport) -> None:
        self.report, self.diagnostics = report, {}
        for each in report.checked.diagnostics:
            self.diagnostics.setdefault(each.span.line, []).append(each)
        self.checked.emit()
