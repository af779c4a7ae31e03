"""Keeps the findings of the current chart up to date, in the background, and shows them as badges."""

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from threading import Event

from PySide6.QtCore import QObject, Signal

from editor.core.background import Background, after_each_edit
from editor.core.debounce import Debouncer
from editor.core.document import Document, Mark
from editor.core.workspace import Workspace
from model.chart import Chart
from model.chart.diff import only_moved, plays_the_same
from model.checks.finding import Finding
from model.project.resolve import own_id, resolve
from model.wording import abridged

_PAUSE_MS = 250
"""Typing and dragging come in bursts, and only the end of one is worth checking."""


@dataclass(frozen=True)
class Explored:
    chart: Chart
    """Resolved, as it was when the search began."""
    findings: list[Finding]
    summary: str
    complete: bool


@dataclass(frozen=True)
class Report:
    chart: Chart | None = None
    findings: list[Finding] = field(default_factory=list)
    outdated: list[Finding] = field(default_factory=list)
    """What the last search found, if the chart has been edited since. They may no longer be so."""
    search: str = ""
    """Plain words about that search."""
    badges: dict[str, Mark] = field(default_factory=dict)
    incomplete: bool = False
    """Whether that search, of the chart as it is now, may have missed problems."""


class Checker(QObject):
    """Found with `window.part`."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace, self.report = workspace, Report()
        self._explored: dict[Document, Explored] = {}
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
        """Moving things about changes no finding."""
        checked, chart = self.report.chart, self.workspace.chart
        if checked and not self._debouncer.pending and only_moved(checked, chart):
            self.report = replace(self.report, chart=chart)
        else:
            self.request()

    def keep_exploration(self, document: Document, explored: Explored) -> None:
        self._explored[document] = explored
        self._check()

    def _forget(self) -> None:
        self.report = Report()
        self.changed.emit()

    def _check(self) -> None:
        document = self.workspace.document
        # A locked document is a view, such as of two versions at once, and not a chart that anyone will run.
        if document.locked or not (document.chart.states or document.path):
            self._show(document, Report(document.chart))
            return
        grounds = document.chart, document.path, self._explored.get(document)

        def work(cancelled: Event) -> Report:
            with after_each_edit:
                return _report_on(*grounds, cancelled)

        self._background.start(work, partial(self._show, document))

    def _show(self, document: Document, report: Report) -> None:
        self.report = report
        document.set_marks("problems", report.badges)
        self.changed.emit()


def _report_on(chart: Chart, path: Path | None, explored: Explored | None, cancelled: Event) -> Report:
    from model.checks.checking import check_chart

    if explored and not plays_the_same(explored.chart, resolve(chart, path)):
        findings = check_chart(chart, path, cancelled=cancelled)
        words = "The chart has changed since it was explored."
        outdated = [each for each in explored.findings if each.severity == "warning"]
        return Report(chart, findings, outdated, words, _badges(chart, findings))
    findings = check_chart(chart, path, explored.findings if explored else (), cancelled)
    summary, incomplete = (explored.summary, not explored.complete) if explored else ("", False)
    return Report(chart, findings, [], summary, _badges(chart, findings), incomplete)


def _badges(chart: Chart, findings: list[Finding]) -> dict[str, Mark]:
    """The findings come worst first, and the worst on an element gives its badge."""

    def holder(finding: Finding) -> str:
        return own_id(chart, finding.element)

    open_ones = sorted((each for each in findings if not each.intended), key=holder)
    groups = ((key, list(group)) for key, group in groupby(open_ones, holder))
    return {
        key: Mark(on[0].severity, "\n".join(abridged([each.message for each in on], 8))) for key, on in groups
    }
