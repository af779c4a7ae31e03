"""The row of buttons for what a designer does most."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

from editor.shell.window import MainWindow

LEFT = (
    ("New Chart", "Open…", "Save"),
    ("Undo", "Redo"),
    ("Group", "Lay Out Chart"),
    ("Find…", "Transitions", "Script View"),
    ("Simulate", "Play the Story", "Export…"),
)
RIGHT = (("Draw", "Write", "Debug"), ("Command Palette",), ("Left Panels", "Bottom Panels", "Right Panels"))
BUTTON_TEXTS = {
    "Draw": "Draw",
    "Write": "Write",
    "Debug": "Debug",
    "Simulate": "Simulate",
    "Play the Story": "Play",
    "Export…": "Export",
    "Command Palette": "Find a command or state",
}
"""The buttons that have words beside their icon."""


def add_toolbar(window: MainWindow) -> None:
    bar = QToolBar("Tools", window, movable=False, iconSize=QSize(18, 18))
    bar.setObjectName("tools")
    bar.toggleViewAction().setVisible(False)
    _fill(bar, window, LEFT)
    bar.addWidget(gap := QWidget())
    gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    _fill(bar, window, RIGHT)
    bar.widgetForAction(window.commands["Command Palette"]).setObjectName("palette")
    window.addToolBar(bar)


def _fill(bar: QToolBar, window: MainWindow, groups: tuple[tuple[str, ...], ...]) -> None:
    for number, titles in enumerate(groups):
        if number:
            bar.addSeparator()
        # A command that has been renamed must not stop the window from opening; a test notices it.
        for title in filter(window.commands.__contains__, titles):
            bar.addAction(action := window.commands[title])
            button = bar.widgetForAction(action)
            button.setAccessibleName(title.rstrip("…"))
            if title in BUTTON_TEXTS and isinstance(button, QToolButton):
                action.setIconText(BUTTON_TEXTS[title])
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
