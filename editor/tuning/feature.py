"""Puts the Tuning panel and its commands in the window."""

from editor.shell.dock import on_first_show
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from model.edits.tuning import add_setting


def install(window: MainWindow) -> None:
    def new_setting() -> None:
        document = window.workspace.document
        chart, key = add_setting(document.chart, shared=document.context.shared)
        document.edit("Add Setting", chart, select=[key])
        window.show_panel(PanelId.TUNING)
        window.commands["Edit in Inspector"].trigger()

    def tune() -> None:
        window.show_panel(PanelId.TUNING).setFocus()

    panel = on_first_show("editor.tuning.panel", "TuningPanel", window)
    window.add_panel(PanelId.TUNING, "Tuning", panel, "bottom", shown=False)
    window.add_command("Insert", "New Setting", new_setting, icon="mdi6.tune-variant", group="declarations")
    window.add_command("Run", "Tune Settings", tune, icon="mdi6.tune-variant", group="tuning")
