"""Starts the window."""

import sys
from collections.abc import Sequence
from pathlib import Path

from editor.features import create_window
from editor.files.crashes import Crashes
from editor.files.drops import Application
from editor.files.feature import show_welcome
from editor.files.files import Files
from editor.files.recovery import Recovery
from editor.files.session import Session
from editor.importing.importing import SUFFIXES, Importing
from editor.shell.window import MainWindow
from editor.version import VERSION


def open_editor(paths: Sequence[Path]) -> int:
    application = Application(["cuechart"])
    application.setApplicationVersion(VERSION)
    window = create_window()
    sys.excepthook = Crashes(window).hook
    start(window, paths)
    return application.exec()


def start(window: MainWindow, paths: Sequence[Path]) -> None:
    """Shows the window with these charts, or those of last time, or else the samples. Tables are imported."""
    session, recovery = window.part(Session), window.part(Recovery)

    def leave() -> bool:
        session.remember()
        recovery.finish()
        return True

    # Last, so that it runs only once nothing else keeps the window open.
    window.close_guards.append(leave)
    session.restore_layout()
    window.show()
    sources = [each for each in paths if each.suffix.lower() in SUFFIXES and not each.is_dir()]
    session.open([each for each in paths if each not in sources])
    if window.part(Files).is_empty() and not session.folder:
        show_welcome(window)
    recovery.offer()
    for source in sources:
        window.part(Importing).open(source)
