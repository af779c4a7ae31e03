"""The base widget of the watch and breakpoint lists: a heading, a list and a script field."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from editor.simulator.layouts import GAP, column, row
from editor.simulator.simulator import Simulator
from editor.widgets.controls import tool_button
from editor.widgets.messages import plain_label, tooltip
from editor.widgets.rows import DETAIL, KEY, Rows
from editor.widgets.script_field import ScriptField


class EntryList(QWidget):
    def __init__(self, simulator: Simulator, title: str, slot: str, prompt: str) -> None:
        super().__init__()
        self.simulator = simulator
        self.rows = Rows(title, with_details=True)
        self.field = ScriptField(simulator.window.workspace, slot)
        self.field.lines = (1, 1)
        self.field.setPlaceholderText(prompt)
        self.field.setAccessibleName(prompt)
        self.remove = tool_button("mdi6.minus", f"Remove from {title.lower()}", self._remove)
        self.heading = row(0)
        self.heading.addWidget(plain_label(title, "heading"), 1)
        self.heading.addWidget(self.remove)
        layout = column(self, GAP + 2)
        layout.setSpacing(0)
        layout.addLayout(self.heading)
        layout.addWidget(self.rows, 1)
        layout.addWidget(self.field)
        self.rows.setMinimumHeight(30)

    @property
    def chosen(self) -> str | None:
        item = self.rows.currentItem()
        return item.data(0, KEY) if item else None

    def fill(self, entries: Sequence[tuple[str, str, str]]) -> None:
        """Shows (key, title, detail) entries. The rows are reused, so the selection stays."""
        for item, (key, title, detail) in zip(self.rows.reuse(len(entries)), entries, strict=True):
            item.setText(0, title)
            item.setData(0, KEY, key)
            item.setData(0, DETAIL, detail)
            item.setToolTip(0, tooltip(f"{title}\n{detail}".strip()))
        self.remove.setEnabled(bool(entries))

    def remove_entry(self, key: str) -> None:
        raise NotImplementedError

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.rows.hasFocus() and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._remove()
        else:
            super().keyPressEvent(event)

    def _remove(self) -> None:
        item = self.rows.currentItem() or self.rows.topLevelItem(self.rows.topLevelItemCount() - 1)
        if item:
            self.remove_entry(item.data(0, KEY))
