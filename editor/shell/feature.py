"""Puts this feature in the window."""

from editor.window import MainWindow


def install(window: MainWindow) -> None:
    pass
