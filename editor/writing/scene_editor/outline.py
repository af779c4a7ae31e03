"""The outline beside the text: sections and their choices, each with its word count."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from editor.assist.script_report import OutlineEntry
from editor.widgets.kinds import kind_icon
from editor.widgets.messages import tooltip
from model.chart.titles import one_line
from model.wording import counted


class SceneOutline(QTreeWidget):
    chosen = Signal(str)
    """A line's id, or "" for the top."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[OutlineEntry] = []
        self._rows: dict[str, QTreeWidgetItem] = {}
        self.setAccessibleName("Sections")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setUniformRowHeights(True)
        self.setIndentation(10)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().resizeSection(1, self.fontMetrics().horizontalAdvance("99999") + 8)
        self.itemClicked.connect(lambda item: self.chosen.emit(item.data(0, Qt.ItemDataRole.UserRole)))

    def show_entries(self, entries: list[OutlineEntry]) -> None:
        """Only the rows that differ are touched, unless some were added, removed or moved."""
        if [(x.line, x.is_section) for x in entries] != [(x.line, x.is_section) for x in self.entries]:
            self._rebuild(entries)
        else:
            for old, new in zip(self.entries, entries, strict=True):
                if old != new:
                    _fill(self._rows[new.line], new)
        self.entries = entries

    def highlight(self, line: str) -> None:
        if line in self._rows:
            self.setCurrentItem(self._rows[line])

    def lists(self, line: str) -> bool:
        return bool(line) and line in self._rows

    def _rebuild(self, entries: list[OutlineEntry]) -> None:
        self._rows = {}
        self.clear()
        sections: list[QTreeWidgetItem] = []
        icons = {True: kind_icon("section"), False: kind_icon("choice")}
        for entry in entries:
            row = self._rows[entry.line] = QTreeWidgetItem()
            row.setData(0, Qt.ItemDataRole.UserRole, entry.line)
            row.setIcon(0, icons[entry.is_section])
            row.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            _fill(row, entry)
            if entry.is_section:
                sections.append(row)
            else:
                sections[-1].addChild(row)
        self.addTopLevelItems(sections)
        self.expandAll()


def _fill(row: QTreeWidgetItem, entry: OutlineEntry) -> None:
    row.setText(0, one_line(entry.title, 80))
    row.setText(1, str(entry.words))
    row.setToolTip(0, tooltip(entry.title))
    row.setToolTip(1, counted(entry.words, "word"))
