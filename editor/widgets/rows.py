"""A list or tree of names, each perhaps with a quieter detail on its right."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from editor.theme import SPACE, theme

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
        self._when_empty = ""
        if with_details:
            self.setItemDelegate(_WithDetail(self))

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

    def say_when_empty(self, words: str) -> None:
        self._when_empty = words
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.topLevelItemCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme().colours.muted))
                room = self.viewport().rect().adjusted(2 * SPACE, SPACE, -2 * SPACE, -SPACE)
                painter.drawText(
                    room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._when_empty
                )


class _WithDetail(QStyledItemDelegate):
    """The detail gets the room that the name leaves."""

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        metrics = option.fontMetrics
        room = option.rect.adjusted(metrics.horizontalAdvance(index.data() or "") + 5 * SPACE, 0, -SPACE, 0)
        if (detail := index.data(DETAIL)) and room.width() > 3 * SPACE:
            painter.save()
            painter.setPen(QColor(theme().colours.muted))
            shown = metrics.elidedText(detail, Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, shown)
            painter.restore()
