"""The rows of Find and Replace, each with a tick that says whether it is to change."""

from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt

from editor.proofing.replacement import ChartSource
from editor.widgets.grid import Cell, GridModel, Index, Role
from model.dialogue.replacing import TextChange

_REFUSED = "Left as it is: the new words would change the line's markup or meaning."


class ReplaceRow(NamedTuple):
    source: ChartSource
    chart_name: str
    place: str
    change: TextChange

    @property
    def key(self) -> tuple[object, ...]:
        """The same whether its chart is open or not."""
        return self.chart_name, self.change.address, self.change.before

    @property
    def can_change(self) -> bool:
        return self.change.before != self.change.after


class ReplaceModel(GridModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, ("Where", "Now", "Afterwards"))
        self._unticked: set[tuple[object, ...]] = set()

    def chosen(self) -> list[ReplaceRow]:
        return list(filter(self._is_chosen, self.rows))

    def _is_chosen(self, row: ReplaceRow) -> bool:
        return row.can_change and row.key not in self._unticked

    def cell(self, row: int, column: int) -> Cell:
        found: ReplaceRow = self.rows[row]
        after = Cell(found.change.after.strip(), "" if self._is_chosen(found) else "muted")
        return (
            Cell(f"{found.chart_name}: {found.place}", "muted", f"{found.chart_name}: {found.place}"),
            Cell(found.change.before.strip()),
            after if found.can_change else Cell(_REFUSED, "warning"),
        )[column]

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsUserCheckable if self._has_tick(index) else flags

    def _has_tick(self, index: Index) -> bool:
        return index.column() == 0 and self.rows[index.row()].can_change

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.CheckStateRole and self._has_tick(index):
            return (
                Qt.CheckState.Checked if self._is_chosen(self.rows[index.row()]) else Qt.CheckState.Unchecked
            )
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.CheckStateRole:
            return False
        key = self.rows[index.row()].key
        if Qt.CheckState(value) == Qt.CheckState.Checked:
            self._unticked.discard(key)
        else:
            self._unticked.add(key)
        self.dataChanged.emit(index, self.index(index.row(), len(self.headings) - 1))
        return True
