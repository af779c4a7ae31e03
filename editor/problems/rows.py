"""The list widget that shows findings."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from editor.core.theme import theme
from editor.widgets.kinds import severity_icon
from editor.widgets.messages import tooltip
from model.chart.titles import one_line
from model.checks.finding import Finding

MAX_ROWS = 300
"""The row limit, since every wrapped row must be measured. Findings beyond it still have badges."""


class FindingRows(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setAccessibleName("Problems")
        self.findings: list[Finding] = []
        self._current = 0
        self._shown: list[tuple[str, str, str, str]] = []
        self.setIconSize(QSize(16, 16))
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        theme().changed.connect(self._fill)

    @property
    def chosen(self) -> int | None:
        return next((index.row() for index in self.selectedIndexes()), None)

    def is_outdated(self, row: int) -> bool:
        return row >= self._current

    def show_findings(self, current: list[Finding], outdated: list[Finding]) -> None:
        """Shows the findings. The selection follows its finding even if the text or position has changed."""
        was = None if self.chosen is None else self.findings[self.chosen]
        self.findings = [*current, *outdated][:MAX_ROWS]
        self._current = len(current)
        if (rows := [self._row(row) for row in range(len(self.findings))]) == self._shown:
            return
        self._shown, scrolled = rows, self.verticalScrollBar().value()
        self._fill()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        alike = [n for n, each in enumerate(rows) if was and each[2:] == (was.code, was.element)]
        if was and alike:
            self.setCurrentRow(min(alike, key=lambda row: self.findings[row].message != was.message))

    def _row(self, row: int) -> tuple[str, str, str, str]:
        finding = self.findings[row]
        outdated = self.is_outdated(row)
        prefix = "Intended: " if finding.intended else ""
        if outdated:
            prefix = "Before your last edits: "
        severity = "info" if outdated else finding.severity
        return prefix + one_line(finding.message, 500), severity, finding.code, finding.element

    def _fill(self) -> None:
        self.clear()
        for words, severity, code, _ in self._shown:
            item = QListWidgetItem(severity_icon(severity), words)
            item.setToolTip(tooltip(f"Code: {code}"))
            if severity == "info":
                item.setForeground(QColor(theme().colours.muted))
            self.addItem(item)
