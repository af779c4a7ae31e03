"""The command palette: every command and every state, by typing a few of its letters."""

from collections.abc import Iterator

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from editor.assist.ranking import best_matches
from editor.shell.window import MainWindow
from editor.widgets.picker import Picker, PickerItem, state_items


def commands_in(
    menu: QMenu, menus: dict[QAction, QMenu], menu_path: str = ""
) -> Iterator[tuple[str, QAction]]:
    """Each command with the menus that lead to it."""
    menu_path += menu.title().replace("&", "")
    for action in menu.actions():
        if action in menus:
            yield from commands_in(menus[action], menus, menu_path + " › ")
        elif action.isVisible() and not action.isSeparator():
            yield menu_path, action


def all_commands(window: MainWindow) -> list[tuple[str, QAction]]:
    menus = {menu.menuAction(): menu for menu in window.menuBar().findChildren(QMenu)}
    return [pair for action in window.menuBar().actions() for pair in commands_in(menus[action], menus)]


def title_of_command(action: QAction) -> str:
    return "&".join(piece.replace("&", "") for piece in action.text().split("&&"))


def keys_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


def open_palette(window: MainWindow) -> None:
    document = window.workspace.document
    commands = [
        PickerItem(
            title_of_command(action),
            " · ".join(filter(None, (menu_path, keys_of(action)))),
            action.icon(),
            action.trigger,
        )
        for menu_path, action in all_commands(window)
        if action.isEnabled() and action is not window.commands["Command Palette"]
    ]

    def go_to(state: str) -> None:
        window.canvas_focus_requested.emit()
        document.reveal(state)

    def search(words: str) -> list[PickerItem]:
        states = state_items(document.chart, words, go_to) if words.strip() else []
        entries = [*commands, *states]
        return best_matches(words, entries, lambda each: each.title, lambda each: each.detail)

    Picker(window, "Type a command or the name of a state", search).open()
