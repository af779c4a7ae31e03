"""Settings as rows. The columns are the range, the default and then each variant."""

from typing import Any

from PySide6.QtCore import Qt

from editor.shell.window import MainWindow
from editor.widgets.grid import Cell, GridModel, Index, Role
from editor.widgets.messages import tooltip
from editor.widgets.slider_scale import SliderScale, scale_of
from model.chart import Chart, Enum, Value, Variable, Variant
from model.chart.titles import one_line
from model.compiler.declarations import given_default
from model.compiler.enums import enum_row
from model.compiler.tuning import settings_of, within_range
from model.edits.declarations import set_limit
from model.edits.tuning import set_value
from model.errors import InputError
from model.project.sharing import with_shared
from model.script.typed_values import format_value, parse_value

_ENDS = ("minimum", "maximum")
DEFAULT_COLUMN = len(_ENDS)


class TuningModel(GridModel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, ("Lowest", "Highest", "Default"))
        self._window = window
        self._linked = Chart()
        self._visible = Chart()
        self._variants: list[Variant] = []
        self.held_scale: tuple[int, SliderScale] | None = None
        """The row whose slider is being dragged, and its scale, which stays still meanwhile."""

    def show_chart(self, resolved: Chart | None = None) -> None:
        """`resolved` gives the settings of linked charts, until another is given."""
        document = self._window.workspace.document
        self._linked = self._linked if resolved is None else resolved
        own = document.chart
        self._visible = with_shared(own, document.context.shared)
        linked = [x for key, x in settings_of(self._linked.variables).items() if key not in own.variables]
        rows = [*settings_of(own.variables).values(), *(each for each in linked if "/" in each.id)]
        variants = list(own.variants.values())
        is_same_grid = [x.id for x in (*rows, *variants)] == [x.id for x in (*self.rows, *self._variants)]
        headings = (*self.headings[: DEFAULT_COLUMN + 1], *(one_line(each.name, 40) for each in variants))
        self._variants = variants
        if is_same_grid:
            self.headings = headings
            self.renew(rows, lambda each: each.id)
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(headings) - 1)
            if rows:
                self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(rows) - 1)
        else:
            self.fill(rows, headings)

    def setting_at(self, row: int) -> Variable:
        setting: Variable = self.rows[row]
        return setting

    def variant_at(self, column: int) -> Variant | None:
        return self._variants[column - DEFAULT_COLUMN - 1] if column > DEFAULT_COLUMN else None

    def column_of(self, variant: str) -> int:
        return DEFAULT_COLUMN + 1 + [each.id for each in self._variants].index(variant)

    def value_at(self, row: int, column: int) -> Value:
        setting, variant = self.setting_at(row), self.variant_at(column)
        default = given_default(setting, self._enums())
        return variant.values.get(setting.id, default) if variant else default

    def is_inherited(self, row: int, column: int) -> bool:
        variant = self.variant_at(column)
        if variant:
            return self.setting_at(row).id not in variant.values
        return not self._is_own(row)

    def scale_at(self, index: Index) -> SliderScale | None:
        """For a cell that has a slider. A row's sliders share one scale, so they can be compared."""
        if index.column() < DEFAULT_COLUMN or not self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return None
        if self.held_scale and self.held_scale[0] == index.row():
            return self.held_scale[1]
        values = (self.value_at(index.row(), each) for each in range(DEFAULT_COLUMN, len(self.headings)))
        return scale_of(self.setting_at(index.row()), [x for x in values if not isinstance(x, str)])

    def options_at(self, row: int) -> list[str]:
        """For a setting that is one of a few values: those."""
        kind = self.setting_at(row).type
        enum = enum_row(self._enums(), kind)
        return ["false", "true"] if kind == "bool" else enum.names if enum and not enum.is_set else []

    def _enums(self) -> list[Enum]:
        return [*self._visible.enums.values(), *self._linked.enums.values()]

    def _is_own(self, row: int) -> bool:
        return self.setting_at(row).id in self._visible.variables

    def cell(self, row: int, column: int) -> Cell:
        setting = self.setting_at(row)
        if column < DEFAULT_COLUMN:
            return Cell(format_value(getattr(setting, _ENDS[column])), "muted")
        value = self.value_at(row, column)
        if within_range(setting, value, self._enums()) != value:
            return Cell(format_value(value), "error", "This does not fit the setting's range or type.")
        if self.is_inherited(row, column):
            source = "the default" if self.variant_at(column) else "the linked chart"
            return Cell(format_value(value), "faint", f"Inherited from {source}.")
        return Cell(format_value(value), tip="Delete inherits the default." * (column > DEFAULT_COLUMN))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal or section >= len(self.rows):
            return super().headerData(section, orientation, role)
        setting = self.setting_at(section)
        if role == Role.ToolTipRole:
            return tooltip(setting.note if self._is_own(section) else "A setting of a linked chart.") or None
        return one_line(setting.name, 40) if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if not index.isValid():
            return flags
        is_number = self.setting_at(index.row()).type in ("int", "float")
        is_own = self._is_own(index.row()) and (is_number or index.column() == DEFAULT_COLUMN)
        return flags | Qt.ItemFlag.ItemIsEditable if is_own or index.column() > DEFAULT_COLUMN else flags

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        """Takes what was typed. A cell that was opened and left as it was goes on inheriting."""
        setting, column = self.setting_at(index.row()), index.column()
        if value == index.data(Role.EditRole):
            return False
        try:
            if column < DEFAULT_COLUMN:
                self._window.attempt("Change Range", lambda x: set_limit(x, setting, _ENDS[column], value))
            else:
                is_literal = setting.type not in ("int", "float", "bool")
                self.change(index, value if is_literal else parse_value(setting.type, value))
        except InputError as error:
            self._window.tell(str(error))
        return True

    def clear(self, index: Index) -> None:
        if index.column() < DEFAULT_COLUMN and self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            self.setData(index, "")
        elif index.column() > DEFAULT_COLUMN:
            self.change(index, None)

    def change(self, index: Index, value: Value | None, run: str = "") -> None:
        """Raises `InputError`. Changes with the same `run` are one undo step."""
        setting, variant = self.setting_at(index.row()), self.variant_at(index.column())
        document = self._window.workspace.document
        chart = set_value(document.chart, setting, variant.id if variant else "", value, self._enums())
        document.edit("Tune Setting", chart, run=run)
