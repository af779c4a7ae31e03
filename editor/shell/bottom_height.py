"""Gives the bottom panels the height that their contents call for."""

from enum import IntEnum

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QAbstractItemView, QApplication, QWidget

from editor.core.debounce import Debouncer
from editor.shell.dock import Dock
from editor.shell.window import MainWindow

_RETRY_MS = 100
_SHRINK_DELAY_MS = 1200


class _Need(IntEnum):
    """The values are the heights to begin with."""

    HEADING = 0
    """Only the default panel is there, and it lists nothing."""
    LIST = 130
    TABLE = 268
    """Another panel is open."""


class BottomHeight(QObject):
    """A height that the designer drags comes back whenever the same kind of content does."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._fitted: tuple[_Need, int] | None = None
        """The need that was last met, and for a heading the height that it takes."""
        self._dragged: dict[_Need, int] = {}
        self._height_at_press = 0
        self._lists: dict[QWidget, list[QAbstractItemView]] = {}
        self._soon = Debouncer(self, 0, self.fit)
        self._retry = Debouncer(self, _RETRY_MS, self.fit)
        # A mistake that is mended is often followed by the next, and the canvas should not bob.
        self._emptied = Debouncer(self, _SHRINK_DELAY_MS, self.fit)
        window.installEventFilter(self)

    def reset(self) -> None:
        self._dragged = {}
        self._fitted = _Need.TABLE, -1
        self._soon.request()

    def adopt(self) -> None:
        """For when a stored layout has been restored, whose height stays if it is enough."""
        self._fitted = None
        self._soon.request()

    def fit(self) -> None:
        if (front := self._front()) is None:
            return
        need = self._need()
        wanted = need, _heading_height(front) if need is _Need.HEADING else 0
        if wanted == self._fitted or (need is _Need.HEADING and self._emptied.pending):
            return
        if QApplication.mouseButtons() != Qt.MouseButton.NoButton:
            # The canvas must not change under a drag.
            self._retry.request()
            return
        # A tab bar that has just come or gone must be counted first.
        if layout := self._window.layout():
            layout.activate()
        if need is _Need.HEADING:
            height = wanted[1]
        else:
            change = self._dragged.get(need, need.value) - self._height()
            only_grows = need is _Need.TABLE or self._fitted is None
            height = front.height() + (max(change, 0) if only_grows else change)
        self._fitted = wanted
        self._window.resizeDocks([front], [height], Qt.Orientation.Vertical)

    def _shown(self) -> list[Dock]:
        return [each for each in self._window.docks_at("bottom") if not each.isHidden()]

    def _front(self) -> Dock | None:
        return next((each for each in self._shown() if each.showing), None)

    def _height(self) -> int:
        """With the tabs, which belong to the dock only while it is alone."""
        front = self._front()
        centre = self._window.centralWidget()
        return front.geometry().bottom() - centre.geometry().bottom() if front and centre else 0

    def _need(self) -> _Need:
        shown = self._shown()
        if not all(each.shown_by_default for each in shown):
            return _Need.TABLE
        lists = [self._lists_in(each.panel()) for each in shown]
        is_empty = all(views and not any(view.model().rowCount() for view in views) for views in lists)
        return _Need.HEADING if is_empty else _Need.LIST

    def _lists_in(self, panel: QWidget) -> list[QAbstractItemView]:
        if panel not in self._lists:
            self._lists[panel] = list(panel.findChildren(QAbstractItemView))
            panel.installEventFilter(self)
            for model in (each.model() for each in self._lists[panel]):
                model.rowsInserted.connect(self._soon.request)
                model.rowsRemoved.connect(self._emptied.request)
                model.modelReset.connect(self._emptied.request)
        return self._lists[panel]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self._window:
            if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
                self._soon.request()
        elif event.type() == QEvent.Type.MouseButtonPress:
            self._height_at_press = self._height()
        elif event.type() == QEvent.Type.MouseButtonRelease and self._height() != self._height_at_press:
            self._dragged[max(self._need(), _Need.LIST)] = self._height()
        return False


def _heading_height(dock: Dock) -> int:
    """The least that cuts no wrapped text off."""
    panel = dock.panel()
    layout = panel.layout()
    wrapped = layout.totalMinimumHeightForWidth(panel.width()) if layout else 0
    return dock.height() - panel.height() + max(panel.minimumSizeHint().height(), wrapped) + 4
