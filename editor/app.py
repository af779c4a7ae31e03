"""Starts the window."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication

from editor.window import MainWindow
from model.storage.chart_file import load_chart


def open_editor(paths: Sequence[Path]) -> int:
    application = QApplication(["cuechart"])
    window = MainWindow()
    for path in paths:
        window.workspace.add(load_chart(path), path)
    window.show()
    return application.exec()
