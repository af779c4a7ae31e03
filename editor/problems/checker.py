"""Keeps the findings of the current chart up to date, in the background, and shows them as badges."""

from itertools import groupby

from PySide6.QtCore import QObject, QTimer, Signal

from editor.background import Background
from editor.document import Document, Mark
from editor.workspace import Workspace
from model.chart import Chart
from model.checks.finding import Finding
from model.project.resolve import own_id

_PAUSE_MS = 250
"""Typing and dragging come in bursts, and only the end of one is worth checking."""


class Checker(QObject):
    """Found with `window.part`."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self.findings: list[Finding] = []
        self._checked: Chart | None = None
        self._background = Background(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._check)
        workspace.chart_changed.connect(self.request)
        workspace.switched.connect(self._forget)

    @property
    def up_to_date(self) -> bool:
        return self._checked is self.workspace.chart

    def request(self) -> None:
        self._background.cancel()
        self._pause.start()

    def _forget(self) -> None:
        self.findings, self._checked = [], None
        self.changed.emit()

    def _check(self) -> None:
        document = self.workspace.document
        chart, path = document.chart, document.path

        def work(_: object) -> list[Finding]:
            from model.checks.checking import check_chart

            return check_chart(chart, path) if chart.states or path else []

        self._background.start(work, lambda findings: self._show(document, chart, findings))

    def _show(self, document: Document, chart: Chart, findings: list[Finding]) -> None:
        self.findings, self._checked = findings, chart
        document.set_marks("problems", _badges(chart, findings))
        self.changed.emit()


def _badges(chart: Chart, findings: list[Finding]) -> dict[str, Mark]:
    """The findings come worst first, and the worst on an element gives its badge."""

    def holder(finding: Finding) -> str:
        return own_id(chart, finding.element)

    groups = ((key, list(group)) for key, group in groupby(sorted(findings, key=holder), holder))
    return {
        key: Mark(group[0].severity, "\n".join(each.message for each in group[:8])) for key, group in groups
    }
