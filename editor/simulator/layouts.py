"""Layout helpers that the simulator's panels share."""

from typing import TypeVar

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QLayout, QLayoutItem, QMenu, QToolButton, QVBoxLayout, QWidget

from editor.core.icons import icon
from editor.core.theme import SPACE
from editor.widgets.controls import ElidedButton, drop_focus

GAP = SPACE // 2
W = TypeVar("W", bound=QWidget)


def column(widget: QWidget, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout(widget)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(GAP)
    return layout


def clear_layout(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            drop_focus(widget)
            widget.hide()
            widget.deleteLater()


def row(spacing: int = GAP) -> QHBoxLayout:
    layout = QHBoxLayout()
    layout.setSpacing(spacing)
    return layout


def with_accessible_name(widget: W, name: str, tip: str = "") -> W:
    """Sets the name that a screen reader says, and the tooltip."""
    widget.setAccessibleName(name)
    widget.setToolTip(tip)
    return widget


def tab_focus_only(button: W) -> W:
    """Stops a click on the button from taking the keyboard focus."""
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def menu_button(name: str, picture: str, tip: str) -> QToolButton:
    button = with_accessible_name(tab_focus_only(QToolButton()), name, tip)
    button.setIcon(icon(picture))
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setMenu(QMenu(button))
    return button


def command_button(action: QAction) -> QToolButton:
    button = tab_focus_only(QToolButton())
    button.setDefaultAction(action)
    button.setAccessibleName(action.text())
    return button


class CollapsibleSection(QWidget):
    """A heading that shows or hides what is under it."""

    def __init__(self, title: str, body: QWidget, is_open: bool = True) -> None:
        super().__init__()
        self.body = body
        self._title = title
        self.heading = ElidedButton("row", lambda: self.set_open(self.body.isHidden()))
        layout = column(self)
        layout.setSpacing(0)
        layout.addWidget(self.heading)
        layout.addWidget(body)
        self.set_open(is_open)

    def set_open(self, is_open: bool) -> None:
        self.body.setVisible(is_open)
        self.set_title(self._title)

    def set_title(self, title: str) -> None:
        self._title = title
        self.heading.say(
            title, icon("mdi6.chevron-right" if self.body.isHidden() else "mdi6.chevron-down", "muted")
        )


class FlowLayout(QLayout):
    """Lays widgets out from left to right, and wraps them into rows."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setContentsMargins(0, 0, 0, 0)
        self._items: list[QLayoutItem] = []

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((each.bottom() + 1 for each in self._item_rects(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(200, self.heightForWidth(self.geometry().width() or 280))

    def minimumSize(self) -> QSize:
        return QSize(0, 0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, item_rect in zip(self._items, self._item_rects(rect.width()), strict=True):
            item.setGeometry(item_rect.translated(rect.topLeft()))

    def _item_rects(self, width: int) -> list[QRect]:
        rects: list[QRect] = []
        corner, bottom = QPoint(0, 0), 0
        for item in self._items:
            size = item.sizeHint().boundedTo(QSize(width, 10_000))
            if corner.x() and corner.x() + size.width() > width:
                corner = QPoint(0, bottom + GAP)
            rects.append(QRect(corner, size))
            corner, bottom = corner + QPoint(size.width() + GAP, 0), max(bottom, corner.y() + size.height())
        return rects
