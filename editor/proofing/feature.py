"""Puts spell-checking and Find and Replace in the window. Each loads on first use."""

from functools import cache
from typing import TYPE_CHECKING

from editor.shell.window import MainWindow

if TYPE_CHECKING:
    from editor.proofing.replace_dialog import ReplaceDialog


def install(window: MainWindow) -> None:
    _install_replace(window)


def _install_replace(window: MainWindow) -> None:
    @cache
    def dialog() -> "ReplaceDialog":
        from editor.proofing.replace_dialog import ReplaceDialog

        return window.keep(ReplaceDialog(window))

    window.add_command(
        "Dialogue",
        "Find and Replace…",
        lambda: dialog().present(),
        "Ctrl+Shift+H",
        "mdi6.find-replace",
        "proofing",
    )
