"""Puts the editing panels in the window."""

from editor.panels.sections import InspectorSections
from editor.window import MainWindow


def install(window: MainWindow) -> None:
    window.keep(InspectorSections())
