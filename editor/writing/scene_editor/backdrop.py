"""What is painted under the text: bands for headings and the current line, indent guides and fold marks."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTextBlock

from editor.core.theme import theme
from editor.writing.scene_editor.folding import is_folded
from editor.writing.scene_editor.text_area import ScriptTextArea
from model.script.syntax.nodes import HeadingLine
from model.script.syntax.statements import parse_line


def paint_backdrop(area: ScriptTextArea, current_line: str, space_width: float) -> None:
    colours, width, edge = theme().colours, area.viewport().width(), area.document().documentMargin()
    guide, playing = QColor(colours.line), QColor(colours.active)
    playing.setAlphaF(0.16)
    with QPainter(area.viewport()) as painter:
        for block, place in area.visible_blocks():
            line = area.lines[block.blockNumber()]
            parsed, band = (
                parse_line(line.text),
                QRectF(0, place.top(), width, block.layout().boundingRect().height()),
            )
            if isinstance(parsed, HeadingLine):
                painter.fillRect(band, QColor(colours.hover))
            if current_line and line.id == current_line:
                painter.fillRect(band, playing)
            is_right_to_left = block.textDirection() == Qt.LayoutDirection.RightToLeft
            for column in range(0, min(parsed.indent, 80), 4):
                x = round(edge + (column + 0.5) * space_width)
                painter.fillRect(
                    QRectF(width - x if is_right_to_left else x, band.top(), 1, band.height()), guide
                )
            if is_folded(block):
                _paint_fold_mark(painter, block, place.top(), is_right_to_left)


def _paint_fold_mark(painter: QPainter, block: QTextBlock, top: float, is_right_to_left: bool) -> None:
    layout, colours = block.layout(), theme().colours
    words = layout.lineAt(layout.lineCount() - 1).naturalTextRect().translated(0, top)
    mark = QRectF(
        words.left() - 34 if is_right_to_left else words.right() + 8, words.center().y() - 7, 26, 14
    )
    painter.fillRect(mark, QColor(colours.selected))
    painter.setPen(QColor(colours.accent))
    painter.drawText(mark, Qt.AlignmentFlag.AlignCenter, "···")
