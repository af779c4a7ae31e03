"""The Script panel: every line and choice of the chart, and how much each speaker says."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHBoxLayout,
    QLineEdit,
    QSplitter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from editor.core.background import Background
from editor.core.theme import SPACE
from editor.problems.explorer import Explorer
from editor.shell.window import MainWindow
from editor.widgets.grid import Cell, GridModel, GridView
from editor.widgets.messages import plain_label
from editor.widgets.refresh import RefreshWhileVisible
from editor.writing.feature import EXPORT_SHEET, IMPORT_SHEET
from editor.writing.line_table import TEXT, LineEditing, LineModel
from model.dialogue.counts import Tally, Voice, voice_name
from model.dialogue.line_index import LineIndex
from model.wording import counted

_READ_AT_ONCE = 600
"""More elements than this are read in the background."""


class ScriptView(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._workspace = workspace = window.workspace
        self._line_index, self._background = LineIndex(), Background(self)
        self._voice: Voice | None = None
        self.search = QLineEdit(placeholderText="Search lines", clearButtonEnabled=True)
        self.status = plain_label(role="muted")
        self._lines, self._tallies = (
            LineModel(self, workspace),
            GridModel(self, ("Speaker", "Lines", "Words")),
        )
        self.table, self.speakers = (
            GridView(self._lines, (16, 41, 31, 12)),
            GridView(self._tallies, (48, 24, 28)),
        )
        self._editing = LineEditing(self._lines)
        self.table.setItemDelegate(self._editing)
        self.speakers.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.search.setAccessibleName("Search lines")
        self.table.setAccessibleName("Lines and choices")
        self.speakers.setAccessibleName("Word counts by speaker")
        self._arrange(window)

        self.search.textChanged.connect(self._filter)
        self.speakers.selectionModel().currentRowChanged.connect(self._choose_voice)
        self.table.selectionModel().selectionChanged.connect(self._reveal)
        self.table.activated.connect(self._edit)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.table.addAction("How Do I Get Here?").triggered.connect(lambda: self._find_way(window))
        self._lines.refused.connect(window.tell)
        workspace.finish_typing.connect(self._editing.finish)
        workspace.switched.connect(self._forget)
        RefreshWhileVisible(self, self._refresh, workspace.chart_changed)
        RefreshWhileVisible(self, self._follow, workspace.selection_changed)

    def _arrange(self, window: MainWindow) -> None:
        bar = QHBoxLayout()
        bar.addWidget(self.search)
        bar.addWidget(self.status, 1)
        self.search.setMaximumWidth(240)
        self.status.setMinimumWidth(1)
        for title in (EXPORT_SHEET, IMPORT_SHEET):
            bar.addWidget(button := QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon))
            button.setDefaultAction(window.commands[title])
        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(self.table)
        halves.addWidget(self.speakers)
        halves.setStretchFactor(0, 1)
        halves.setSizes([600, 210])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(SPACE, SPACE // 2, SPACE, SPACE // 2)
        layout.setSpacing(SPACE // 2)
        layout.addLayout(bar)
        layout.addWidget(halves, 1)

    def _forget(self) -> None:
        """Another chart is current. Lines of the last one must not be edited into it."""
        self._background.cancel()
        self._show(LineIndex())

    def _refresh(self) -> None:
        chart, line_index = self._workspace.chart, self._line_index
        if line_index.is_current(chart):
            self._background.cancel()
            self._filter()
        elif len(stale := line_index.stale(chart)) > _READ_AT_ONCE:
            self.status.setText("Reading the lines…")
            self._background.start(lambda _: line_index.updated(chart, stale), self._show)
        else:
            self._background.cancel()
            self._show(line_index.updated(chart, stale))

    def _show(self, line_index: LineIndex) -> None:
        self._line_index, tallies = line_index, line_index.tallies
        self._voice = self._voice if self._voice in tallies else None
        total = Tally(len(line_index.lines), sum(each.words for each in tallies.values()))
        named = [("Everyone", total), *((voice_name(voice), each) for voice, each in tallies.items())]
        rows = [(Cell(name), Cell(f"{each.lines:,}"), Cell(f"{each.words:,}")) for name, each in named]
        if rows != self._tallies.rows:
            self._tallies.fill(rows)
            self.speakers.selectRow([None, *tallies].index(self._voice))
        self._filter()

    def _choose_voice(self, index: QModelIndex) -> None:
        voice = [None, *self._line_index.tallies][max(index.row(), 0)]
        if index.isValid() and voice != self._voice:
            self._voice = voice
            self._filter()

    def _filter(self) -> None:
        lines, scrolled = (
            self._line_index.matching(self._voice, self.search.text()),
            self.table.verticalScrollBar().value(),
        )
        self._lines.show_lines(lines)
        self.table.verticalScrollBar().setValue(scrolled)
        total = len(self._line_index.lines)
        if not total:
            self.status.setText('No lines yet. Type "Guard: Halt!" in a state or on an arrow.')
        else:
            self.status.setText(
                ("" if len(lines) == total else f"{len(lines):,} of ") + counted(total, "line")
            )

    def _edit(self, index: QModelIndex) -> None:
        if index.flags() & Qt.ItemFlag.ItemIsEditable and self.table.state() != GridView.State.EditingState:
            self.table.edit(index)

    def _find_way(self, window: MainWindow) -> None:
        if (index := self.table.currentIndex()).isValid():
            window.part(Explorer).find_line(self._lines.rows[index.row()])

    def _reveal(self) -> None:
        for index in self.table.selectionModel().selectedIndexes():
            element = self._lines.rows[index.row()].element
            if self._workspace.document.selection != (element,):
                self._workspace.document.reveal(element)

    def _follow(self) -> None:
        """Shows the first line of what was selected on the canvas."""
        selection, rows, current = (
            self._workspace.document.selection,
            self._lines.rows,
            self.table.currentIndex(),
        )
        if len(selection) == 1 and not (current.isValid() and rows[current.row()].element in selection):
            row = next((row for row, line in enumerate(rows) if line.element in selection), None)
            if row is not None:
                self.table.setCurrentIndex(self._lines.index(row, TEXT))
