"""Puts version control in the window."""

from functools import partial

from editor.shell.dock import on_first_show
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.versions import commands
from editor.widgets.notices import Notices


def install(window: MainWindow) -> None:
    changes = on_first_show("editor.versions.changes", "Changes", window)
    window.add_panel(PanelId.CHANGES, "Changes", changes, "bottom", shown=False)
    conflicts = on_first_show("editor.versions.conflicts", "Conflicts", window)
    window.add_panel(PanelId.CONFLICTS, "Conflicts", conflicts, "bottom", shown=False)
    for title, run, icon in (
        ("Compare with Last Commit", commands.compare_with_commit, "mdi6.source-commit"),
        ("Compare with a File…", commands.compare_with_file, "mdi6.file-compare"),
        ("Set Up Git Merging", commands.set_up_git, "mdi6.source-merge"),
    ):
        attempt = partial(window.part(Notices).attempt, partial(run, window))
        window.add_command("Project", title, attempt, icon=icon, group="versions")
    window.keep(commands.ConflictWatcher(window))
    window.keep(commands.GitSetupWatcher(window))
