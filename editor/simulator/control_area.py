"""The scrolling area that holds the controls under a transcript."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QApplication, QScrollArea, QSizePolicy, QWidget

from editor.core.theme import SPACE
from editor.simulator.layouts import GAP, column

_Bar = Qt.ScrollBarPolicy


class ControlArea(QScrollArea):
    """A scroll area that is as tall as its contents, up to a share of the panel."""

    def __init__(self, panel: QWidget, share: float, *parts: QWidget) -> None:
        super().__init__()
        self._panel, self._share = panel, share
        self._parts = parts
        self._inside = QWidget()
        self._column = column(self._inside)
        self._column.setContentsMargins(SPACE, GAP, SPACE, GAP)
        for part in parts:
            self._column.addWidget(part)
        self._column.addStretch()
        self.setHorizontalScrollBarPolicy(_Bar.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setWidget(self._inside)

    def holds_any(self) -> bool:
        return not all(each.isHidden() for each in self._parts)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, min(self.sizeHint().height(), 40))

    def sizeHint(self) -> QSize:
        wanted = self._height_at(self.width())
        return QSize(240, min(wanted, int(self._panel.height() * self._share)))

    def _height_at(self, width: int) -> int:
        rows = self._column
        return rows.totalHeightForWidth(width) if rows.hasHeightForWidth() else rows.totalSizeHint().height()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            # It takes its new height first, or a scroll bar would come and go and move everything twice.
            self.updateGeometry()
            QApplication.sendPostedEvents(self.parentWidget(), QEvent.Type.LayoutRequest)
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            scrolls = self._height_at(self.width()) > self.height()
            self.setVerticalScrollBarPolicy(_Bar.ScrollBarAlwaysOn if scrolls else _Bar.ScrollBarAlwaysOff)
            bar_width = self.verticalScrollBar().sizeHint().width() if scrolls else 0
            width = self.width() - bar_width
            self._inside.resize(width, self._height_at(width))
        return super().event(event)
