"""The chart's states as a tree."""

from collections.abc import Container, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QDrag, QDragMoveEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QMenu, QTreeWidgetItem

from editor.core.document import Document
from editor.core.icons import icon
from editor.panels.element_tree import ElementTree
from editor.shell.window import MainWindow
from editor.widgets.kinds import element_icon, kind_icon
from editor.widgets.rows import DETAIL, KEY
from model.chart import Chart
from model.chart.diff import changed_keys, keeps_order, keys_with_equal_fields
from model.chart.titles import title_of
from model.edits.arrange import move_into
from model.edits.ordering import shift_state

_MAX_STATES_EXPANDED = 300
"""A chart with more states opens with only its top level showing."""
_SHOWN = ("name", "kind", "link", "colour", "parent", "initial")
"""All of a state that its row, or a row near it, depends on."""


class Outline(ElementTree):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Outline")
        self._document: Document | None = None
        self._chart = Chart()
        self._root = self.add_row(None, "Chart")
        self._root.setIcon(0, kind_icon("chart"))
        self._root.setExpanded(True)
        self.setDragDropMode(Outline.DragDropMode.DragDrop)

    def update_rows(self) -> None:
        document, old, chart = self.workspace.document, self._chart, self.workspace.chart
        self._chart = chart
        self._root.setText(0, chart.key or "Chart")
        if document is not self._document:
            self._document, self.item_of = document, {}
            self._root.takeChildren()
            self._add_items(chart.states)
            self._arrange(set(), [None, *filter(chart.tree.children, chart.states)], ())
            return
        changed = changed_keys(old.states, chart.states)
        changed -= keys_with_equal_fields(_SHOWN, old.states, chart.states, changed)
        parents = {each.states[key].parent for each in (old, chart) for key in changed if key in each.states}
        moved = changed - keys_with_equal_fields(["parent"], old.states, chart.states, changed)
        in_order = keeps_order(old.states, chart.states)
        self._add_items(moved - old.states.keys())
        if moved or not in_order:
            self._arrange(
                moved, parents if in_order else [None, *chart.states], moved if in_order else chart.states
            )
        starts = {
            x
            for each in (old, chart)
            for key in changed & each.states.keys()
            for x in each.states[key].initial
        }
        for key in (changed | starts | parents | {*old.initial} ^ {*chart.initial}) & chart.states.keys():
            self._update_item(str(key))

    def _add_items(self, keys: Iterable[str]) -> None:
        """With only their names. Most of a large chart's rows are never drawn, and never need the rest."""
        for key in keys:
            item = self.item_of[key] = QTreeWidgetItem([title_of(self._chart, self._chart.states[key])])
            item.setData(0, KEY, key)

    def paintEvent(self, event: QPaintEvent) -> None:
        # They are about to be painted, so there is no need to ask for that.
        with QSignalBlocker(self.model()):
            for item in self.rows_in(event.rect()):
                if item.icon(0).isNull():
                    self._update_item(item.data(0, KEY))
        super().paintEvent(event)

    def _arrange(self, moved: set[str], parents: Iterable[str | None], misplaced: Container[str]) -> None:
        chart = self._chart
        taken = [self.item_of[key] for key in moved if key in self.item_of]
        expanded = [item for top in taken for item in _subtree(top) if item.isExpanded()]
        for item in taken:
            if parent := item.parent():
                parent.removeChild(item)
        for key in moved - chart.states.keys():
            del self.item_of[key]
        for owner in parents:
            if children := chart.tree.children(owner):
                item = self.item_of[owner] if owner else self._root
                if len(chart.states) <= _MAX_STATES_EXPANDED and not item.childCount():
                    expanded.append(item)
                expanded += self._fill(item, children, misplaced)
        for item in (self._root, *expanded):
            item.setExpanded(True)

    def _fill(
        self, parent: QTreeWidgetItem, keys: Sequence[str], misplaced: Container[str]
    ) -> list[QTreeWidgetItem]:
        """Looks only at rows that may be `misplaced`. Returns those that were open, which moving closes."""
        if not parent.childCount():
            parent.addChildren([self.item_of[key] for key in keys])
            return []
        expanded = []
        for index, key in enumerate(keys):
            if key in misplaced and parent.child(index) is not (item := self.item_of[key]):
                expanded += [each for each in _subtree(item) if each.isExpanded()]
                parent.removeChild(item)
                parent.insertChild(index, item)
        return expanded

    def _update_item(self, key: str) -> None:
        chart, item = self._chart, self.item_of[key]
        state = chart.states[key]
        item.setText(0, title_of(chart, state))
        item.setIcon(0, element_icon(chart, state))
        item.setData(0, DETAIL, "start" if key in chart.initial_of(state.parent) else None)

    def select_elements(self, keys: list[str]) -> None:
        document = self.workspace.document
        if len(keys) == 1:
            document.reveal(keys[0])
        else:
            document.select(keys)

    def fill_menu(self, menu: QMenu, key: str) -> None:
        if key:
            siblings = self._chart.tree.children(self._chart.states[key].parent)
            for title, steps, end in (("Up", -1, siblings[0]), ("Down", 1, siblings[-1])):
                move = partial(self.main.attempt, "Reorder", partial(shift_state, state_id=key, steps=steps))
                menu.addAction(icon(f"mdi6.arrow-{title.lower()}"), f"Move {title}", move).setEnabled(
                    end != key
                )
            menu.addSeparator()
        menu.addAction("Open All", self.expandAll)
        menu.addAction("Fold All", self._collapse)

    def _collapse(self) -> None:
        self.collapseAll()
        self._root.setExpanded(True)

    def startDrag(self, supported: Qt.DropAction) -> None:
        """Starts a copy drag, so that Qt removes no row. Rows move only when the chart changes."""
        drag = QDrag(self)
        drag.setMimeData(self.model().mimeData(self.selectedIndexes()))
        drag.exec(Qt.DropAction.CopyAction)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)
        event.setAccepted(event.source() is self)

    def dropEvent(self, event: QDropEvent) -> None:
        """On a row nests in that state. Between rows goes beside them."""
        item = self.itemAt(event.position().toPoint())
        target = (item.data(0, KEY) or None) if item else None
        if target and self.dropIndicatorPosition() != Outline.DropIndicatorPosition.OnItem:
            target = self._chart.states[target].parent
        self.stopAutoScroll()
        self.setState(Outline.State.NoState)
        self.viewport().update()
        self.main.attempt("Nest", lambda chart: move_into(chart, self.workspace.document.selection, target))


def _subtree(top: QTreeWidgetItem) -> list[QTreeWidgetItem]:
    children = (top.child(index) for index in range(top.childCount()))
    return [top, *(each for child in children if child for each in _subtree(child))]
