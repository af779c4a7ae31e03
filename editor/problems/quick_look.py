"""Explores the current chart briefly after each pause in editing, so that cheap findings appear unasked."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from editor.core.background import Background
from editor.core.debounce import Debouncer
from editor.core.document import Document
from editor.core.home import settings
from editor.problems.checker import ExplorationRecord
from editor.problems.explorer import Explorer
from model.chart import Chart
from model.chart.diff import plays_the_same
from model.checks.finding import Finding
from model.errors import InputError
from model.project.linker import resolve

if TYPE_CHECKING:
    from model.explorer.exploration import Exploration

COMMAND = "Explore as I Edit"
_SETTING = "problems/explore_as_i_edit"
_PAUSE_MS = 1500
_SECONDS = 3
_PARTIAL = "It has had only a quick look. Explore Every Path looks further."


class QuickLook(QObject):
    def __init__(self, explorer: Explorer) -> None:
        super().__init__(explorer)
        self._explorer, self._checker = explorer, explorer.checker
        self._workspace = explorer.window.workspace
        self._background = Background(self)
        self.debouncer = Debouncer(self, _PAUSE_MS, self._look, self._background)
        self._action = explorer.window.add_command("Run", COMMAND, self._toggle, group="checks")
        self._action.setCheckable(True)
        self._action.setChecked(bool(settings().value(_SETTING, True, bool)))
        self._checker.changed.connect(self._follow)
        self._workspace.chart_changed.connect(self._follow)
        explorer.started.connect(self.debouncer.cancel)

    def abandon(self) -> bool:
        """Always returns True, so that it can be a close guard."""
        self.debouncer.cancel()
        return True

    def _toggle(self) -> None:
        settings().setValue(_SETTING, self._action.isChecked())
        self._follow()

    def _follow(self) -> None:
        document, report = self._workspace.document, self._checker.report
        runs = report.chart is document.chart and all(each.severity != "error" for each in report.findings)
        if (
            self._action.isChecked()
            and runs
            and document.chart.states
            and not (document.locked or self._explorer.busy)
        ):
            self.debouncer.request()
        else:
            self.debouncer.cancel()

    def _look(self) -> None:
        document = self._workspace.document
        chart, context, library = document.chart, document.context, self._explorer.library()
        earlier = self._explorer.recorded.get(document)

        def work(abandon: Event) -> tuple[Chart, Exploration] | None:
            from model.explorer.exploration import explore
            from model.explorer.search import Budget
            from model.explorer.search_process import run_in_process

            resolved = resolve(chart, context)
            if earlier and plays_the_same(earlier, resolved):
                return None
            budget = Budget(megabytes=100, seconds=_SECONDS)
            search = partial(
                explore, resolved, budget, chart_context=context, library=library, gives_verdicts=False
            )
            result = run_in_process(search, lambda _: None, abandon, abandon)
            return (resolved, result) if result else None

        self._background.attempt(work, partial(self._keep, document))

    def _keep(self, document: Document, outcome: tuple[Chart, Exploration] | InputError | None) -> None:
        """A search that fails is reported only when the designer has asked for it."""
        if outcome is None or isinstance(outcome, InputError):
            return
        chart, result = outcome
        is_complete = result.completeness == "complete"
        findings = result.findings + ([] if is_complete else self._still_open(chart, result.findings))
        self._explorer.record(
            document, ExplorationRecord(chart, findings, result.summary if is_complete else _PARTIAL, True)
        )

    def _still_open(self, chart: Chart, found: list[Finding]) -> list[Finding]:
        """What the last full search found, and a quick one can neither find again nor rule out."""
        explored, again = self._explorer.explored, {(each.code, each.element, each.line) for each in found}
        return [
            replace(each, message=f"Before your last edits: {each.message}", severity="info", fixes=())
            for each in (explored.result.findings if explored else ())
            if each.severity == "warning"
            and chart.find(each.element)
            and (each.code, each.element, each.line) not in again
        ]
