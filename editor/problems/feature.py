"""Puts this feature in the window."""

from editor.problems.checker import Checker
from editor.problems.panel import ProblemsPanel
from editor.window import MainWindow


def install(window: MainWindow) -> None:
    checker = window.keep(Checker(window.workspace))
    window.add_panel("Problems", lambda: ProblemsPanel(checker), "bottom")
