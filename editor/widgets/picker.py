"""A filtered list with a search field, for picking one of very many things."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QFocusEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QVBoxLayout, QWidget
from shiboken6 import isValid

from editor.assist.ranking import MOST, best_matches
from editor.core.icons import icon
from editor.core.theme import SPACE
from editor.widgets.kinds import element_icon
from editor.widgets.messages import plain_label
from editor.widgets.rows import Rows
from model.chart import Chart, State
from model.chart.titles import one_line

_ROW_STEPS: dict[int, int] = {
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_PageUp: -8,
    Qt.Key.Key_PageDown: 8,
}


class PickerItem(NamedTuple):
    title: str
    detail: str
    icon: QIcon
    run: Callable[[], object]


def state_items(
    chart: Chart, query: str, run: Callable[[str], object], allowed: Callable[[State], bool] | None = None
) -> list[PickerItem]:
    states = best_matches(query, filter(allowed, chart.states.values()), lambda each: each.name)
    return [
        PickerItem(
            x.name, " / ".join(chart.tree.names(x.id)[:-1]), element_icon(chart, x), partial(run, x.id)
        )
        for x in states
    ]


class Picker(QFrame):
    """Lies over the window until something is picked, Escape is pressed or the focus goes elsewhere."""

    def __init__(self, owner: QWidget, prompt: str, search: Callable[[str], list[PickerItem]]) -> None:
        super().__init__(owner.window())
        self.setObjectName("picker")
        self._owner, self._search = owner, search
        self._previous_focus = QApplication.focusWidget()
        self.entries: list[PickerItem] = []
        self.field = QLineEdit(placeholderText=prompt)
        self.field.setAccessibleName(prompt)
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._filter)
        self.setFocusProxy(self.field)
        self.rows = Rows("Matches", with_details=True)
        self.rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.rows.itemClicked.connect(self._pick)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(SPACE, SPACE, SPACE, SPACE)
        layout.addWidget(self.field)
        layout.addWidget(self.rows)
        self.rest = plain_label(f"The first {MOST}. Type more to narrow them down.", "muted")
        layout.addWidget(self.rest)

    def open(self) -> None:
        """Under its owner, or at the top if that is the window."""
        owner, window = self._owner, self.window()
        if owner is window:
            self.setGeometry(max(window.width() // 2 - 280, 0), 72, min(560, window.width()), 380)
        else:
            corner, width = owner.mapTo(window, QPoint(0, owner.height() + 2)), max(owner.width(), 280)
            left, top = (
                min(corner.x(), window.width() - width - SPACE),
                min(corner.y(), window.height() - 300),
            )
            self.setGeometry(max(left, 0), max(top, 0), width, 290)
        self._filter("")
        self.show()
        self.raise_()
        self.field.setFocus()

    def _filter(self, query: str) -> None:
        self.entries = self._search(query)
        self.rest.setVisible(len(self.entries) >= MOST)
        self.rows.clear()
        for entry in self.entries:
            item = self.rows.add_row(None, one_line(entry.title), one_line(entry.detail, 60))
            item.setIcon(0, icon("mdi6.circle-small", "faint") if entry.icon.isNull() else entry.icon)
        self.rows.setCurrentIndex(self.rows.model().index(0, 0))
        self.rows.say_when_empty("Nothing matches.")

    def _pick(self) -> None:
        if self.entries:
            entry = self.entries[self.rows.currentIndex().row()]
            self.leave()
            entry.run()

    def leave(self) -> None:
        if self._previous_focus and isValid(self._previous_focus):
            self._previous_focus.setFocus()
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QFocusEvent)
            and event.lostFocus()
            and event.reason() != Qt.FocusReason.PopupFocusReason
        ):
            self.hide()
            self.deleteLater()
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            # The keys that pick are its own. A window-wide command closes it first.
            event.accept()
        elif event.key() in _ROW_STEPS:
            row = min(max(self.rows.currentIndex().row() + _ROW_STEPS[event.key()], 0), len(self.entries) - 1)
            self.rows.setCurrentIndex(self.rows.model().index(row, 0))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick()
        elif event.key() == Qt.Key.Key_Escape:
            self.leave()
        else:
            return False
        return True
