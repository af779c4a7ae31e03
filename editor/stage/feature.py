"""Installs the stage's panel and command in the window."""

from functools import partial

from editor.shell.dock import on_first_show
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow


def install(window: MainWindow) -> None:
    window.add_panel(
        PanelId.STAGE,
        "Stage",
        on_first_show("editor.stage.panel", "StagePanel", window),
        "right",
        shown=False,
    )
    show = partial(window.show_panel, PanelId.STAGE)
    window.add_command("Project", "Play on the Stage", show, icon="mdi6.drama-masks", group="across")
