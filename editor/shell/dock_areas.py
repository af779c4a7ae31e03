"""The window's three dock areas: their sizes, their tab bars, and hiding and showing them."""

from functools import partial

from PySide6.QtCore import QByteArray, QObject, QPoint, QSize, Qt
from PySide6.QtWidgets import QTabBar, QTabWidget, QToolButton

from editor.core.debounce import Debouncer
from editor.core.icons import icon
from editor.shell.bottom_height import BottomHeight
from editor.shell.dock import AREAS, Dock, Side
from editor.shell.tab_overflow import TabOverflow
from editor.shell.window import MainWindow
from editor.widgets.controls import popup_menu, tool_button

SIZES: dict[Side, int] = {"left": 250, "right": 320, "bottom": 130}
_CLOSE_SIDE = QTabBar.ButtonPosition.RightSide


class DockAreas(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._hidden_docks: dict[Side, list[Dock]] = {}
        self._bottom = BottomHeight(window)
        self._connected_docks: set[Dock] = set()
        self._debouncer = Debouncer(self, 0, self._update_tab_bars)
        window.setCorner(Qt.Corner.BottomLeftCorner, AREAS["left"])
        window.setCorner(Qt.Corner.BottomRightCorner, AREAS["right"])
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setDockOptions(MainWindow.DockOption.AllowTabbedDocks)
        window.setDocumentMode(True)
        window.installed.connect(self._initialise)
        window.panel_opening.connect(lambda: self._debouncer.request())

    def toggle(self, side: Side) -> None:
        """Hides an area's panels, or shows again those that were hidden."""
        docks = self._window.docks_at(side)
        if shown := [each for each in docks if not each.isHidden()]:
            self._hidden_docks[side] = sorted(shown, key=lambda each: each.showing)
            for dock in shown:
                dock.hide()
            return
        for dock in self._hidden_docks.pop(side, None) or [
            each for each in reversed(docks) if each.shown_by_default
        ]:
            self._window.show_panel(dock.panel_id)

    def toggle_all(self) -> None:
        showing = [side for side in AREAS if any(not each.isHidden() for each in self._window.docks_at(side))]
        for side in showing or AREAS:
            self.toggle(side)

    def reset(self) -> None:
        """Restores the default layout."""
        docks = sorted(self._window.docks.values(), key=lambda each: not each.shown_by_default)
        for dock in docks:
            self._window.removeDockWidget(dock)
        for dock in docks:
            self._window.place_panel(dock, dock.side)
            dock.setVisible(dock.shown_by_default)
        self._bottom.reset()
        self._apply_default_sizes()

    def restore(self, layout: QByteArray) -> None:
        """Takes what the window's `saveState` gave."""
        self._window.restoreState(layout)
        self._bottom.adopt()
        self._debouncer.request()

    def _initialise(self) -> None:
        self.reset()
        self._update_tab_bars()

    def _apply_default_sizes(self) -> None:
        for side, size in SIZES.items():
            for dock in [each for each in self._window.docks_at(side) if each.shown_by_default][:1]:
                dock.raise_()
                orientation = Qt.Orientation.Vertical if side == "bottom" else Qt.Orientation.Horizontal
                self._window.resizeDocks([dock], [size], orientation)

    def _update_tab_bars(self) -> None:
        window = self._window
        for dock in window.docks.values():
            if dock not in self._connected_docks:
                self._connected_docks.add(dock)
                dock.visibilityChanged.connect(self._debouncer.request)
                dock.dockLocationChanged.connect(self._debouncer.request)
            dock.set_alone(all(each.isHidden() for each in window.tabifiedDockWidgets(dock)))
            self._update_tab_bar(dock.lone_tab)
        for bar in window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            self._update_tab_bar(bar)
        self._bottom.fit()

    def _update_tab_bar(self, bar: QTabBar) -> None:
        if not bar.accessibleName():
            bar.setAccessibleName("Panels")
            bar.setExpanding(False)
            bar.setElideMode(Qt.TextElideMode.ElideNone)
            bar.setUsesScrollButtons(True)
            bar.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            bar.customContextMenuRequested.connect(partial(self._show_tab_menu, bar))
            TabOverflow(bar)
        for index in range(bar.count()):
            dock = self._dock_of_tab(bar, index)
            button = bar.tabButton(index, _CLOSE_SIDE)
            wanted = f"Close {dock.windowTitle()}" if dock and not dock.shown_by_default else ""
            if wanted != (button.accessibleName() if button else ""):
                bar.setTabButton(index, _CLOSE_SIDE, _close_button(dock, wanted) if dock and wanted else None)
                if button:
                    button.deleteLater()
        for overflow in bar.findChildren(TabOverflow):
            overflow.fit()

    def _dock_of_tab(self, bar: QTabBar, index: int) -> Dock | None:
        """Qt makes these tabs itself, and labels each with its dock's title."""
        label = bar.tabText(index)
        return next((dock for dock in self._window.docks.values() if dock.windowTitle() == label), None)

    def _show_tab_menu(self, bar: QTabBar, point: QPoint) -> None:
        dock = self._dock_of_tab(bar, bar.tabAt(point))
        if dock is None:
            return
        menu = popup_menu(bar)
        for side in AREAS:
            menu.addAction(
                icon(f"mdi6.dock-{side}"), f"Move to the {side}", partial(self.move, dock, side, False)
            )
        here = next(side for side in AREAS if dock in self._window.docks_at(side))
        menu.addAction("Give it its own space", partial(self.move, dock, here, True))
        menu.addSeparator()
        menu.addAction("Close", dock.close)
        menu.popup(bar.mapToGlobal(point))

    def move(self, dock: Dock, side: Side, alone: bool) -> None:
        self._window.removeDockWidget(dock)
        if alone:
            self._window.addDockWidget(AREAS[side], dock)
        else:
            self._window.place_panel(dock, side)
        self._window.show_panel(dock.panel_id)


def _close_button(dock: Dock, name: str) -> QToolButton:
    button = tool_button("mdi6.close", name, dock.close)
    button.setProperty("role", "tight")
    button.setIconSize(QSize(12, 12))
    button.setFixedSize(14, 14)
    return button
