"""Paints a cell's number beside its slider, and makes the field in which a value is typed or picked."""

from PySide6.QtCore import QAbstractItemModel, QObject, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QLineEdit, QStyle, QStyleOptionViewItem, QWidget

from editor.core.theme import SPACE, theme
from editor.tuning.table_model import TuningModel
from editor.widgets.controls import Dropdown
from editor.widgets.grid import Index, Role
from editor.widgets.text_delegate import TextDelegate

HANDLE_RADIUS = 5
_NUMBER_WIDTH = 56


def track_of(cell: QRect) -> QRect:
    """Where a slider's handle can be, across the cell's whole height."""
    return cell.adjusted(_NUMBER_WIDTH + HANDLE_RADIUS, 0, -SPACE - HANDLE_RADIUS, 0)


class CellDelegate(TextDelegate):
    def __init__(self, parent: QObject, model: TuningModel) -> None:
        super().__init__(parent)
        self._model = model

    def field_for(self, parent: QWidget, index: Index) -> QLineEdit:
        field = QLineEdit(index.data(Role.EditRole), parent)
        field.selectAll()
        return field

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        if not (options := self._model.options_at(index.row())):
            return super().createEditor(parent, option, index)
        self._open = box = Dropdown("Value", {each: each for each in options})
        box.setParent(parent)
        box.show_value(index.data(Role.EditRole))
        box.activated.connect(self.finish)
        return box

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if not isinstance(editor, Dropdown):
            super().setModelData(editor, model, index)
        elif editor.currentIndex() >= 0:
            model.setData(index, editor.currentData())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """The stylesheet would give a selected cell's text one colour, inherited or not."""
        colours, cell = theme().colours, self._model.cell(index.row(), index.column())
        scale, value = self._model.scale_at(index), self._model.value_at(index.row(), index.column())
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.selected))
        room = option.rect.adjusted(SPACE, 0, 0, 0)
        if scale and not isinstance(value, str):
            room.setWidth(_NUMBER_WIDTH - SPACE)
            is_inherited = self._model.is_inherited(index.row(), index.column())
            _paint_slider(painter, track_of(option.rect), scale.fraction_of(value), is_inherited)
        painter.setPen(QColor(getattr(colours, cell.colour or "text")))
        text = QFontMetrics(option.font).elidedText(index.data(), Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)
        painter.restore()


def _paint_slider(painter: QPainter, track: QRect, fraction: float, is_inherited: bool) -> None:
    colours, middle = theme().colours, track.center().y() + 1
    colour = QColor(colours.faint if is_inherited else colours.accent)
    start, handle, end = (QPointF(track.left() + each * track.width(), middle) for each in (0, fraction, 1))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for stroke, stop in ((QColor(colours.border), end), (colour, handle)):
        painter.setPen(QPen(stroke, 3, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        painter.drawLine(start, stop)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawEllipse(handle, HANDLE_RADIUS, HANDLE_RADIUS)
