"""The three sides of the window: their sizes, their tabs, and putting them away."""

from functools import partial

from PySide6.QtCore import QObject, QPoint, QSize, Qt
from PySide6.QtWidgets import QTabBar, QTabWidget, QToolButton

from editor.core.debounce import Debouncer
from editor.core.icons import icon
from editor.shell.dock import AREAS, Dock, Side
from editor.shell.window import MainWindow
from editor.widgets.controls import popup_menu, tool_button

SIZES: dict[Side, int] = {"left": 240, "right": 320, "bottom": 130}
_ROOMY_BOTTOM = 240
_CLOSE_SIDE = QTabBar.ButtonPosition.RightSide


class DockAreas(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._put_away: dict[Side, list[Dock]] = {}
        self._low_bottom: int | None = None
        self._growing = False
        self._known: set[Dock] = set()
        self._debouncer = Debouncer(self, 0, self._dress)
        window.setCorner(Qt.Corner.BottomLeftCorner, AREAS["left"])
        window.setCorner(Qt.Corner.BottomRightCorner, AREAS["right"])
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setDockOptions(MainWindow.DockOption.AllowTabbedDocks)
        window.setDocumentMode(True)
        window.installed.connect(self._start)
        window.panel_opening.connect(self._make_room)

    def toggle(self, side: Side) -> None:
        """Puts a side's panels away, or brings back those that were there."""
        docks = self._docks(side)
        if shown := [each for each in docks if not each.isHidden()]:
            self._put_away[side] = sorted(shown, key=lambda each: each.showing)
            for dock in shown:
                dock.hide()
            return
        for dock in self._put_away.pop(side, None) or [each for each in reversed(docks) if each.usual]:
            self._window.show_panel(dock.panel_id)

    def toggle_all(self) -> None:
        showing = [side for side in AREAS if any(not each.isHidden() for each in self._docks(side))]
        for side in showing or AREAS:
            self.toggle(side)

    def reset(self) -> None:
        """Every panel back to its own side, the usual ones first and only they showing."""
        docks = sorted(self._window.docks.values(), key=lambda each: not each.usual)
        for dock in docks:
            self._window.removeDockWidget(dock)
        for dock in docks:
            self._window.place_panel(dock, dock.side)
            dock.setVisible(dock.usual)
        self._low_bottom = None
        self._size()

    def _docks(self, side: Side) -> list[Dock]:
        return [
            each for each in self._window.docks.values() if self._window.dockWidgetArea(each) == AREAS[side]
        ]

    def _start(self) -> None:
        self.reset()
        self._dress()

    def _size(self) -> None:
        for side, size in SIZES.items():
            for dock in [each for each in self._docks(side) if each.usual][:1]:
                dock.raise_()
                way = Qt.Orientation.Vertical if side == "bottom" else Qt.Orientation.Horizontal
                self._window.resizeDocks([dock], [size], way)

    def _make_room(self, dock: Dock) -> None:
        """The bottom is just high enough for a few problems. It grows while a table is there too."""
        if dock in self._docks("bottom") and not dock.usual and self._low_bottom is None:
            heights = [each.height() for each in self._docks("bottom") if each.isVisible()]
            self._low_bottom, self._growing = max(heights, default=SIZES["bottom"]), True
        self._debouncer.request()

    def _fit_bottom(self) -> None:
        shown = [each for each in self._docks("bottom") if not each.isHidden()]
        if not (shown and self._low_bottom):
            return
        if all(each.usual for each in shown):
            self._set_bottom(shown[0], self._low_bottom)
            self._low_bottom = None
        elif self._growing and max(each.height() for each in shown) < _ROOMY_BOTTOM:
            self._set_bottom(shown[0], _ROOMY_BOTTOM)
        self._growing = False

    def _set_bottom(self, dock: Dock, height: int) -> None:
        # A tab bar that has just come or gone must be counted first.
        if layout := self._window.layout():
            layout.activate()
        self._window.resizeDocks([dock], [height], Qt.Orientation.Vertical)

    def _dress(self) -> None:
        window = self._window
        for dock in window.docks.values():
            if dock not in self._known:
                self._known.add(dock)
                dock.visibilityChanged.connect(self._debouncer.request)
                dock.dockLocationChanged.connect(self._debouncer.request)
            dock.set_alone(all(each.isHidden() for each in window.tabifiedDockWidgets(dock)))
            self._dress_tabs(dock.lone_tab)
        for bar in window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            self._dress_tabs(bar)
        self._fit_bottom()

    def _dress_tabs(self, bar: QTabBar) -> None:
        if not bar.accessibleName():
            bar.setAccessibleName("Panels")
            bar.setExpanding(False)
            bar.setElideMode(Qt.TextElideMode.ElideNone)
            bar.setUsesScrollButtons(True)
            bar.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            bar.customContextMenuRequested.connect(partial(self._offer_moves, bar))
        for index in range(bar.count()):
            dock = self._dock_of_tab(bar, index)
            button = bar.tabButton(index, _CLOSE_SIDE)
            wanted = f"Close {dock.windowTitle()}" if dock and not dock.usual else ""
            if wanted != (button.accessibleName() if button else ""):
                bar.setTabButton(index, _CLOSE_SIDE, _close_button(dock, wanted) if dock and wanted else None)
                if button:
                    button.deleteLater()

    def _dock_of_tab(self, bar: QTabBar, index: int) -> Dock | None:
        """Qt makes these tabs itself, and labels each with its dock's title."""
        label = bar.tabText(index)
        return next((dock for dock in self._window.docks.values() if dock.windowTitle() == label), None)

    def _offer_moves(self, bar: QTabBar, point: QPoint) -> None:
        dock = self._dock_of_tab(bar, bar.tabAt(point))
        if dock is None:
            return
        menu = popup_menu(bar)
        for side in AREAS:
            menu.addAction(
                icon(f"mdi6.dock-{side}"), f"Move to the {side}", partial(self.move, dock, side, False)
            )
        here = next(side for side in AREAS if dock in self._docks(side))
        menu.addAction("Give it its own space", partial(self.move, dock, here, True))
        menu.addSeparator()
        menu.addAction("Close", dock.close)
        menu.popup(bar.mapToGlobal(point))

    def move(self, dock: Dock, side: Side, alone: bool) -> None:
        self._window.removeDockWidget(dock)
        self._window.addDockWidget(AREAS[side], dock) if alone else self._window.place_panel(dock, side)
        self._window.show_panel(dock.panel_id)


def _close_button(dock: Dock, name: str) -> QToolButton:
    button = tool_button("mdi6.close", name, dock.close)
    button.setProperty("role", "tight")
    button.setIconSize(QSize(12, 12))
    button.setFixedSize(14, 14)
    return button
