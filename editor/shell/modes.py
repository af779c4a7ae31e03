"""Drawing, writing and debugging: three arrangements of the panels, and the key that steps through them."""

from enum import StrEnum
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QObject, QSettings, Qt, Signal
from PySide6.QtGui import QActionGroup

from editor.shell.dock_areas import DockAreas
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow


class Mode(StrEnum):
    """The values are the titles of their commands."""

    DRAW = "Draw"
    WRITE = "Write"
    DEBUG = "Debug"


class _Defaults(NamedTuple):
    icon: str
    purpose: str
    panel: PanelId
    """It comes to the front whenever the mode is entered."""
    right_share: float = 0


_DEFAULTS = {
    Mode.DRAW: _Defaults("mdi6.vector-polyline", "The canvas and the Inspector", PanelId.INSPECTOR),
    Mode.WRITE: _Defaults("mdi6.text-long", "The words, beside the story as it plays", PanelId.PLAY, 0.33),
    Mode.DEBUG: _Defaults("mdi6.bug-outline", "The canvas and the Simulator", PanelId.SIMULATOR, 0.27),
}


class Modes(QObject):
    """Every command works in every mode. Each mode keeps its panels as the designer left them."""

    entered = Signal(object)
    """The `Mode`, once its panels are in place."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._areas = window, window.part(DockAreas)
        self.current = Mode.DRAW
        self._layouts: dict[Mode, QByteArray] = {}
        window.add_submenu("View", "Mode", "mdi6.view-carousel-outline", "panels")
        step = window.add_command("Mode", "Next Mode", self._step, "F3", group="next")
        group = QActionGroup(self)
        for mode, defaults in _DEFAULTS.items():
            action = window.add_command("Mode", mode.value, partial(self.enter, mode), icon=defaults.icon)
            action.setToolTip(f"{defaults.purpose} ({step.shortcut().toString()} steps through the three)")
            group.addAction(action).setCheckable(True)
        window.commands[self.current].setChecked(True)

    def enter(self, mode: Mode) -> None:
        window = self._window
        if mode is not self.current:
            self._layouts[self.current] = window.saveState()
            self.current = mode
            if mode in self._layouts:
                self._areas.restore(self._layouts[mode])
            else:
                self._arrange()
        window.commands[mode].setChecked(True)
        window.show_panel(_DEFAULTS[mode].panel)
        if mode is not Mode.WRITE:
            window.canvas_focus_requested.emit()
        self.entered.emit(mode)

    def reset(self) -> None:
        """Restores the default layout of every mode, and goes back to drawing."""
        self.enter(Mode.DRAW)
        self._layouts = {}
        self._areas.reset()

    def save(self, stored: QSettings) -> None:
        for mode, layout in (self._layouts | {self.current: self._window.saveState()}).items():
            stored.setValue(_key(mode), layout)

    def load(self, stored: QSettings) -> None:
        """A start is always in the drawing mode, so that nothing plays by itself."""
        layouts = {mode: stored.value(_key(mode)) for mode in Mode}
        self._layouts = {mode: each for mode, each in layouts.items() if isinstance(each, QByteArray)}
        if self.current in self._layouts:
            self._areas.restore(self._layouts[self.current])

    def _step(self) -> None:
        modes = list(Mode)
        self.enter(modes[(modes.index(self.current) + 1) % len(modes)])

    def _arrange(self) -> None:
        window, defaults = self._window, _DEFAULTS[self.current]
        main = window.docks[defaults.panel]
        self._areas.reset()
        if self.current is not Mode.DRAW:
            self._areas.toggle("left")
            self._areas.toggle("bottom")
            window.show_panel(main.panel_id)
            width = round(window.width() * defaults.right_share)
            window.resizeDocks([main], [width], Qt.Orientation.Horizontal)


def _key(mode: Mode) -> str:
    return "window/panels" if mode is Mode.DRAW else f"window/panels_{mode.lower()}"
