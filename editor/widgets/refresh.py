"""Keeps a panel up to date only while it can be seen."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, SignalInstance
from PySide6.QtWidgets import QWidget


class RefreshWhileVisible(QObject):
    """Calls `refresh` at each signal while the widget is visible. A hidden one catches up when shown."""

    def __init__(self, widget: QWidget, refresh: Callable[[], object], *signals: SignalInstance) -> None:
        super().__init__(widget)
        self._widget, self._refresh, self._stale = widget, refresh, True
        widget.installEventFilter(self)
        for signal in signals:
            signal.connect(self.request)

    def request(self) -> None:
        self._stale = not self._widget.isVisible()
        if not self._stale:
            self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and self._stale:
            self.request()
        return False
