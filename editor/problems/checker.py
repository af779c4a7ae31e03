"""Checks the current chart in the background after each edit, and shows the findings as badges."""

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from threading import Event

from PySide6.QtCore import QObject, Signal

from editor.core.background import Background, after_each_edit
from editor.core.debounce import Debouncer
from editor.core.document import Document, Mark
from editor.core.workspace import Workspace
from model.chart import Chart
from model.chart.diff import only_moved, plays_the_same
from model.checks.finding import Finding
from model.project.context import ChartContext
from model.project.linker import own_id, resolve
from model.storage.cache.store import Store
from model.storage.library import Library
from model.wording import abridged

_PAUSE_MS = 250
"""The debounce delay, so that a burst of typing or dragging is checked once."""


@dataclass(frozen=True)
class ExplorationRecord:
    chart: Chart
    """The resolved chart when the search began."""
    findings: list[Finding]
    summary: str
    complete: bool


@dataclass(frozen=True)
class CheckReport:
    chart: Chart | None = None
    findings: list[Finding] = field(default_factory=list)
    outdated: list[Finding] = field(default_factory=list)
    """The last search's findings, if the chart has been edited since."""
    search: str = ""
    """The summary of the last search."""
    badges: dict[str, Mark] = field(default_factory=dict)
    incomplete: bool = False
    """Whether the last search is of the current chart, and may have missed problems."""


class BackgroundChecker(QObject):
    """Keeps `report` up to date for the current chart. Get it with `window.part`."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self.report = CheckReport()
        self._explored: dict[Document, ExplorationRecord] = {}
        self._store = Store()
        self._background = Background(self)
        self._debouncer = Debouncer(self, _PAUSE_MS, self._check, self._background)
        workspace.chart_changed.connect(self._follow)
        workspace.switched.connect(self._forget)
        workspace.closed.connect(lambda document: self._explored.pop(document, None))

    @property
    def up_to_date(self) -> bool:
        return self.report.chart is self.workspace.chart and not self._debouncer.pending

    def request(self) -> None:
        self._debouncer.request()

    def _follow(self) -> None:
        """Requests a check after an edit, unless the edit only moved elements."""
        checked = self.report.chart
        chart = self.workspace.chart
        if checked and not self._debouncer.pending and only_moved(checked, chart):
            self.report = replace(self.report, chart=chart)
        else:
            self.request()

    def keep_exploration(self, document: Document, explored: ExplorationRecord) -> None:
        self._explored[document] = explored
        self._check()

    def _forget(self) -> None:
        self.report = CheckReport()
        self.changed.emit()

    def _check(self) -> None:
        document = self.workspace.document
        # A locked document is a view, such as of two versions at once, and not a chart that anyone will run.
        if document.locked or not (document.chart.states or document.path):
            self._show(document, CheckReport(document.chart))
            return
        library = self.workspace.library()
        arguments = document.chart, document.context, library, self._explored.get(document)

        def work(cancelled: Event) -> CheckReport:
            from model.storage.cache.batch import open_batch

            # What the checks ask about the project's other charts then comes from the cache.
            with after_each_edit, open_batch(library, self._store):
                return _report_on(*arguments, cancelled)

        self._background.start(work, partial(self._show, document))

    def _show(self, document: Document, report: CheckReport) -> None:
        self.report = report
        document.set_marks("problems", report.badges)
        self.changed.emit()


def _report_on(
    chart: Chart,
    context: ChartContext,
    library: Library,
    explored: ExplorationRecord | None,
    cancelled: Event,
) -> CheckReport:
    from model.checks.chart_checks import check_chart

    if explored and not plays_the_same(explored.chart, resolve(chart, context)):
        findings = check_chart(chart, context, cancelled=cancelled, library=library)
        words = "The chart has changed since it was explored."
        outdated = [each for each in explored.findings if each.severity == "warning"]
        return CheckReport(chart, findings, outdated, words, _badges(chart, findings))
    findings = check_chart(chart, context, explored.findings if explored else (), cancelled, library)
    summary, incomplete = (explored.summary, not explored.complete) if explored else ("", False)
    return CheckReport(chart, findings, [], summary, _badges(chart, findings), incomplete)


def _badges(chart: Chart, findings: list[Finding]) -> dict[str, Mark]:
    """Gives each element a badge for its worst finding. The findings must be sorted worst first."""

    def holder(finding: Finding) -> str:
        return own_id(chart, finding.element)

    open_ones = sorted((each for each in findings if not each.intended), key=holder)
    groups = ((key, list(group)) for key, group in groupby(open_ones, holder))
    return {
        key: Mark(on[0].severity, "\n".join(abridged([each.message for each in on], 8))) for key, on in groups
    }
