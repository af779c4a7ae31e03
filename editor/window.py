"""The main window. It only gives features a place to put their actions and panels."""

from collections.abc import Callable
from importlib import import_module
from typing import Literal, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeySequence
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QVBoxLayout, QWidget

from editor.features import FEATURES
from editor.workspace import Workspace

W = TypeVar("W")
Side = Literal["left", "right", "bottom"]
_MENUS = ("File", "Edit", "Insert", "Arrange", "View", "Run", "Dialogue", "Project", "Help")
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

    def __init__(self) -> None:
        super().__init__()
        self.workspace = Workspace(self)
        self.commands: dict[str, QAction] = {}
        self.docks: dict[str, QDockWidget] = {}
        self.close_guards: list[Callable[[], bool]] = []
        """Each may keep the window open by returning False."""
        self._parts: list[object] = []
        self._menus: dict[str, QMenu] = {name: self.menuBar().addMenu(f"&{name}") for name in _MENUS}
        self.setCentralWidget(centre := QWidget())
        self.centre = QVBoxLayout(centre)
        self.centre.setContentsMargins(0, 0, 0, 0)
        self.centre.setSpacing(0)
        self.resize(1366, 768)
        for name in FEATURES:
            import_module(name).install(self)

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

        `icon` is a name such as "mdi6.play". Actions of one `group` stand together in the menu.
        """
        action = self.commands[title] = QAction(title, self)
        action.setShortcut(QKeySequence(shortcut))
        action.triggered.connect(lambda: run())
        self._menus[menu].addAction(action)
        return action

    def add_panel(self, title: str, widget: QWidget, side: Side, shown: bool = True) -> QDockWidget:
        """Panels on one side share it as tabs. The View menu lists them all."""
        dock = QDockWidget(title, self)
        dock.setObjectName(title)
        dock.setWidget(widget)
        others = [each for each in self.docks.values() if self.dockWidgetArea(each) == _AREAS[side]]
        self.addDockWidget(_AREAS[side], dock)
        if others:
            self.tabifyDockWidget(others[-1], dock)
            others[0].raise_()
        dock.setVisible(shown)
        self.docks[title] = dock
        self.add_command("View", title, lambda: self.show_panel(title), group="panels")
        return dock

    def show_panel(self, title: str) -> None:
        self.docks[title].show()
        self.docks[title].raise_()

    def keep(self, part: W) -> W:
        """Holds a feature's object, so that `part` can find it."""
        self._parts.append(part)
        return part

    def part(self, kind: type[W]) -> W:
        """The kept object or panel of this class."""
        parts = (*self._parts, *(dock.widget() for dock in self.docks.values()))
        return next(each for each in parts if isinstance(each, kind))

    def tell(self, message: str) -> None:
        """A passing word in the status bar."""
        self.statusBar().showMessage(message, 8000)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(all(guard() for guard in self.close_guards))
