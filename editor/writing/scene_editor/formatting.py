"""Colours, underlines and hanging indents. They are worked out for a line only when it comes into sight."""

from zlib import crc32

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QTextBlock, QTextCharFormat, QTextLayout

from editor.assist.indentation import margin_of
from editor.assist.screenplay import ScreenplayRole, screenplay_roles
from editor.assist.utf16 import to_position
from editor.core.theme import DARK, TINTS, theme
from editor.core.writing import Annotation, WritingLink
from editor.writing.scene_editor.binding import ScriptBinding
from editor.writing.scene_editor.checker import ScriptChecker
from editor.writing.scene_editor.text_area import ScriptTextArea
from model.script.syntax.source import indent_of
from model.script.syntax.statements import parse_speech

_COLOURS: dict[ScreenplayRole, str] = {
    "aside": "muted", "narration": "muted", "choice": "choice", "heading": "text", "jump": "accent",
    "code": "active", "keyword": "accent", "literal": "timer", "value": "active", "comment": "muted",
}  # fmt: skip
_SPEAKER_TINTS = [TINTS[name] for name in ("Teal", "Orange", "Pink", "Blue", "Green", "Red")]
_MARGIN_STRETCH = 1.7
"""Spaces are too narrow in a proportional font to show nesting."""
_LONGEST_COLOURED = 4000


class ScriptFormatter:
    def __init__(
        self, area: ScriptTextArea, binding: ScriptBinding, checker: ScriptChecker, link: WritingLink
    ) -> None:
        self._area, self._binding, self._checker, self._link = area, binding, checker, link
        self._generation = 0

    @property
    def space_width(self) -> float:
        """Of one column of a margin."""
        return QFontMetricsF(self._area.font()).horizontalAdvance(" ") * _MARGIN_STRETCH

    def invalidate(self) -> None:
        self._generation += 1
        self._area.viewport().update()

    def annotations(self, text: str) -> list[Annotation]:
        return [each for annotator in self._link.annotators for each in annotator(text)]

    def format_visible(self) -> bool:
        """Says whether anything changed."""
        area, changed = self._area, False
        for block, _ in area.visible_blocks():
            layout = block.layout()
            if layout.preeditAreaText():
                # The input method's own formats are on it.
                block.setUserState(-1)
                continue
            text = block.text()
            stamp = hash((self._generation, text)) & 0x7FFFFFFF
            if block.userState() != stamp:
                block.setUserState(stamp)
                layout.setFormats(self._formats(text, block.blockNumber()))
                area.document().markContentsDirty(block.position(), block.length())
                area.blockBoundingRect(block)
                changed = True
            if not text.isascii() and block.textDirection() == Qt.LayoutDirection.RightToLeft:
                option = layout.textOption()
                option.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
                layout.setTextOption(option)
            if layout.lineCount() > 1:
                changed |= self._hang(block)
        return changed

    def _hang(self, block: QTextBlock) -> bool:
        """Wraps the line again with its later rows indented, which Qt's plain text layout cannot do."""
        layout = block.layout()
        first = layout.lineAt(0)
        left, width = first.x(), first.width()
        if layout.lineAt(1).width() < width:
            return False
        indent = min((indent_of(block.text()) + 2) * self.space_width, width / 2)
        is_right_to_left = block.textDirection() == Qt.LayoutDirection.RightToLeft
        top = 0.0
        layout.beginLayout()
        while (row := layout.createLine()).isValid():
            inset = indent if top else 0
            row.setLeadingIncluded(True)
            row.setLineWidth(width - inset)
            row.setPosition(QPointF(left if is_right_to_left else left + inset, top))
            top += row.height()
        layout.endLayout()
        block.setLineCount(layout.lineCount())
        return True

    def _formats(self, text: str, number: int) -> list[QTextLayout.FormatRange]:
        margin = QTextCharFormat()
        margin.setFontLetterSpacing(100 * _MARGIN_STRETCH)
        looks = [(0, len(margin_of(text)), margin)]
        if len(text) <= _LONGEST_COLOURED:
            looks += ((start, end, self._look(role, text)) for start, end, role in screenplay_roles(text))
            looks += ((x.start, x.end, _underline(x.colour)) for x in self.annotations(text))
        for diagnostic in self._checker.diagnostics.get(number, ()):
            # Something that is missing from the end of the line is shown on its last character.
            start = max(min(diagnostic.span.start, len(text) - 1), 0)
            looks.append((start, min(diagnostic.span.end, len(text)), _underline("error")))
        ranges = []
        for start, end, look in looks:
            each, position = QTextLayout.FormatRange(), to_position(text, start)
            each.start, each.length, each.format = position, to_position(text, end) - position, look
            ranges.append(each)
        return ranges

    def _look(self, role: ScreenplayRole, text: str) -> QTextCharFormat:
        look = QTextCharFormat()
        colour = self._speaker_colour(text) if role == "speaker" else getattr(theme().colours, _COLOURS[role])
        look.setForeground(QColor(colour))
        if role in ("speaker", "heading"):
            look.setFontWeight(QFont.Weight.Bold)
        if role in ("narration", "comment"):
            look.setFontItalic(True)
        if role == "heading":
            look.setFontPointSize(self._area.font().pointSizeF() * 1.25)
        return look

    def _speaker_colour(self, text: str) -> QColor:
        """The speaker's own hue, at a lightness that can be read on the page."""
        name = speech.speaker if (speech := parse_speech(text)) else ""
        speaker = self._binding.names.speakers.get(name)
        usual = _SPEAKER_TINTS[crc32(name.encode(errors="replace")) % len(_SPEAKER_TINTS)]
        colour = QColor((speaker and speaker.colour) or usual)
        lightness = 0.7 if theme().colours is DARK else 0.33
        return QColor.fromHslF(colour.hslHueF(), colour.hslSaturationF(), lightness)


def _underline(colour: str) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
    look.setUnderlineColor(QColor(getattr(theme().colours, colour)))
    return look
