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

    def show(self, findings: list[Finding]) -> None:
        self.beginResetModel()
        self.findings = findings
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.findings)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 2

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        finding, is_code = self.findings[index.row()], index.column() == 1
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return finding.code if is_code else " ".join(finding.message.split())
            case Qt.ItemDataRole.ToolTipRole:
                return tooltip(finding.message)
            case Qt.ItemDataRole.DecorationRole if not is_code:
                return icon(*_ICONS[finding.severity])
            case Qt.ItemDataRole.ForegroundRole if is_code or finding.severity == "info":
                return QColor(theme().colours.muted)
        return None
