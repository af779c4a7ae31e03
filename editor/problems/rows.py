"""Findings as the rows of a table."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from editor.icons import icon
from editor.theme import theme
from editor.widgets.messages import tooltip
from model.checks.finding import Finding

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_ICONS = {
    "error": ("mdi6.alert-circle", "error"),
    "warning": ("mdi6.alert", "warning"),
    "info": ("mdi6.information-outline", "muted"),
}


class FindingRows(QAbstractTableModel):
    """The message, then the code."""

    def __init__(self) -> None:
        super().__init__()
        self.findings: list[Finding] = []
        self._current = 0

    def show(self, current: list[Finding], outdated: list[Finding]) -> None:
        self.beginResetModel()
        self.findings, self._current = [*current, *outdated], len(current)
        self.endResetModel()

    def is_outdated(self, row: int) -> bool:
        return row >= self._current

    def message(self, row: int) -> str:
        finding = self.findings[row]
        prefix = "Before your last edits: " if self.is_outdated(row) else "Intended: " * finding.intended
        return prefix + finding.message

    def row_like(self, finding: Finding) -> int | None:
        """The same finding in a newer list, even if its words have changed."""
        rows = [
            n for n, e in enumerate(self.findings) if (e.code, e.element) == (finding.code, finding.element)
        ]
        return min(rows, key=lambda row: self.findings[row].message != finding.message, default=None)

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.findings)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 2

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        row, is_code = index.row(), index.column() == 1
        severity = "info" if self.is_outdated(row) else self.findings[row].severity
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return self.findings[row].code if is_code else " ".join(self.message(row).split())
            case Qt.ItemDataRole.ToolTipRole:
                return tooltip(f"{self.message(row)} ({self.findings[row].code})")
            case Qt.ItemDataRole.DecorationRole if not is_code:
                return icon(*_ICONS[severity])
            case Qt.ItemDataRole.ForegroundRole if is_code or severity == "info":
                return QColor(theme().colours.muted)
        return None
