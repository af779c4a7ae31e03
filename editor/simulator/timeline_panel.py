"""The Timeline panel: the run over time, a table of its steps, and the current step's microsteps."""

import re
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QMenu,
    QScrollArea,
    QSlider,
    QSplitter,
    QTableView,
    QTreeWidgetItem,
    QWidget,
)

from editor.assist.ranking import best_matches
from editor.core.icons import icon
from editor.simulator.layouts import GAP, column, command_button, menu_button, row, with_accessible_name
from editor.simulator.simulator import Simulator
from editor.simulator.step_table import StepTable, StepView
from editor.simulator.track_view import BAR_HEIGHT, TrackView
from editor.widgets.controls import Dropdown, tool_button
from editor.widgets.kinds import kind_icon
from editor.widgets.messages import plain_label, tooltip
from editor.widgets.picker import Picker, PickerItem
from editor.widgets.refresh import RefreshWhileVisible
from editor.widgets.rows import DETAIL, KEY, Rows
from model.chart import Named
from model.chart.titles import one_line
from model.simulation.session import DebugSession
from model.simulation.step_details import details_of
from model.simulation.step_index import StepFilter, StepKind
from model.simulation.steps import Step
from model.simulation.timeline import Timeline
from model.wording import counted

_MICROSTEP = DETAIL + 1
_FILTERS = {
    "All steps": StepFilter(),
    "Every frame": StepFilter(folds=False),
    "Changes of state": StepFilter(StepKind.STATE_CHANGE),
    "Lines and commands": StepFilter(StepKind.CUE),
    "Faults": StepFilter(StepKind.PROBLEM),
}


