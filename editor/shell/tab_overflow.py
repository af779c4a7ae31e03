"""Keeps the tabs of a row of panels whole. Those that do not fit are listed by a button at its end."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QMenu, QTabBar, QToolButton

from editor.core.debounce import Debouncer
from editor.core.icons import icon
from editor.widgets.messages import menu_text

_WIDTH = 22


class TabOverflow(QToolButton):
    def __init__(self, bar: QTabBar) -> None:
        super().__init__(bar)
        self._bar, self._debouncer = bar, Debouncer(self, 0, self.fit)
        self.setAccessibleName("More panels")
        self.setToolTip("More panels")
        self.setIcon(icon("mdi6.chevron-double-right", "muted"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._list_hidden)
        self.hide()
        bar.installEventFilter(self)
        bar.currentChanged.connect(self._debouncer.request)

    def fit(self) -> None:
        """The tab in front always shows, and then as many as there is room for, from the left."""
        bar, current = self._bar, self._bar.currentIndex()
        widths = {index: bar.tabSizeHint(index).width() for index in range(bar.count())}
        overflows = sum(widths.values()) > bar.width()
        room = bar.width() - _WIDTH * overflows - widths.get(current, 0)
        before = [bar.isTabVisible(index) for index in widths]
        for index, width in widths.items():
            room -= width * (index != current)
            bar.setTabVisible(index, index == current or room >= 0)
        if before != [bar.isTabVisible(index) for index in widths]:
            # This has Qt lay the tabs out again, and scroll back to the first.
            bar.setElideMode(Qt.TextElideMode.ElideNone)
        self.setGeometry(bar.width() - _WIDTH, 0, _WIDTH, bar.height())
        self.setVisible(overflows and len(widths) > 1)
        self.raise_()

    def _list_hidden(self) -> None:
        bar, menu = self._bar, self.menu()
        menu.clear()
        for index in (each for each in range(bar.count()) if not bar.isTabVisible(each)):
            menu.addAction(menu_text(bar.tabText(index)), partial(bar.setCurrentIndex, index))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.StyleChange):
            self._debouncer.request()
        return False
