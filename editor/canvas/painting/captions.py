"""Captions: words that keep a readable size on the screen, wrapped to the space that a low zoom leaves."""

import re
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QFont, QPainter

from editor.canvas.painting.styles import TextStyle, text_style
from model.geometry.shapes import Point, Rect

MIN_SIZE = 7
"""The smallest font that can be read. Sizes here are in screen pixels."""
LINE_HEIGHT = 1.1
MIN_WIDTH = 22
"""In less, only a letter or two of a longer word would show."""
_SIDE_MARGIN = 1.5
_SQUEEZE = 0.88
_MAX_LINES = 4
_PIECES = re.compile(r".+?(?:[ _/-]+|(?<=[a-z])(?=[A-Z])|(?<=[\u3000-\u9fff])|$)")
"""A line may break after a space or a joining mark, within CamelCase, and in Chinese or Japanese."""


class Caption(NamedTuple):
    lines: tuple[str, ...]
    style: TextStyle
    width: float
    height: float
    is_whole: bool
    """Whether all of its text shows."""

    def rect(self, centre: Point, space: Rect, zoom: float) -> Rect:
        """Its place on the canvas: as near to `centre` as `space` allows."""
        width, height = self.width / zoom, self.height / zoom
        x = max(space.left, min(centre[0] - width / 2, space.right - width))
        y = max(space.top, min(centre[1] - height / 2, space.bottom - height))
        return Rect.sized(x, y, width, height)

    def paint(self, painter: QPainter, colour: str, rect: Rect, zoom: float) -> None:
        # Drawn in screen pixels, so that a few sizes of glyphs serve every zoom.
        painter.save()
        painter.translate(rect.left, rect.top)
        painter.scale(1 / zoom, 1 / zoom)
        step = self.height / len(self.lines)
        for number, line in enumerate(self.lines):
            row = Rect(_SIDE_MARGIN, number * step, self.width - _SIDE_MARGIN, (number + 1) * step)
            self.style.draw_centred(painter, line, colour, row)
        painter.restore()


def fit_caption(text: str, space: Rect, zoom: float, size: int, weight: QFont.Weight) -> Caption | None:
    """The text as large as it fits, up to `size`, or else its beginning. None if too little would show."""
    width, height = int(space.width * zoom), int(space.height * zoom)
    if not text or height < MIN_SIZE * LINE_HEIGHT or width < MIN_SIZE:
        return None
    return _fit(text, min(width, 400), min(height, 60), text_style(size, weight))


@lru_cache(maxsize=8192)
def _fit(text: str, width: int, height: int, largest: TextStyle) -> Caption | None:
    available, pieces = width - 2 * _SIDE_MARGIN, _PIECES.findall(text)
    for size in range(largest.font.pixelSize(), MIN_SIZE - 1, -1):
        if most_lines := min(int(height / (size * LINE_HEIGHT)), _MAX_LINES):
            style = text_style(size, largest.font.weight())
            lines = _wrap(pieces, style, available / _SQUEEZE, most_lines)
            widest = max(map(style.width, lines))
            is_whole = widest * _SQUEEZE <= available
            if is_whole or (size == MIN_SIZE and width >= MIN_WIDTH):
                caption_width = min(widest, available) + 2 * _SIDE_MARGIN
                return Caption(lines, style, caption_width, len(lines) * size * LINE_HEIGHT, is_whole)
    return None


def _wrap(pieces: list[str], style: TextStyle, width: float, most_lines: int) -> tuple[str, ...]:
    """The last line takes all that is left, and is elided when it is drawn."""
    lines, used = [""], 0.0
    for piece in pieces:
        if lines[-1] and len(lines) < most_lines and used + style.width(piece.rstrip()) > width:
            lines.append("")
            used = 0
        lines[-1] += piece
        used += style.width(piece)
    return tuple(line.rstrip() for line in lines)
