"""The main window. It only gives features a place to put their actions and panels."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QVBoxLayout, QWidget

from editor.core import icons
from editor.core.workspace import Workspace
from editor.shell.appearance import AppearanceSetting
from editor.shell.dock import AREAS, Dock, Side
from editor.shell.menus import Menus
from editor.shell.panel_ids import PanelId
from model.chart import Chart
from model.errors import InputError

W = TypeVar("W")
_NESTED_LAYOUTS = 8


class MainWindow(QMainWindow):
    context_menu_opening = Signal(object, str)
    """A `QMenu` about to open on the canvas, and the id under the pointer or "". Features add to it."""
    element_clicked = Signal(str)
    """A state or arrow was clicked on the canvas without being dragged."""
    canvas_focus_requested = Signal()
    """Asks the canvas to take the keyboard focus."""
    panel_opening = Signal(object)
    """The `Dock` that is about to be shown."""
    installed = Signal()
    """Every feature has added its commands and panels."""

    def __init__(self) -> None:
        super().__init__()
        self.workspace = Workspace(self)
        self.commands: dict[str, QAction] = {}
        self.docks: dict[PanelId, Dock] = {}
        self.close_guards: list[Callable[[], bool]] = []
        """Each may keep the window open by returning False."""
        self._parts: list[object] = []
        self.keep(AppearanceSetting(self))
        self.menus = Menus(self.menuBar())
        self.add_submenu("View", "Panels", "mdi6.view-dashboard-outline", "panels")
        self.setCentralWidget(centre := QWidget())
        self.centre = QVBoxLayout(centre)
        self.centre.setContentsMargins(0, 0, 0, 0)
        self.centre.setSpacing(0)
        self._set_initial_size()

    def _set_initial_size(self) -> None:
        self.resize(1366, 768)
        available = self.screen().availableGeometry()
        # With its title bar it would hang off a small screen. The offscreen one has no real edges.
        if (
            available.width() < 1400 or available.height() < 820
        ) and QGuiApplication.platformName() != "offscreen":
            self.setWindowState(Qt.WindowState.WindowMaximized)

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
        self,
        panel_id: PanelId,
        title: str,
        widget: QWidget | Callable[[], QWidget],
        side: Side,
        shown: bool = True,
    ) -> QDockWidget:
        """Panels on one side share it as tabs, and the View menu lists them all.

        Given a function, the panel is built when it is first shown or asked for with `panel`.
        """
        dock = Dock(panel_id, title, widget, side, shown, self)
        self.place_panel(dock, side)
        if not shown:
            dock.hide()
        self.docks[panel_id] = dock
        self.add_command("Panels", title, lambda: self.show_panel(panel_id), group=side)
        return dock

    def place_panel(self, dock: Dock, side: Side) -> None:
        others = [each for each in self.docks_at(side) if each is not dock]
        self.addDockWidget(AREAS[side], dock)
        if others:
            self.tabifyDockWidget(others[-1], dock)
            others[0].raise_()

    def docks_at(self, side: Side) -> list[Dock]:
        return [each for each in self.docks.values() if self.dockWidgetArea(each) == AREAS[side]]

    def panel(self, panel_id: PanelId) -> QWidget:
        return self.docks[panel_id].panel()

    def show_panel(self, panel_id: PanelId) -> QWidget:
        dock = self.docks[panel_id]
        self.panel_opening.emit(dock)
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
        """Shows a message in the status bar for a few seconds."""
        self.statusBar().showMessage(message, 8000)

    def attempt(self, title: str, change: Callable[[Chart], Chart]) -> None:
        """Edits the current chart as one undo step, or shows the error in the status bar."""
        try:
            self.workspace.document.edit(title, change(self.workspace.chart))
        except InputError as error:
            self.tell(str(error))

    def createPopupMenu(self) -> QMenu:
        """What a right click on the toolbar opens."""
        menu = QMenu(self)
        menu.addActions(self.menus.by_name["Panels"].actions())
        return menu

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            # Each layout that changes asks the one around it to follow, and Qt would draw between them.
            for _ in range(_NESTED_LAYOUTS):
                QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspace.finish_typing.emit()
        event.setAccepted(all(guard() for guard in self.close_guards))
