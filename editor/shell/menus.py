"""The menu bar, in which commands of one group stand together."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

_TITLES = ("&File", "&Edit", "&Insert", "&Arrange", "&View", "&Run", "&Dialogue", "&Project", "&Help")
_FINAL_GROUPS = ("panels", "docks", "quit")


class Menus:
    """Groups come in the order of their first use, except that a few end their menus."""

    def __init__(self, bar: QMenuBar) -> None:
        self.by_name = {title.replace("&", ""): bar.addMenu(title) for title in _TITLES}
        self._separators: dict[str, dict[str, QAction]] = {name: {} for name in self.by_name}

    def add_submenu(self, name: str, title: str, group: str) -> QMenu:
        submenu = self.by_name[title] = QMenu(title, self.by_name[name])
        self._separators[title] = {}
        self.add(name, submenu.menuAction(), group)
        return submenu

    def add(self, name: str, action: QAction, group: str) -> None:
        menu, separators = self.by_name[name], self._separators[name]
        if group not in separators:
            # A menu hides a separator that comes first.
            separators[group] = separator = QAction(menu)
            separator.setSeparator(True)
            _insert(
                menu,
                separator,
                next((separators[x] for x in _FINAL_GROUPS if x in separators and x != group), None),
            )
        actions = menu.actions()
        later = actions[actions.index(separators[group]) + 1 :]
        _insert(menu, action, next((each for each in later if each.isSeparator()), None))


def _insert(menu: QMenu, action: QAction, before: QAction | None) -> None:
    if before:
        menu.insertAction(before, action)
    else:
        menu.addAction(action)
