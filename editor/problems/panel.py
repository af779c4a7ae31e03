"""The list of problems, and the explorer's button and progress."""

from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QMenu,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QTreeView,
    QVBoxLayout,
    QWidget,
)

from editor.icons import icon
from editor.problems.details import Details
from editor.problems.explorer import Explorer
from editor.problems.remedies import remedies_for
from editor.problems.rows import FindingRows
from editor.theme import SPACE
from editor.widgets.messages import plain_label, tooltip
from editor.widgets.on_screen import OnScreen
from model.checks.wording import tally
from model.project.resolve import own_id
from model.wording import counted


class ProblemsPanel(QWidget):
    def __init__(self, explorer: Explorer) -> None:
        super().__init__()
        self.explorer, self.checker = explorer, explorer.checker
        self.rows, self.details = FindingRows(), Details()
        self.count, self.status = plain_label(), plain_label(role="muted", wrap=True)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.progress = QProgressBar(maximum=0, textVisible=False, accessibleName="Exploring")
        self.progress.setFixedSize(QSize(90, 8))
        self.button = QPushButton()
        self.button.clicked.connect(self._explore_or_cancel)
        self.list = self._build_list()
        head, body, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        for widget in (self.count, self.status, self.progress, self.button):
            head.addWidget(widget, int(widget is self.status))
        body.addWidget(self.list, 1)
        body.addWidget(self.details, 1)
        head.setSpacing(SPACE + 4)
        body.setSpacing(SPACE + 4)
        column.setContentsMargins(SPACE, SPACE // 2, SPACE, SPACE // 2)
        column.setSpacing(SPACE // 2)
        column.addLayout(head)
        column.addLayout(body, 1)
        OnScreen(self, self._show_findings, self.checker.changed)
        OnScreen(self, self._show_status, self.checker.changed, explorer.changed)

    def _build_list(self) -> QTreeView:
        view = QTreeView(rootIsDecorated=False, uniformRowHeights=True, headerHidden=True)
        view.setAccessibleName("Problems")
        view.setModel(self.rows)
        view.setMinimumHeight(40)
        view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        view.header().setStretchLastSection(False)
        view.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        view.header().resizeSection(1, view.fontMetrics().horizontalAdvance("broken-translation") + 2 * SPACE)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._open_menu)
        view.selectionModel().selectionChanged.connect(self._show_details)
        view.clicked.connect(self._jump)
        view.activated.connect(self._jump)
        return view

    def _show_findings(self) -> None:
        report, scroll = self.checker.report, self.list.verticalScrollBar().value()
        chosen = [self.rows.findings[index.row()] for index in self.list.selectionModel().selectedRows()]
        self.rows.show(report.findings, report.outdated)
        self.list.verticalScrollBar().setValue(scroll)
        if chosen and (row := self.rows.row_like(chosen[0])) is not None:
            self.list.setCurrentIndex(self.rows.index(row, 0))
        self._show_details()

    def _show_details(self) -> None:
        rows = [index.row() for index in self.list.selectionModel().selectedRows()]
        for row in rows:
            remedies = remedies_for(self.explorer, self.rows.findings[row], self.rows.is_outdated(row))
            self.details.tell(self.rows.message(row), remedies)
        self.details.setVisible(bool(rows))
        self.list.setColumnHidden(1, bool(rows))

    def _show_status(self) -> None:
        explorer, report = self.explorer, self.checker.report
        self.count.setText(tally(report.findings).capitalize() if report.chart else "")
        so_far = f"Exploring… {counted(explorer.situations, 'situation')} so far"
        self.status.setText(so_far if explorer.busy else explorer.remark or report.search)
        self.progress.setVisible(explorer.busy)
        self.button.setText("Cancel" if explorer.busy else "Explore Every Path")
        self.button.setIcon(icon("mdi6.stop" if explorer.busy else "mdi6.source-branch-check"))
        purpose = "Plays the chart in every way, to find soft-locks, faults and lines that are never said."
        self.button.setToolTip("" if explorer.busy else tooltip(purpose))

    def _explore_or_cancel(self) -> None:
        if self.explorer.busy:
            self.explorer.cancel()
        else:
            self.explorer.window.commands["Explore Every Path"].trigger()

    def step(self, by: int) -> None:
        """Jumps to the next finding or the one before, going round at the ends."""
        if count := self.rows.rowCount():
            here = self.list.currentIndex().row() if self.list.selectionModel().hasSelection() else -(by > 0)
            self.list.setCurrentIndex(index := self.rows.index((here + by) % count, 0))
            self._jump(index)

    def _jump(self, index: QModelIndex) -> None:
        document = self.checker.workspace.document
        document.reveal(own_id(document.chart, self.rows.findings[index.row()].element))

    def _open_menu(self, at: QPoint) -> None:
        if (row := self.list.indexAt(at).row()) < 0:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        remedies = remedies_for(self.explorer, self.rows.findings[row], self.rows.is_outdated(row))
        remedies["Copy"] = partial(QGuiApplication.clipboard().setText, self.rows.message(row))
        for title, run in remedies.items():
            menu.addAction(title).triggered.connect(lambda _=False, run=run: run())
        menu.popup(self.list.viewport().mapToGlobal(at))
