"""Icons that take their colour from the theme each time they are drawn.

They are glyphs of the Material Design font that qtawesome ships. Importing qtawesome itself would load
twelve fonts and add a third of a second to every start.
"""

import json
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap

from editor.core.theme import theme


@cache
def icon(name: str, token: str = "text") -> QIcon:
    """`name` is like "mdi6.play". `token` is a field of `theme.Colours`, or a fixed "#rrggbb"."""
    return QIcon(_Engine(name, token))


@lru_cache(maxsize=1024)
def glyph(name: str, colour: str, pixels: int) -> QPixmap:
    """A square picture of an icon, for code that paints."""
    family, codes = _font()
    font = QFont(family)
    font.setPixelSize(max(pixels, 1))
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    character = chr(int(codes[name.removeprefix("mdi6.")], 16))
    picture = QPixmap(max(pixels, 1), max(pixels, 1))
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, character)
    return picture


@cache
def _font() -> tuple[str, dict[str, str]]:
    package = find_spec("qtawesome")
    assert package and package.origin
    folder = Path(package.origin).parent / "fonts"
    font = QFontDatabase.addApplicationFont(str(next(folder.glob("materialdesignicons6-*.ttf"))))
    codes = json.loads(next(folder.glob("materialdesignicons6-*.json")).read_bytes())
    return QFontDatabase.applicationFontFamilies(font)[0], codes


class _Engine(QIconEngine):
    def __init__(self, name: str, token: str) -> None:
        super().__init__()
        self.name, self.token = name, token

    def clone(self) -> QIconEngine:
        return _Engine(self.name, self.token)

    def actualSize(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QSize:
        return QSize(side := min(size.width(), size.height()), side)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        token = "faint" if mode == QIcon.Mode.Disabled else self.token
        colour = token if token.startswith("#") else getattr(theme().colours, token)
        return QPixmap(glyph(self.name, colour, min(size.width(), size.height())))

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        square = QRect(rect.topLeft(), self.actualSize(rect.size(), mode, state))
        square.moveCenter(rect.center())
        pixels = square.size() * painter.device().devicePixelRatioF()
        painter.drawPixmap(square, self.pixmap(pixels, mode, state))
