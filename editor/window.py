"""The main window. It only gives features a place to put their actions and panels."""

from collections.abc import Callable
from importlib import import_module
from typing import Literal, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeySequence
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QVBoxLayout, QWidget

from editor import icons
from editor.features import FEATURES
from editor.shell.dock import Dock
from editor.shell.menus import Menus
from editor.workspace import Workspace

W = TypeVar("W")
Side = Literal["left", "right", "bottom"]
_AREAS = {
    "left": Qt.DockWidgetArea.LeftDockWidgetArea,
    "right": Qt.DockWidgetArea.RightDockWidgetArea,
    "bottom": Qt.DockWidgetArea.BottomDockWidgetArea,
}


class MainWindow(QMainWindow):
    context_menu_opening = Signal(object, str)
    """A `QMenu` about to open on the canvas, and the id under the pointer or "". Features add to it."""
    element_clicked = Signal(str)
    """A state or arrow was clicked on the canvas without being dragged."""
    installed = Signal()
    """Every feature has added its commands and panels."""

    def __init__(self) -> None:
        super().__init__()
        self.workspace = Workspace(self)
        self.commands: dict[str, QAction] = {}
        self.docks: dict[str, Dock] = {}
        self.close_guards: list[Callable[[], bool]] = []
        """Each may keep the window open by returning False."""
        self._parts: list[object] = []
        self.menus = Menus(self.menuBar())
        self.setCentralWidget(centre := QWidget())
        self.centre = QVBoxLayout(centre)
        self.centre.setContentsMargins(0, 0, 0, 0)
        self.centre.setSpacing(0)
        self.resize(1366, 768)
        for name in FEATURES:
            import_module(name).install(self)
        self.installed.emit()

    def add_command(
        self,
        menu: str,
        title: str,
        run: Callable[[], object],
        shortcut: str = "",
        icon: str = "",
        group: str = "",
    ) -> QAction:
        """Declares an action once, for the menu, its shortcut and the command palette.

        `shortcut` may list several: "Ctrl+Shift+Z; Ctrl+Y". `icon` is a name such as "mdi6.play". Actions of
        one `group` stand together in the menu. `menu` may also be the title given to `add_submenu`.
        """
        action = self.commands[title] = QAction(title, self)
        if shortcut:
            action.setShortcuts(QKeySequence.listFromString(shortcut))
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{action.toolTip()} ({keys})")
        if icon:
            action.setIcon(icons.icon(icon))
        action.triggered.connect(self.workspace.finish_typing)
        action.triggered.connect(lambda: run())
        self.menus.add(menu, action, group)
        return action

    def add_submenu(self, menu: str, title: str, icon: str = "", group: str = "") -> QMenu:
        submenu = self.menus.add_submenu(menu, title, group)
        if icon:
            submenu.setIcon(icons.icon(icon))
        return submenu

    def add_panel(
        self, title: str, widget: QWidget | Callable[[], QWidget], side: Side, shown: bool = True
    ) -> QDockWidget:
        """Panels on one side share it as tabs, and the View menu lists them all.

        Given a function, the panel is built when it is first shown or asked for with `panel`.
        """
        dock = Dock(title, widget, self)
        others = [each for each in self.docks.values() if self.dockWidgetArea(each) == _AREAS[side]]
        self.addDockWidget(_AREAS[side], dock)
        if others:
            self.tabifyDockWidget(others[-1], dock)
            others[0].raise_()
        if not shown:
            dock.hide()
        self.docks[title] = dock
        self.add_command("View", title, lambda: self.show_panel(title), group="panels")
        return dock

    def panel(self, title: str) -> QWidget:
        return self.docks[title].panel()

    def show_panel(self, title: str) -> QWidget:
        dock = self.docks[title]
        dock.panel().show()
        dock.show()
        dock.raise_()
        return dock.panel()

    def keep(self, part: W) -> W:
        """Holds a feature's object, so that `part` can find it."""
        self._parts.append(part)
        return part

    def part(self, kind: type[W]) -> W:
        """The kept object, or panel already built, of this class."""
        parts = (*self._parts, *(dock.content for dock in self.docks.values()))
        return next(each for each in parts if isinstance(each, kind))

    def tell(self, message: str) -> None:
        """A passing word in the status bar."""
        self.statusBar().showMessage(message, 8000)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspace.finish_typing.emit()
        event.setAccepted(all(guard() for guard in self.close_guards))
