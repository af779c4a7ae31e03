"""Puts projects, linked charts, the stage and version control in the window."""

from editor.team.dependencies import Dependencies
from editor.team.open_project import OpenProject
from editor.window import MainWindow


def install(window: MainWindow) -> None:
    window.keep(OpenProject(window))
    window.keep(Dependencies(window))
