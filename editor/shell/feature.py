"""Installs the shell: appearance, dock areas, modes, Undo, the palette, the toolbar and Help."""

from functools import partial

from PySide6.QtGui import QActionGroup

from editor.shell.appearance import APPEARANCES, AppearanceSetting
from editor.shell.dock import AREAS
from editor.shell.dock_areas import DockAreas
from editor.shell.help import add_help
from editor.shell.keyboard import ShortcutFilter
from editor.shell.modes import Modes
from editor.shell.palette import open_palette
from editor.shell.toolbar import add_toolbar
from editor.shell.undo_commands import add_undo_commands
from editor.shell.window import MainWindow


def install(window: MainWindow) -> None:
    window.keep(ShortcutFilter(window))
    add_undo_commands(window)
    add_help(window)
    _add_dock_commands(window)
    _add_appearances(window)
    window.add_command(
        "View",
        "Command Palette",
        partial(open_palette, window),
        "Ctrl+K; Ctrl+Shift+P",
        "mdi6.magnify",
        "panels",
    )
    window.installed.connect(partial(add_toolbar, window))
    window.statusBar().setSizeGripEnabled(False)


def _add_dock_commands(window: MainWindow) -> None:
    areas = window.keep(DockAreas(window))
    modes = window.keep(Modes(window))
    window.add_command("Panels", "Hide or Show All Panels", areas.toggle_all, "Ctrl+\\", group="docks")
    for side in AREAS:
        action = window.add_command(
            "Panels",
            f"{side.title()} Panels",
            partial(areas.toggle, side),
            icon=f"mdi6.dock-{side}",
            group="docks",
        )
        action.setToolTip(f"Hide or show the {side} panels")
    window.add_command("Panels", "Reset Panels", modes.reset, group="docks")


def _add_appearances(window: MainWindow) -> None:
    setting, group = window.part(AppearanceSetting), QActionGroup(window)
    window.add_submenu("View", "Appearance", "mdi6.theme-light-dark", "panels")
    for appearance, title in zip(APPEARANCES, ("Follow the System", "Light", "Dark"), strict=True):
        action = group.addAction(window.add_command("Appearance", title, partial(setting.choose, appearance)))
        action.setCheckable(True)
        action.setChecked(appearance == setting.appearance)
