"""Adds commands to the window, and keeps each enabled only while it applies to the selection."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from editor.canvas.scene.selection import SelectionInfo
from editor.canvas.view import CanvasView, EditResult
from editor.shell.window import MainWindow
from model.chart import Chart

Condition = Callable[[SelectionInfo], object]


class CommandRegistry:
    def __init__(self, window: MainWindow, view: CanvasView) -> None:
        self.window, self.view = window, view
        self.conditions: list[tuple[QAction, Condition]] = []
        view.shown.connect(self.update_enabled)
        view.workspace.selection_changed.connect(self.update_enabled)

    @property
    def selection(self) -> SelectionInfo:
        return SelectionInfo(self.view.document.chart, self.view.selected_ids)

    def update_enabled(self) -> None:
        selection = self.selection
        for action, when in self.conditions:
            action.setEnabled(bool(when(selection)))

    def group(self, menu: str, name: str = "", window_wide: bool = False) -> "CommandGroup":
        """A group of menu commands.

        Unless `window_wide`, their shortcuts work only while the canvas has focus.
        """
        return CommandGroup(self, menu, name, window_wide)


@dataclass(frozen=True)
class CommandGroup:
    """Commands that stand together in a menu. An icon's name is given without its "mdi6."."""

    registry: CommandRegistry
    menu: str
    name: str
    window_wide: bool

    def add(
        self,
        title: str,
        keys: str,
        icon: str,
        run: Callable[[SelectionInfo], object],
        when: Condition | None = None,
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
        if keys and not self.window_wide:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            registry.view.addAction(action)
        if when:
            registry.conditions.append((action, when))
        return action

    def edit(
        self,
        title: str,
        keys: str,
        icon: str,
        edit: Callable[[Chart, SelectionInfo], EditResult],
        when: Condition,
    ) -> QAction:
        """A command that is one edit, with its title as the undo step's."""
        view = self.registry.view
        return self.add(
            title,
            keys,
            icon,
            lambda selection: view.apply_edit(title, lambda chart: edit(chart, selection)),
            when,
        )
