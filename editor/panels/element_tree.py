"""The base class of the Outline and Declarations panels: a tree with a row for each element."""

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent
from PySide6.QtWidgets import QMenu, QTreeWidgetItem

from editor.core.icons import icon
from editor.shell.deletion import delete_selection
from editor.shell.window import MainWindow
from editor.widgets.controls import popup_menu
from editor.widgets.refresh import RefreshWhileVisible
from editor.widgets.rows import KEY, Rows

_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace, Qt.Key.Key_F2, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class ElementTree(Rows):
    """Its selection is the document's. Enter edits an element in the Inspector, and Delete deletes it."""

    def __init__(self, window: MainWindow, name: str) -> None:
        super().__init__(name, with_details=True)
        self.main, self.workspace = window, window.workspace
        self.item_of: dict[str, QTreeWidgetItem] = {}
        self._syncing = False
        self.setSelectionMode(Rows.SelectionMode.ExtendedSelection)
        self.setExpandsOnDoubleClick(False)
        self.itemSelectionChanged.connect(self._sync_to_document)
        self.itemDoubleClicked.connect(self._edit)
        RefreshWhileVisible(
            self, self._sync_from_document, self.workspace.chart_changed, self.workspace.selection_changed
        )

    def update_rows(self) -> None:
        raise NotImplementedError

    def select_elements(self, keys: list[str]) -> None:
        raise NotImplementedError

    def fill_menu(self, menu: QMenu, key: str) -> None:
        raise NotImplementedError

    def _selected(self) -> list[str]:
        return [key for item in self.selectedItems() if (key := item.data(0, KEY))]

    def _sync_from_document(self) -> None:
        self._syncing = True
        try:
            self.update_rows()
            keys = [key for key in self.workspace.document.selection if key in self.item_of]
            if set(keys) != set(self._selected()) or (self.workspace.document.selection and not keys):
                self._select(keys)
        finally:
            self._syncing = False

    def _select(self, keys: list[str]) -> None:
        selection, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        for key in keys:
            selection.select(index := self.indexFromItem(self.item_of[key]), index)
        self.selectionModel().select(selection, flags.ClearAndSelect)
        for key in keys[:1]:
            self.setCurrentItem(self.item_of[key], 0, flags.NoUpdate)
            self.scrollToItem(self.item_of[key])

    def _sync_to_document(self) -> None:
        if not self._syncing:
            self.select_elements(self._selected())

    def _edit(self) -> None:
        if self._selected():
            self.main.commands["Edit in Inspector"].trigger()

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() in _KEYS
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _KEYS:
            super().keyPressEvent(event)
        elif self._selected():
            if event.key() in _KEYS[:2]:
                delete_selection(self.main)
            else:
                self._edit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, keys = popup_menu(self), self._selected()
        if keys:
            menu.addActions([self.main.commands[title] for title in ("Edit in Inspector", "Find Uses")])
            menu.addAction(icon("mdi6.delete-outline"), "Delete", lambda: delete_selection(self.main))
            menu.addSeparator()
        self.fill_menu(menu, keys[0] if len(keys) == 1 else "")
        if not menu.isEmpty():
            menu.popup(event.globalPos())
