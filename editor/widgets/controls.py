"""Small controls that fit a narrow panel."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from editor.core.icons import icon
from editor.core.theme import SPACE
from editor.widgets.messages import tooltip


def tool_button(name: str, title: str, run: Callable[[], object]) -> QToolButton:
    """Shows only an icon. `title` is its tooltip and its accessible name."""
    button = QToolButton()
    button.setIcon(icon(name, "muted"))
    button.setAccessibleName(title)
    button.setToolTip(tooltip(title))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(lambda: run())
    return button


def popup_menu(parent: QWidget) -> QMenu:
    """For one showing, after which it deletes itself."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def drop_focus(widget: QWidget) -> None:
    """Before hiding it. Qt would hand the keyboard to whatever comes next, which may be a Delete button."""
    if (focused := widget.window().focusWidget()) and widget.isAncestorOf(focused):
        focused.clearFocus()


def set_shown(widget: QWidget, shown: bool) -> None:
    if not shown:
        drop_focus(widget)
    widget.setVisible(shown)


def set_role(widget: QWidget, role: str) -> None:
    """Gives a widget another look from the stylesheet, which Qt applies only when it is polished again."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def set_icon(button: QAbstractButton, picture: QIcon) -> bool:
    """Says whether it is a change. Qt would lay the button out and paint it again either way."""
    if changed := button.icon().cacheKey() != picture.cacheKey():
        button.setIcon(picture)
    return changed


def side_by_side(*widgets: QWidget) -> QWidget:
    return _boxed(QHBoxLayout(), widgets)


def stacked(*widgets: QWidget) -> QWidget:
    return _boxed(QVBoxLayout(), widgets)


def _boxed(layout: QBoxLayout, widgets: tuple[QWidget, ...]) -> QWidget:
    box = QWidget()
    box.setLayout(layout)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(SPACE // 2)
    for widget in widgets:
        layout.addWidget(widget)
    return box


class Dropdown(QComboBox):
    """Lets the wheel scroll the panel that it is in, instead of changing its value on the way past."""

    def __init__(self, name: str, options: Mapping[str, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._options: list[tuple[str, str]] = []
        self.set_options(options)

    def set_options(self, options: Mapping[str, str]) -> None:
        if list(options.items()) != self._options:
            self._options = list(options.items())
            self.clear()
            for value, title in self._options:
                self.addItem(title, value)

    def show_value(self, value: str) -> None:
        self.setCurrentIndex(self.findData(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ElidedButton(QPushButton):
    """Holds a designer's words, cut short to the room that it has. `role` is row, link or field."""

    def __init__(self, role: str, run: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setIconSize(QSize(16, 16))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: run())
        self.words = ""

    def say(self, words: str, picture: QIcon | None = None) -> None:
        if set_icon(self, picture or QIcon()) or words != self.words:
            self.words = words
            self.setAccessibleName(words)
            self._elide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._elide()

    def _elide(self) -> None:
        has_icon = not self.icon().isNull()
        available_width = self.width() - (5 if has_icon else 2) * SPACE
        shown = self.fontMetrics().elidedText(self.words, Qt.TextElideMode.ElideRight, available_width)
        self.setText(" " * has_icon + shown.replace("&", "&&"))
        self.setToolTip("" if shown == self.words else tooltip(self.words))
