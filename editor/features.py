"""Builds the main window out of its features. Each feature's folder has a `feature.install(window)`."""

from editor.canvas import feature as canvas
from editor.exporting import feature as exporting
from editor.files import feature as files
from editor.importing import feature as importing
from editor.layout import feature as layout
from editor.live import feature as live
from editor.panels import feature as panels
from editor.problems import feature as problems
from editor.projects import feature as projects
from editor.proofing import feature as proofing
from editor.saves import feature as saves
from editor.shell import feature as shell
from editor.shell.window import MainWindow
from editor.simulator import feature as simulator
from editor.simulator.random_play import feature as random_play
from editor.stage import feature as stage
from editor.translation import feature as translation
from editor.tuning import feature as tuning
from editor.versions import feature as versions
from editor.voice import feature as voice
from editor.writing import feature as writing

FEATURES = (
    files,
    shell,
    canvas,
    layout,
    panels,
    simulator,
    tuning,
    problems,
    random_play,
    writing,
    translation,
    importing,
    proofing,
    exporting,
    saves,
    projects,
    voice,
    stage,
    live,
    versions,
)
"""In the order of installation, which is also the order of the menus' items."""


def create_window() -> MainWindow:
    window = MainWindow()
    for feature in FEATURES:
        feature.install(window)
    window.installed.emit()
    return window
