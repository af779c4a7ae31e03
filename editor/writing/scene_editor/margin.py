"""The margin: breakpoints, coverage and use, the current line, badges, line numbers and fold arrows."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from editor.core.document import Mark
from editor.core.font import interface_font
from editor.core.icons import glyph
from editor.core.theme import theme
from editor.core.writing import LineBadge, WritingLink
from editor.widgets.messages import tooltip
from editor.writing.scene_editor.binding import ScriptBinding
from editor.writing.scene_editor.checker import ScriptChecker
from editor.writing.scene_editor.folding import Folding, is_folded
from editor.writing.scene_editor.text_area import ScriptTextArea

_MARKS_WIDTH = 20
_BADGES_WIDTH = 20
_FOLDS_WIDTH = 18
_ICON = 16
_BARS = {
    "unused": "faint", "covered": "active", "uncovered": "warning", "added": "active", "changed": "timer",
}  # fmt: skip


class ScriptMargin(QWidget):
    line_clicked = Signal(int)

    def __init__(
        self,
        area: ScriptTextArea,
        binding: ScriptBinding,
        checker: ScriptChecker,
        folding: Folding,
        link: WritingLink,
    ) -> None:
        super().__init__(area)
        self._area, self._binding, self._checker = area, binding, checker
        self._folding, self._link = folding, link
        self.setFont(interface_font())
        self.setAccessibleName("Margin")

    def wanted_width(self) -> int:
        digits = max(len(str(self._area.blockCount())), 2)
        columns = _MARKS_WIDTH + _BADGES_WIDTH * bool(self._link.badges) + _FOLDS_WIDTH
        return columns + self.fontMetrics().horizontalAdvance("9" * digits) + 2

    def badge_at(self, number: int) -> LineBadge | None:
        return self._link.badges.get(self._area.buffer.id_at(number))

    def _is_on_badge(self, number: int, x: float) -> bool:
        return bool(self.badge_at(number)) and 0 <= x - _MARKS_WIDTH < _BADGES_WIDTH

    def marks_at(self, number: int) -> list[str]:
        key = self._area.buffer.id_at(number)
        kinds: list[str] = [mark.kind for mark in self._marks_of_line(number)]
        return [*kinds, "current"] if key and key == self._link.current_line else kinds

    def _marks_of_line(self, number: int) -> list[Mark]:
        key = self._area.buffer.id_at(number)
        return self._binding.document.marks_of(key) if key else []

    def _line_at(self, y: float) -> int | None:
        places = self._area.visible_blocks()
        return next(
            (block.blockNumber() for block, place in places if place.top() <= y < place.bottom()), None
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        area, colours, here = self._area, theme().colours, self._area.line_number
        numbers_width = self.width() - _FOLDS_WIDTH
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for block, place in area.visible_blocks():
                number = block.blockNumber()
                row = QRectF(0, place.top(), numbers_width, block.layout().lineAt(0).height())
                for mark in self._marks_of_line(number):
                    if mark.kind == "used":
                        tint = QColor(colours.timer)
                        tint.setAlphaF(0.1 + 0.45 * mark.strength)
                        painter.fillRect(QRectF(0, place.top(), self.width(), place.height()), tint)
                self._paint_marks(painter, self.marks_at(number), row, place.height())
                if badge := self.badge_at(number):
                    self._paint_icon(painter, badge.icon, getattr(colours, badge.colour), _MARKS_WIDTH, row)
                is_wrong = number in self._checker.diagnostics
                is_strong = number == here or "used" in self.marks_at(number)
                painter.setPen(
                    QColor(colours.error if is_wrong else colours.text if is_strong else colours.faint)
                )
                painter.drawText(
                    row, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, str(number + 1)
                )
                if is_folded(block):
                    self._paint_icon(painter, "chevron-right", colours.accent, numbers_width + 2, row)
                elif self._folding.can_fold(number):
                    self._paint_icon(painter, "chevron-down", colours.faint, numbers_width + 2, row)

    def _paint_marks(self, painter: QPainter, kinds: list[str], row: QRectF, height: float) -> None:
        colours = theme().colours
        for kind in filter(_BARS.__contains__, kinds):
            painter.fillRect(QRectF(0, row.top(), 3, height), QColor(getattr(colours, _BARS[kind])))
        if "breakpoint" in kinds:
            self._paint_icon(painter, "circle", colours.error, 4, row)
        if "current" in kinds:
            self._paint_icon(
                painter, "play", colours.card if "breakpoint" in kinds else colours.active, 4, row
            )

    def _paint_icon(self, painter: QPainter, name: str, colour: str, left: float, row: QRectF) -> None:
        picture = glyph(f"mdi6.{name}", colour, round(_ICON * self.devicePixelRatioF()))
        corner = QPointF(left, round(row.center().y() - _ICON / 2))
        painter.drawPixmap(QRectF(corner.x(), corner.y(), _ICON, _ICON), picture, QRectF(picture.rect()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (number := self._line_at(event.pos().y())) is not None:
            texts = [mark.text for mark in self._marks_of_line(number) if mark.text]
            if (badge := self.badge_at(number)) and self._is_on_badge(number, event.pos().x()):
                texts = [badge.tip]
            QToolTip.showText(event.globalPos(), tooltip("\n".join(texts)), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        number = self._line_at(event.position().y())
        if number is None or event.button() != Qt.MouseButton.LeftButton:
            return
        if event.position().x() >= self.width() - _FOLDS_WIDTH:
            self._folding.toggle(number)
        elif self._is_on_badge(number, event.position().x()):
            self._link.badge_clicked.emit(self._area.buffer.id_at(number))
        else:
            self.line_clicked.emit(number)
