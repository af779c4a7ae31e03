"""Everything that a chart declares, by kind."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QTreeWidgetItem, QWidget

from editor.files.open_project import OpenProject
from editor.panels.element_tree import ElementTree
from editor.panels.undeclared import UndeclaredNames
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.widgets.controls import tool_button
from editor.widgets.kinds import element_icon
from editor.widgets.messages import plain_label, tooltip
from editor.widgets.rows import DETAIL, KEY
from model.chart import (
    TABLES,
    Chart,
    Command,
    Element,
    Enum,
    Event,
    Named,
    Output,
    Query,
    Rule,
    Speaker,
    Variable,
)
from model.chart.titles import one_line, title_of
from model.edits.declarations import summary_of
from model.project.sharing import with_shared

GROUPS: dict[type[Named] | type[Rule], tuple[str, str]] = {
    Variable: ("Variables", "What the character remembers"),
    Enum: ("Enums", "Lists of options, such as moods. A variable can hold one option, or a set of them."),
    Event: ("Events", "What the game tells the character. Using a new one on an arrow declares it."),
    Speaker: ("Cast", "Who speaks. Using a new name in a line declares it."),
    Query: ("Queries", "What the character may ask the game"),
    Command: ("Commands", "What the character asks the game to do"),
    Output: ("Outputs", "Values for the game to read"),
    Rule: ("Rules", "What must always hold, or never. Playing every path checks them."),
}
_SHARED, _UNDECLARED = "project", "not declared"
_TIPS = {
    _SHARED: "The whole project shares it. Double-click to edit it.",
    _UNDECLARED: "The file uses it without declaring it. Double-click to rename or declare it.",
}


def command_for(kind: type[Element]) -> str:
    return f"New {kind.__name__}"


class Declarations(ElementTree):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Declarations")
        self.setIndentation(6)
        self.setItemsExpandable(False)
        self.itemDoubleClicked.connect(self._edit_shared_or_undeclared)
        self._undeclared = UndeclaredNames(window, self)
        self._undeclared.changed.connect(self._sync_from_document)
        self._groups = {kind: self._add_group(kind) for kind in GROUPS}
        self._shown: dict[type[Element], list[tuple[Element, str]]] = {}

    def _add_group(self, kind: type[Named] | type[Rule]) -> QTreeWidgetItem:
        title, explanation = GROUPS[kind]
        item = self.add_row(None, "")
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        item.setData(0, Qt.ItemDataRole.AccessibleTextRole, title)
        layout = QHBoxLayout(heading := QWidget())
        layout.setContentsMargins(8, 0, 4, 0)
        layout.addWidget(plain_label(title, "heading"))
        layout.addWidget(
            tool_button("mdi6.plus", command_for(kind), self.main.commands[command_for(kind)].trigger)
        )
        heading.setToolTip(tooltip(explanation))
        self.setItemWidget(item, 0, heading)
        item.setExpanded(True)
        return item

    def update_rows(self) -> None:
        own = self.workspace.chart
        chart = with_shared(own, self.workspace.document.context.shared)
        self._undeclared.rescan(chart)
        for kind in GROUPS:
            own_table = getattr(own, TABLES[kind])
            rows = [
                (each, summary_of(chart, each) if key in own_table else _SHARED)
                for key, each in getattr(chart, TABLES[kind]).items()
            ]
            rows += [
                (each, _UNDECLARED)
                for each in self._undeclared.found
                if type(each) is kind and each.id not in own_table
            ]
            if rows != self._shown.get(kind, []):
                self._fill(kind, chart, rows, own_table)

    def _fill(
        self,
        kind: type[Named] | type[Rule],
        chart: Chart,
        rows: list[tuple[Element, str]],
        own_table: dict[str, Element],
    ) -> None:
        group, old = self._groups[kind], self._shown.get(kind, [])
        self._shown[kind] = rows
        for element, _ in old:
            self.item_of.pop(element.id, None)
        while group.childCount() > len(rows):
            group.takeChild(len(rows))
        for index, (element, detail) in enumerate(rows):
            item = group.child(index) or self.add_row(group, "")
            if element.id in own_table:
                self.item_of[element.id] = item
            if old[index : index + 1] != [(element, detail)]:
                item.setText(0, title_of(chart, element))
                item.setIcon(0, element_icon(chart, element))
                item.setData(0, KEY, element.id if element.id in own_table else "")
                item.setData(0, DETAIL, one_line(detail, 60))
                item.setToolTip(0, tooltip(element.note if element.id in own_table else _TIPS[detail]))

    def _edit_shared_or_undeclared(self, item: QTreeWidgetItem) -> None:
        """A row that is not one of the chart's own declarations."""
        for kind, group in self._groups.items():
            if (index := group.indexOfChild(item)) >= 0 and not item.data(0, KEY):
                element, detail = self._shown[kind][index]
                if detail == _UNDECLARED and isinstance(element, Event | Speaker):
                    self._undeclared.rename(element)
                else:
                    self.main.part(OpenProject).settings_wanted.emit(element.id)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        opens = event.key() in (Qt.Key.Key_F2, Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if opens and (item := self.currentItem()) and not item.data(0, KEY):
            self._edit_shared_or_undeclared(item)
        else:
            super().keyPressEvent(event)

    def select_elements(self, keys: list[str]) -> None:
        self.workspace.document.select(keys)
        if keys and self.main.docks[PanelId.INSPECTOR] not in self.main.tabifiedDockWidgets(
            self.main.docks[PanelId.DECLARATIONS]
        ):
            self.main.show_panel(PanelId.INSPECTOR)

    def fill_menu(self, menu: QMenu, key: str) -> None:
        menu.addActions([self.main.commands[command_for(kind)] for kind in GROUPS])
