"""Starts the window."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication

from editor.files.feature import show_welcome
from editor.files.files import Files
from editor.files.session import Session
from editor.version import VERSION
from editor.window import MainWindow


def open_editor(paths: Sequence[Path]) -> int:
    application = QApplication(["cuechart"])
    application.setApplicationVersion(VERSION)
    window = MainWindow()
    start(window, paths)
    return application.exec()


def start(window: MainWindow, paths: Sequence[Path]) -> None:
    """Shows the window with these charts, or those of last time, or else the samples."""
    session = window.part(Session)
    session.restore_layout()
    window.close_guards.append(lambda: session.remember() is None)
    window.show()
    session.open(paths)
    if window.part(Files).is_empty() and not session.folder:
        show_welcome(window)
