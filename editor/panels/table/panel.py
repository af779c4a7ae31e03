"""The table, with its filter and buttons. Its selection is the document's."""

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QTableView, QVBoxLayout, QWidget

from editor.core.theme import SPACE
from editor.panels.inspector.links import pick_state
from editor.panels.table.delegate import CellDelegate
from editor.panels.table.table_model import TransitionTableModel
from editor.shell.deletion import delete_selection
from editor.shell.window import MainWindow
from editor.widgets.controls import side_by_side, tool_button
from editor.widgets.refresh import RefreshWhileVisible
from model.edits.transitions import connect

_WIDTHS = (170, 115, 115, 150)


class TransitionTable(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._workspace = window, window.workspace
        self._busy = False
        self.rows = TransitionTableModel(window)
        self.filter = QLineEdit(placeholderText="Show only the rows that hold…", clearButtonEnabled=True)
        self.filter.setAccessibleName("Filter")
        self.filter.textChanged.connect(self.rows.narrow)
        self._add = tool_button("mdi6.plus", "Add a row", self._ask_source)
        self._delete = tool_button("mdi6.delete-outline", "Delete the selected rows", self._delete_rows)
        self.view = view = QTableView(wordWrap=False)
        view.setAccessibleName("Transitions")
        view.setModel(self.rows)
        view.setItemDelegate(CellDelegate(self._workspace, self.rows, view))
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + SPACE + 2)
        header = view.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        view.setSortingEnabled(True)
        for column, width in enumerate(_WIDTHS):
            view.setColumnWidth(column, width)
        view.selectionModel().selectionChanged.connect(self._sync_to_document)
        view.clicked.connect(self._open_jump)
        view.installEventFilter(self)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(SPACE, SPACE // 2, SPACE, 0)
        layout.setSpacing(SPACE // 2)
        layout.addWidget(side_by_side(self.filter, self._add, self._delete))
        layout.addWidget(view)
        RefreshWhileVisible(
            self, self._sync_from_document, self._workspace.chart_changed, self._workspace.selection_changed
        )

    def _selected(self) -> list[str]:
        ranges = self.view.selectionModel().selection()
        return [
            key
            for n in range(ranges.count())
            for key in self.rows.keys[ranges.at(n).top() : ranges.at(n).bottom() + 1]
            if key not in self.rows.jumps
        ]

    def _sync_from_document(self) -> None:
        chart = self._workspace.chart
        self._busy = True
        self.rows.refresh()
        self.view.viewport().update()
        wanted = {key for key in self._workspace.document.selection if key in chart.transitions}
        if wanted != set(self._selected()):
            selection, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
            firsts = [self.rows.index(row, 0) for row, key in enumerate(self.rows.keys) if key in wanted]
            for index in firsts:
                selection.select(index, index)
            self.view.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)
            for index in firsts[:1]:
                self.view.selectionModel().setCurrentIndex(index, flags.NoUpdate)
        self._busy = False
        self._add.setEnabled(bool(chart.states))
        self._delete.setEnabled(bool(wanted))

    def _sync_to_document(self) -> None:
        if not self._busy:
            keys, document = self._selected(), self._workspace.document
            if len(keys) == 1:
                document.reveal(keys[0])
            else:
                document.select(keys)

    def _open_jump(self, index: QModelIndex) -> bool:
        """False for the row of an arrow that is drawn by hand."""
        if is_jump := (key := self.rows.keys[index.row()]) in self.rows.jumps:
            self._workspace.writing.open_line(key)
        return is_jump

    def _ask_source(self) -> None:
        self._workspace.finish_typing.emit()
        pick_state(self._add, self._workspace.chart, self._add_row, lambda state: state.kind != "final")

    def _add_row(self, source: str) -> None:
        self.filter.clear()
        chart, key = connect(self._workspace.chart, source, ())
        self._workspace.document.edit("Add Arrow", chart, select=[key])
        if key in self.rows.keys:
            self.view.setFocus()
            self.view.edit(self.rows.index(self.rows.keys.index(key), 0))

    def _delete_rows(self) -> None:
        self._workspace.document.select(self._selected())
        delete_selection(self._window)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Plain keys are the table's while it has the focus, whatever they mean on the canvas."""
        if not isinstance(event, QKeyEvent) or not self.view.hasFocus():
            return False
        deleting, entering = (
            event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace),
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter),
        )
        if event.type() == QEvent.Type.ShortcutOverride and (deleting or entering):
            event.accept()
        elif event.type() == QEvent.Type.KeyPress and (deleting or entering):
            if self.view.currentIndex().isValid():
                if deleting:
                    self._delete_rows()
                elif not self._open_jump(self.view.currentIndex()):
                    self.view.edit(self.view.currentIndex())
        else:
            return False
        return True
