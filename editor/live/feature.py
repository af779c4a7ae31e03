"""Installs the Game panel and its commands in the window."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from editor.live.project_link import ProjectLink
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow

if TYPE_CHECKING:
    from editor.live.parts import LiveParts

_MENU = "Running Game"


def install(window: MainWindow) -> None:
    project = window.keep(ProjectLink(window))

    @cache
    def parts() -> "LiveParts":
        from editor.live.parts import LiveParts

        return LiveParts(window, project)

    def panel() -> QWidget:
        from editor.live.panel import GamePanel

        return GamePanel(parts())

    def add(title: str, run: Callable[[], object], keys: str = "", icon: str = "") -> QAction:
        return window.add_command(_MENU, title, run, keys, icon and f"mdi6.{icon}")

    window.add_panel(PanelId.GAME, "Game", panel, "left", shown=False)
    project.changed.connect(lambda: parts().link.listen() if project.linked else None)
    window.add_submenu("Run", _MENU, "mdi6.access-point", "files")
    add("Watch the Running Game", partial(window.show_panel, PanelId.GAME), icon="access-point")
    pause = add("Pause the Game", lambda: parts().toggle_pause(), "Ctrl+Shift+F6", "pause")
    tint = add("Tint by Use", lambda: parts().usage.set_shown(tint.isChecked()), icon="fire")
    afresh = add("Count Use Afresh", lambda: parts().usage.count_afresh())
    only = add("Stop Only the Watched Character", lambda: parts().link.stop_only_watched(only.isChecked()))
    remove = add("Remove the Link", project.remove)
    project.changed.connect(lambda: remove.setEnabled(bool(project.linked)))
    for each in (pause, tint, only):
        each.setCheckable(True)
    for each in (pause, afresh, remove):
        each.setEnabled(False)
