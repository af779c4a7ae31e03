"""The parts of the window, in the order they are installed. Each module has `install(window)`."""

FEATURES = (
    "editor.files.feature",
    "editor.shell.feature",
    "editor.canvas.feature",
    "editor.layout.feature",
    "editor.panels.feature",
    "editor.simulator.feature",
    "editor.problems.feature",
    "editor.writing.feature",
    "editor.translation.feature",
    "editor.importing.feature",
    "editor.exporting.feature",
    "editor.saves.feature",
    "editor.projects.feature",
    "editor.stage.feature",
    "editor.versions.feature",
)
