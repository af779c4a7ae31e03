"""The Problems panel: the findings, their actions, and the explorer's button and progress."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QHBoxLayout, QMenu, QProgressBar, QPushButton, QSizePolicy, QWidget

from editor.core.icons import icon
from editor.core.theme import SPACE
from editor.core.writing import ScriptPlace
from editor.problems.actions import MAX_ACTIONS, actions_for
from editor.problems.explorer import Explorer
from editor.problems.panel_layout import lay_out
from editor.problems.rows import MAX_ROWS, FindingRows
from editor.shell.panel_ids import PanelId
from editor.widgets.controls import side_by_side
from editor.widgets.messages import plain_label, tooltip
from editor.widgets.refresh import RefreshWhileVisible
from model.checks.wording import severity_summary
from model.project.linker import own_id
from model.wording import counted

_PURPOSE = "Searches the chart's playthroughs for soft-locks, faults and lines that are never said."


class ProblemsPanel(QWidget):
    def __init__(self, explorer: Explorer) -> None:
        super().__init__()
        self.explorer = explorer
        self.checker = explorer.checker
        self.count = plain_label()
        self.status = plain_label(role="muted", wrap=True)
        self.progress = QProgressBar(maximum=0, textVisible=False)
        self.progress.setAccessibleName("Exploring")
        self.progress.setFixedSize(QSize(90, 8))
        self.button = QPushButton("Explore Every Path")
        self.button.clicked.connect(self._explore_or_cancel)
        self.verdicts = QPushButton("Verdicts")
        self.verdicts.setToolTip(tooltip("What was reached, what is impossible and what is unknown."))
        self.verdicts.clicked.connect(lambda: explorer.window.show_panel(PanelId.VERDICTS))
        self.rows = FindingRows()
        self.rows.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.rows.customContextMenuRequested.connect(self._open_menu)
        self.rows.itemSelectionChanged.connect(self._show_actions)
        # Not on release: the actions may have moved the row from under the pointer by then.
        self.rows.pressed.connect(self._jump)
        self.rows.activated.connect(self._jump)
        self.rows.doubleClicked.connect(self._play)
        self._buttons = [QPushButton("Remedy") for _ in range(MAX_ACTIONS)]
        for button in self._buttons:
            button.clicked.connect(lambda _=False, button=button: self._actions()[button.text()]())
        self._lay_out()
        explorer.started.connect(self.rows.clearSelection)
        RefreshWhileVisible(self, self._show_findings, self.checker.changed)
        RefreshWhileVisible(self, self._show_status, self.checker.changed, explorer.changed)

    def sizeHint(self) -> QSize:
        return QSize(600, 150)

    def _lay_out(self) -> None:
        """Lays out the panel. The selected finding's actions replace the count and the status."""
        self._about = side_by_side(self.count, self.status)
        self._side = side_by_side(*self._buttons, QWidget())
        self.count.setContentsMargins(0, 0, SPACE, 0)
        self.status.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        head = QHBoxLayout()
        for button in self._buttons:
            button.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        for widget in (self._about, self._side):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            head.addWidget(widget, 1)
        head.addWidget(self.progress)
        head.addWidget(self.verdicts)
        head.addWidget(self.button)
        lay_out(self, head, self.rows)

    def _show_findings(self) -> None:
        self.rows.show_findings(self.checker.report.findings, self.checker.report.outdated)
        self._show_actions()

    def _actions(self) -> dict[str, Callable[[], object]]:
        if (row := self.rows.chosen) is None or row >= len(self.rows.findings):
            return {}
        return actions_for(self.explorer, self.rows.findings[row], self.rows.is_outdated(row))

    def _show_actions(self) -> None:
        titles = list(self._actions())
        for index, button in enumerate(self._buttons):
            if index < len(titles):
                button.setText(titles[index])
            elif button.hasFocus():
                self.rows.setFocus()
            button.setVisible(index < len(titles))
        self._side.setVisible(bool(titles))
        self._about.setVisible(not titles)
        self._show_verdicts_button()

    def _show_verdicts_button(self) -> None:
        """It gives its room to a finding's actions."""
        explorer = self.explorer
        self.verdicts.setVisible(
            explorer.explored is not None and not explorer.busy and self._side.isHidden()
        )

    def _show_status(self) -> None:
        explorer = self.explorer
        report = self.checker.report
        more = f" (the first {MAX_ROWS} are listed)" if len(report.findings) > MAX_ROWS else ""
        incomplete = report.incomplete or explorer.busy or bool(explorer.failed and explorer.message)
        self.count.setText(
            severity_summary(report.findings, incomplete).capitalize() + more if report.chart else ""
        )
        so_far = f"Exploring… {counted(explorer.situations, 'situation')} so far"
        self.status.setText(so_far if explorer.busy else explorer.message or report.search)
        self.progress.setVisible(explorer.busy)
        self._show_verdicts_button()
        self.button.setText("Cancel" if explorer.busy else "Explore Every Path")
        self.button.setIcon(icon("mdi6.stop" if explorer.busy else "mdi6.source-branch-check"))
        self.button.setToolTip("" if explorer.busy else tooltip(_PURPOSE))

    def _explore_or_cancel(self) -> None:
        if self.explorer.busy:
            self.explorer.cancel()
        else:
            self.explorer.window.commands["Explore Every Path"].trigger()

    def step(self, by: int) -> None:
        """Selects the next or previous finding, wrapping at the ends."""
        if count := self.rows.count():
            here = self.rows.chosen
            if here is None:
                here = -1 if by > 0 else 0
            self.rows.setCurrentRow((here + by) % count)
            self._jump()

    def _jump(self) -> None:
        if (row := self.rows.chosen) is not None:
            workspace, finding = self.checker.workspace, self.rows.findings[row]
            workspace.document.reveal(own_id(workspace.chart, finding.element))
            if finding.element in workspace.chart.states and (
                finding.line or finding.line_number is not None
            ):
                place = ScriptPlace(finding.element, "scene", finding.line, finding.line_number)
                workspace.writing.open_requested.emit(place)

    def _play(self) -> None:
        if (row := self.rows.chosen) is not None and (playthrough := self.rows.findings[row].playthrough):
            self.explorer.show_playthrough(playthrough)

    def _open_menu(self, at: QPoint) -> None:
        if not (item := self.rows.itemAt(at)):
            return
        self.rows.setCurrentItem(item)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        copy = partial(QGuiApplication.clipboard().setText, item.text())
        for title, run in {**self._actions(), "Copy": copy}.items():
            menu.addAction(title).triggered.connect(lambda _=False, run=run: run())
        menu.popup(self.rows.viewport().mapToGlobal(at))
