"""The preview of a returned writer's sheet, in which each change is taken or left."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QPushButton, QWidget

from editor.widgets.grid import Cell, GridModel, Index, Role
from editor.widgets.preview import Preview
from model.dialogue.counts import voice_name
from model.dialogue.review import Review, SheetChange, review_charts
from model.dialogue.sheet import SheetChart, read_sheet
from model.wording import counted

_CONFLICT = "Conflict: also changed in the chart since the sheet was written."


class _Changes(GridModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, ("Take", "Line", "In the chart", "In the sheet", "Remark"))
        self.taken: set[int] = set()
        self.current_key = ""
        """A change to any other chart names its chart."""

    def cell(self, row: int, column: int) -> Cell:
        change: SheetChange = self.rows[row]
        label = "" if change.column == "text" else f"{change.column.capitalize()}: "
        place = f"{change.chart_key}: " * (change.chart_key != self.current_key) + change.line.context
        return (
            Cell(f"Row {change.row}"),
            Cell(f"{voice_name((change.line.kind, change.line.said_by))}\n{place}", "muted"),
            Cell(label + change.old),
            Cell(label + change.new),
            Cell(
                " ".join(filter(None, [_CONFLICT * change.conflict, change.doubt, change.warning])),
                "warning" if change.safe else "error",
            ),
        )[column]

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | (
            Qt.ItemFlag.NoItemFlags if index.column() else Qt.ItemFlag.ItemIsUserCheckable
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.CheckStateRole and index.column() == 0:
            return Qt.CheckState.Checked if index.row() in self.taken else Qt.CheckState.Unchecked
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.take(self.taken ^ {index.row()})
        return True

    def take(self, rows: set[int]) -> None:
        self.taken = rows
        self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, 0))


class SheetReview(Preview[Review]):
    model: _Changes

    def __init__(
        self, parent: QWidget, charts: Callable[[], list[SheetChart]], key: str, sheet: Path
    ) -> None:
        """`charts` is called in the background. `key` is the current chart's."""
        super().__init__(
            parent,
            f"Import {sheet.name}",
            _Changes,
            lambda encoding: review_charts(charts(), read_sheet(sheet, encoding)),
            encoded=sheet.suffix.lower() != ".xlsx",
        )
        self.model.current_key = key
        self.grid.shares = (10, 20, 26, 26, 18)
        self.go.setText("Take changes")
        self.model.dataChanged.connect(self._count)
        for title, everything in (("Take none", False), ("Take all", True)):
            self.footer.insertWidget(0, button := QPushButton(title, autoDefault=False))
            button.clicked.connect(
                lambda *_, on=everything: self.model.take(set(range(len(self.model.rows) * on)))
            )

    @property
    def taken(self) -> list[SheetChange]:
        return [self.model.rows[row] for row in sorted(self.model.taken)]

    def present(self, outcome: Review) -> None:
        changes = sorted(outcome.changes, key=lambda change: change.safe)
        self.model.fill(changes)
        self.model.take({row for row, change in enumerate(changes) if change.safe})
        advice = "" if all(change.safe for change in changes) else " Tick a row to use the sheet's version."
        if {change.chart_key for change in changes} - {self.model.current_key}:
            advice += " Charts that are not open will be saved."
        skipped = [f"Row {number} is skipped. {cause}" for number, cause in outcome.skipped]
        self.say(f"{outcome.summary}.{advice}", [*skipped, *outcome.notices])
        self._count()

    def _count(self) -> None:
        self.go.setText(f"Take {counted(len(self.model.taken), 'change')}")
        self.go.setEnabled(bool(self.model.taken))
