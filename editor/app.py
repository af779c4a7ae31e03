"""Starts the window."""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt

from editor.features import create_window
from editor.files.crashes import CrashHandler
from editor.files.drops import Application, story_folders
from editor.files.feature import show_welcome
from editor.files.files import Files
from editor.files.recovery import Recovery
from editor.files.session import WindowSession
from editor.importing.controller import ImportController
from editor.shell.window import MainWindow
from editor.version import VERSION
from model.importers.registry import SUFFIXES


def open_editor(paths: Sequence[Path]) -> int:
    application = Application(["cuechart"])
    application.setApplicationVersion(VERSION)
    defer_full_collections()
    application.applicationStateChanged.connect(_collect_when_inactive)
    window = create_window()
    sys.excepthook = CrashHandler(window).hook
    start(window, paths)
    return application.exec()


def defer_full_collections() -> None:
    """Keeps the garbage collector's pauses short.

    A collection stops every thread, and a full one takes a quarter of a second at 5,000 states. So the young
    generations stay small, and the oldest is rarely collected while the designer is working.
    """
    gc.set_threshold(2000, 10, 500)


def _collect_when_inactive(state: Qt.ApplicationState) -> None:
    if state != Qt.ApplicationState.ApplicationActive:
        gc.collect()


def start(window: MainWindow, paths: Sequence[Path]) -> None:
    """Shows the window with these charts, or those of last time, or else the samples. Others are imported."""
    session, recovery = window.part(WindowSession), window.part(Recovery)

    def save_session() -> bool:
        session.remember()
        recovery.finish()
        return True

    # Last, so that it runs only once nothing else keeps the window open.
    window.close_guards.append(save_session)
    session.restore_layout()
    window.show()
    sources = [each for each in paths if each.suffix.lower() in SUFFIXES and not each.is_dir()]
    sources += story_folders(window, paths)
    session.open([each for each in paths if each not in sources])
    if window.part(Files).is_empty() and not session.folder:
        show_welcome(window)
    recovery.offer()
    if sources:
        window.part(ImportController).open(sources)
