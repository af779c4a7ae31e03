"""The Scenarios panel: the results, the coverage and the actions on each scenario."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QPushButton, QSplitter, QTreeWidgetItem, QWidget

from editor.core.icons import icon
from editor.simulator.coverage_view import CoverageView
from editor.simulator.layouts import GAP, column, command_button, row, with_accessible_name
from editor.simulator.scenarios import ScenarioController
from editor.simulator.simulator import Simulator
from editor.widgets.controls import popup_menu, tool_button
from editor.widgets.messages import ask, plain_label, tooltip
from editor.widgets.refresh import RefreshWhileVisible
from editor.widgets.rows import KEY, Rows
from model.chart.titles import one_line
from model.scenarios.suite import ScenarioCase
from model.wording import counted

_LONGEST_FAILURE = 300


class ScenariosPanel(QSplitter):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__(childrenCollapsible=False)
        self._scenarios = scenarios = simulator.window.part(ScenarioController)
        self._cases: list[ScenarioCase] = []
        self.summary = plain_label(role="heading")
        self.summary.setMinimumWidth(1)
        self.rows = Rows("Scenarios", with_details=True)
        self.rows.setEditTriggers(Rows.EditTrigger.DoubleClicked | Rows.EditTrigger.EditKeyPressed)
        self.rows.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.rows.customContextMenuRequested.connect(self._show_menu)
        self.rows.itemClicked.connect(self._on_case(scenarios.open))
        self.rows.itemActivated.connect(self._on_case(scenarios.open))
        self.rows.itemChanged.connect(self._renamed)
        self.rows.currentItemChanged.connect(self._show_chosen)
        self.accept = with_accessible_name(QPushButton("Accept"), "Accept", "Expect what the chart does now")
        self.accept.clicked.connect(self._on_case(self._accept))
        self.edit = tool_button("mdi6.file-document-edit-outline", "Edit as text", self._on_case(_edit))
        self.delete = tool_button("mdi6.trash-can-outline", "Delete", self._on_case(self._delete))
        self.failure = plain_label(role="error", wrap=True)
        self.failure.setMinimumWidth(1)
        self.failure.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        heading = row(GAP // 2)
        heading.addWidget(self.summary, 1)
        for each in (
            self.accept,
            self.edit,
            self.delete,
            command_button(simulator.window.commands["Save as Scenario"]),
        ):
            heading.addWidget(each)
        layout = column(left := QWidget(), GAP + 2)
        layout.addLayout(heading)
        layout.addWidget(self.rows, 1)
        layout.addWidget(self.failure)
        self.coverage = CoverageView(simulator, scenarios)
        self.addWidget(left)
        self.addWidget(self.coverage)
        self.setSizes([560, 440])
        RefreshWhileVisible(self, self._refresh, scenarios.changed)

    @property
    def _case(self) -> ScenarioCase | None:
        place = self.rows.currentIndex().row()
        return self._cases[place] if 0 <= place < len(self._cases) else None

    def _on_case(self, action: Callable[[ScenarioCase], object]) -> Callable[[], object]:
        return lambda *_: self._case and action(self._case)

    def _refresh(self) -> None:
        report = self._scenarios.report
        cases = report.cases if report else []
        if cases is not self._cases:
            self._fill(cases)
        failed = sum(each.failure is not None for each in cases)
        text = (
            f"{failed} of {len(cases)} fail"
            if failed
            else f"{len(cases)} of {len(cases)} pass"
            if cases
            else "No scenarios yet"
        )
        self.summary.setText("The chart cannot run" if self._scenarios.broken else text)
        self.rows.say_when_empty(
            "Saved scenarios are listed once the chart can run."
            if self._scenarios.broken
            else "Save a run from the Simulator, and it is checked after every edit."
        )
        self.rows.setEnabled(not self._scenarios.broken)
        self._show_chosen()
        self.coverage.refresh()

    def _fill(self, cases: list[ScenarioCase]) -> None:
        known = {each.file for each in self._cases}
        chosen = self._case
        added = [each for each in cases if each.file not in known] if known else []
        chosen = next(iter(added), chosen or next((each for each in cases if each.failure), None))
        self._cases = []
        self.rows.clear()
        for case in cases:
            steps = len(case.result.playthrough.inputs) if case.result else 0
            detail = case.failure.reason if case.failure else counted(steps, "step")
            item = self.rows.add_row(None, case.title, detail, str(case.file))
            item.setIcon(
                0,
                icon("mdi6.close-circle", "error")
                if case.failure
                else icon("mdi6.check-circle-outline", "active"),
            )
            item.setToolTip(0, tooltip(f"{case.file.name}\n{case.failure or 'passes'}"))
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            if chosen and chosen.file == case.file:
                self.rows.setCurrentItem(item)
        self._cases = cases

    def _show_chosen(self) -> None:
        case = self._case
        self.accept.setVisible(bool(case and case.result and case.failure and not self._scenarios.broken))
        # A row has room for only the beginning of it.
        self.failure.setText(one_line(case.failure.reason, _LONGEST_FAILURE) if case and case.failure else "")
        self.failure.setVisible(bool(self.failure.text()) and not self._scenarios.broken)
        self.edit.setEnabled(case is not None)
        self.delete.setEnabled(case is not None)

    def _renamed(self, item: QTreeWidgetItem) -> None:
        for case in [each for each in self._cases if str(each.file) == item.data(0, KEY)]:
            self._scenarios.rename(case, item.text(0))

    def _accept(self, case: ScenarioCase) -> None:
        result = case.result
        if result and not result.is_playable:
            count = len(result.playthrough.inputs)
            body = f"Only its first {count:,} steps can still be played. The rest would be dropped."
            if not ask(self, f"Cut {case.title} short?", body, "Accept and Cut"):
                return
        self._scenarios.accept(case)

    def _delete(self, case: ScenarioCase) -> None:
        if ask(self, f"Delete {case.title}?", f"{case.file.name} will be removed for good.", "Delete"):
            self._scenarios.delete(case)

    def _show_menu(self, point: QPoint) -> None:
        if item := self.rows.itemAt(point):
            menu = popup_menu(self)
            menu.addAction("Open in Simulator", self._on_case(self._scenarios.open))
            menu.addAction("Accept New Behaviour", self._on_case(self._accept)).setEnabled(
                self.accept.isVisible()
            )
            menu.addAction("Rename", lambda: self.rows.edit(self.rows.currentIndex()))
            menu.addAction("Edit as Text", self._on_case(_edit))
            menu.addAction("Delete…", self._on_case(self._delete))
            self.rows.setCurrentItem(item)
            menu.popup(self.rows.viewport().mapToGlobal(point))


def _edit(case: ScenarioCase) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(case.file))
