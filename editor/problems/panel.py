"""The list of problems."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QHeaderView, QTreeView, QVBoxLayout, QWidget

from editor import theme
from editor.problems.checker import Checker
from editor.problems.rows import FindingRows
from editor.widgets.messages import plain_label
from editor.widgets.on_screen import OnScreen
from model.checks.wording import tally
from model.project.resolve import own_id


class ProblemsPanel(QWidget):
    def __init__(self, checker: Checker) -> None:
        super().__init__()
        self.checker, self.rows = checker, FindingRows()
        self.summary = plain_label(role="muted")
        self.list = QTreeView(rootIsDecorated=False, uniformRowHeights=True, headerHidden=True)
        self.list.setModel(self.rows)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.clicked.connect(self._jump)
        self.list.activated.connect(self._jump)
        column = QVBoxLayout(self)
        column.setContentsMargins(theme.SPACE, 0, theme.SPACE, 0)
        column.addWidget(self.summary)
        column.addWidget(self.list)
        OnScreen(self, self._refresh, checker.changed)

    def _refresh(self) -> None:
        self.rows.show(self.checker.findings)
        self.summary.setText(tally(self.checker.findings).capitalize())

    def _jump(self, index: QModelIndex) -> None:
        document = self.checker.workspace.document
        document.reveal(own_id(document.chart, self.rows.findings[index.row()].element))
