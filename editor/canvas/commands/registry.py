"""Adds commands to the window, and keeps each enabled only while it applies to the selection."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from editor.canvas.scene.selection import Selection
from editor.canvas.view import CanvasView, Edited
from editor.shell.window import MainWindow
from model.chart import Chart

When = Callable[[Selection], object]


class Registry:
    def __init__(self, window: MainWindow, view: CanvasView) -> None:
        self.window, self.view = window, view
        self.conditions: list[tuple[QAction, When]] = []
        view.shown.connect(self.enable)
        view.workspace.selection_changed.connect(self.enable)

    @property
    def selection(self) -> Selection:
        return Selection(self.view.document.chart, self.view.chosen)

    def enable(self) -> None:
        selection = self.selection
        for action, when in self.conditions:
            action.setEnabled(bool(when(selection)))

    def group(self, menu: str, name: str = "", anywhere: bool = False) -> "Group":
        """Unless `anywhere`, keys work only on the canvas, as lists and fields want them too."""
        return Group(self, menu, name, anywhere)


@dataclass(frozen=True)
class Group:
    """Commands that stand together in a menu. An icon's name is given without its "mdi6."."""

    registry: Registry
    menu: str
    name: str
    anywhere: bool

    def add(
        self, title: str, keys: str, icon: str, run: Callable[[Selection], object], when: When | None = None
    ) -> QAction:
        registry = self.registry

        def guarded() -> None:
            # Typing that ends as the command starts may have changed what it applies to.
            selection = registry.selection
            if when is None or when(selection):
                run(selection)

        action = registry.window.add_command(
            self.menu, title, guarded, keys, icon and f"mdi6.{icon}", self.name
        )
        if keys and not self.anywhere:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            registry.view.addAction(action)
        if when:
            registry.conditions.append((action, when))
        return action

    def edit(
        self, title: str, keys: str, icon: str, edit: Callable[[Chart, Selection], Edited], when: When
    ) -> QAction:
        """A command that is one edit, with its title as the undo step's."""
        view = self.registry.view
        return self.add(title, keys, icon, lambda s: view.attempt(title, lambda chart: edit(chart, s)), when)