class TimelinePanel(QWidget):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        self._refreshing = False
        self._step: Step | None = None
        self.slider = with_accessible_name(QSlider(Qt.Orientation.Horizontal), "Step")
        self.slider.valueChanged.connect(self._go_to)
        self.position_label = plain_label(role="muted")
        self.position_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        tip = "Rewind and do something else to branch. The runs that you leave are kept here."
        self.branches = menu_button("Branches", "mdi6.source-branch", tip)
        self.branches.setText("Branches")
        self.branches.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.branches.menu().aboutToShow.connect(partial(self._list_branches, self.branches.menu()))
        self.kinds = Dropdown("Which steps to list", {each: each for each in _FILTERS})
        self.kinds.setFixedWidth(130)
        self.kinds.currentIndexChanged.connect(self._refresh)
        tip = "List only the steps that involve a state, event, variable, command or line with these letters"
        self.words = with_accessible_name(
            QLineEdit(placeholderText="Filter", clearButtonEnabled=True), "Filter", tip
        )
        self.words.setFixedWidth(110)
        self.words.textChanged.connect(self._refresh)
        self.plot = tool_button("mdi6.chart-line", "Plot a value over time", self._choose_plot)
        self.tracks = TrackView()
        self.tracks.picked.connect(simulator.scrub)
        self.steps = StepTable(self)
        self.table = self._table()
        self.details = Rows("Microsteps")
        self.details.say_when_empty("Nothing happened in this step.")
        self.details.itemClicked.connect(self._show_microstep)
        tools = row()
        tools.setContentsMargins(GAP, 0, GAP, 0)
        for title in (
            "Previous Change of State",
            "Step Back",
            "Previous Microstep",
            "Next Microstep",
            "Step Forward",
            "Next Change of State",
            "Forward to Breakpoint",
        ):
            tools.addWidget(command_button(simulator.window.commands[title]))
        tools.addWidget(self.slider, 1)
        for widget in (self.position_label, self.plot, self.kinds, self.words, self.branches):
            tools.addWidget(widget)
        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(self.table)
        halves.addWidget(self.details)
        halves.setSizes([620, 380])
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setMinimumHeight(BAR_HEIGHT)
        self._scroller.setWidget(self.tracks)
        self._tiers = QSplitter(Qt.Orientation.Vertical)
        self._tiers.addWidget(self._scroller)
        self._tiers.addWidget(halves)
        self._tiers.setStretchFactor(1, 1)
        layout = column(self)
        layout.setSpacing(0)
        layout.addLayout(tools)
        layout.addWidget(self._tiers, 1)
        RefreshWhileVisible(self, self._refresh, simulator.changed)

    def _table(self) -> QTableView:
        table = with_accessible_name(StepView(self.steps), "Steps")
        table.setTabKeyNavigation(False)
        table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        table.verticalHeader().hide()
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + GAP)
        # A header would look at every row to see whether a whole column is selected.
        table.horizontalHeader().hide()
        table.horizontalHeader().setStretchLastSection(True)
        for column_number, width in enumerate((40, 110, 110)):
            table.setColumnWidth(column_number, width)
        table.selectionModel().currentRowChanged.connect(lambda index: self._go_to_row(index.row()))
        return table

    def _refresh(self) -> None:
        session = self._simulator.session
        self._refreshing = True
        timeline = session.timeline if session else None
        self.steps.show_timeline(
            timeline, _FILTERS[self.kinds.currentData()]._replace(words=self.words.text())
        )
        current = self.steps.rows.row_of(timeline.position) if timeline else None
        self._fit_columns(timeline, current)
        self._show_tracks(session)
        self.slider.setRange(0, timeline.last if timeline else 0)
        self.slider.setValue(timeline.position if timeline else 0)
        self._show_position(timeline)
        self.branches.setEnabled(bool(session and session.branches))
        self.table.setCurrentIndex(index := self.steps.index(-1 if current is None else current, 0))
        self.table.scrollTo(index)
        if not self._simulator.scrubbing:
            self._show_details(session)
        self._refreshing = False

    def _show_position(self, timeline: Timeline | None) -> None:
        """Shows the position at a fixed width, so that the slider does not move under the pointer."""
        self.position_label.setText(f"{timeline.position:,} of {timeline.last:,}" if timeline else "")
        widest = re.sub(r"\d", "0", f"{timeline.last:,}" if timeline else "")
        self.position_label.setFixedWidth(self.fontMetrics().horizontalAdvance(f"{widest} of {widest}") + GAP)

    def _show_tracks(self, session: DebugSession | None) -> None:
        """When their number changes, the bars and plots take the room that they need, up to two thirds."""
        before = self.tracks.minimumHeight()
        self.tracks.show_timeline(session.timeline if session else None, session.plotted if session else ())
        if self.tracks.minimumHeight() != before:
            height = min(self.tracks.minimumHeight(), max(self._tiers.height() * 2 // 3, 3 * BAR_HEIGHT))
            self._tiers.setSizes([height, max(self._tiers.height() - self._tiers.handleWidth() - height, 1)])

    def _choose_plot(self) -> None:
        if session := self._simulator.session:
            Picker(self.plot, "Plot, or stop plotting", partial(self._plot_items, session)).open()

    def _plot_items(self, session: DebugSession, query: str) -> list[PickerItem]:
        program, numbers = session.timeline.playable.program, session.timeline.tracks.numbers
        declared: list[Named] = [*program.variables.values(), *program.queries.values()]
        changing_first = sorted(
            (x for x in declared if x.id in numbers), key=lambda x: len(numbers[x.id].steps) < 2
        )
        return [
            PickerItem(
                each.name,
                "",
                icon("mdi6.checkbox-marked" if each.id in session.plotted else "mdi6.checkbox-blank-outline"),
                partial(self._simulator.update_session, partial(DebugSession.toggle_plot, key=each.id)),
            )
            for each in best_matches(query, changing_first, lambda each: each.name)
        ]

    def _fit_columns(self, timeline: Timeline | None, current: int | None) -> None:
        """Widens the first columns to fit the steps visited so far. The last column takes the rest."""
        cells = [] if current is None else [self.steps.cell(current, number)[0] for number in range(3)]
        if timeline and cells and len(self.steps.rows) <= timeline.last:
            cells[0] = f"{timeline.last}–{timeline.last}"
        for column_number, text in enumerate(cells):
            wanted = min(self.fontMetrics().horizontalAdvance(text) + 5 * GAP, 170)
            kept = self.table.columnWidth(column_number) if timeline and timeline.last else 0
            self.table.setColumnWidth(column_number, max(wanted, kept))

    def _show_details(self, session: DebugSession | None) -> None:
        step = session.timeline.current if session else None
        if step is not self._step:
            self._step = step
            details = details_of(session.timeline.playable, step) if session and step else []
            for item, each in zip(self.details.reuse(len(details)), details, strict=True):
                item.setText(0, one_line(each.text))
                item.setData(0, KEY, each.element)
                item.setIcon(0, kind_icon(each.kind))
                item.setToolTip(0, tooltip(each.text))
                item.setData(0, _MICROSTEP, each.microstep)
            self.details.scrollToTop()
            self.details.executeDelayedItemsLayout()
        items = filter(None, map(self.details.topLevelItem, range(self.details.topLevelItemCount())))
        wanted = session.microstep if session else None
        ours = [each for each in items if wanted is not None and each.data(0, _MICROSTEP) == wanted]
        if self.details.currentItem() not in ours:
            self.details.setCurrentIndex(self.details.indexFromItem(ours[0]) if ours else QModelIndex())

    def _go_to_row(self, row: int) -> None:
        if 0 <= row < len(self.steps.rows):
            self._go_to(self.steps.rows.lasts[row])

    def _go_to(self, step: int) -> None:
        if self._refreshing or step < 0:
            return
        if self.slider.isSliderDown():
            self._simulator.scrub(step)
        else:
            self._simulator.rewind(lambda session: session.go_to(step))

    def _show_microstep(self, item: QTreeWidgetItem) -> None:
        element = item.data(0, KEY)
        microstep = item.data(0, _MICROSTEP)
        self._simulator.rewind(lambda session: session.go_to(session.timeline.position, microstep))
        if element:
            self._simulator.reveal(element)

    def _list_branches(self, menu: QMenu) -> None:
        menu.clear()
        if not (session := self._simulator.session):
            return
        for branch in session.branches:
            pairs = enumerate(zip(branch.inputs, session.timeline.inputs, strict=False))
            shared = next(
                (n for n, (a, b) in pairs if a != b), min(len(branch.inputs), session.timeline.last)
            )
            parted = f"parts after step {shared:,}" if shared else "from the start"
            count = len(branch.inputs)
            menu.addAction(f"{counted(count, 'step')}, {parted}", partial(self._simulator.open, branch))
