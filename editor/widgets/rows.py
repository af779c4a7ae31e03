"""A list or tree of names, each perhaps with a quieter detail on its right."""

from collections.abc import Iterator

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from editor.core.theme import SPACE, theme

KEY = Qt.ItemDataRole.UserRole
DETAIL = Qt.ItemDataRole.UserRole + 1


class Rows(QTreeWidget):
    def __init__(self, name: str, with_details: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setRootIsDecorated(False)
        self.setIndentation(16)
        self.setIconSize(QSize(16, 16))
        self._placeholder, self._with_details = "", with_details

    def add_row(
        self, parent: QTreeWidgetItem | None, title: str, detail: str = "", key: str = ""
    ) -> QTreeWidgetItem:
        item = QTreeWidgetItem([title])
        item.setData(0, KEY, key)
        item.setData(0, DETAIL, detail)
        (parent or self.invisibleRootItem()).addChild(item)
        return item

    def reuse(self, count: int) -> list[QTreeWidgetItem]:
        """Exactly this many rows, to be filled in. Those that are there stay, and so does the selection."""
        while self.topLevelItemCount() > count:
            self.takeTopLevelItem(count)
        return [self.topLevelItem(place) or self.add_row(None, "") for place in range(count)]

    def say_when_empty(self, text: str) -> None:
        self._placeholder = text
        self.viewport().update()

    def rows_in(self, area: QRect) -> Iterator[QTreeWidgetItem]:
        item: QTreeWidgetItem | None = self.itemAt(0, area.top())
        while item and self.visualItemRect(item).top() <= area.bottom():
            yield item
            item = self.itemBelow(item)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setPen(QColor(theme().colours.muted))
            if not self.topLevelItemCount():
                area = self.viewport().rect().adjusted(2 * SPACE, SPACE, -2 * SPACE, -SPACE)
                painter.drawText(
                    area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._placeholder
                )
            for item in self.rows_in(event.rect()) if self._with_details else ():
                if detail := item.data(0, DETAIL):
                    self._paint_detail(painter, item, detail)

    def _paint_detail(self, painter: QPainter, item: QTreeWidgetItem, detail: str) -> None:
        """It gets the room that the name leaves."""
        metrics = self.fontMetrics()
        name = metrics.horizontalAdvance(item.text(0))
        area = self.visualItemRect(item).adjusted(name + 5 * SPACE, 0, -SPACE, 0)
        if area.width() > 3 * SPACE:
            shown = metrics.elidedText(detail, Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, shown)
