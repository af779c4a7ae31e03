"""Applies the light or dark theme to the application, as a palette and a stylesheet."""

from dataclasses import asdict
from functools import cache
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from editor.core.font import interface_font
from editor.core.home import settings
from editor.core.theme import DARK, LIGHT, RADIUS, Colours, theme

IMAGES = Path(__file__).parent / "images"
APPEARANCES = ("system", "light", "dark")
_Role = QPalette.ColorRole
_ROLES = {
    "panel": (_Role.Window,),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText, _Role.HighlightedText),
    "field": (_Role.Base,),
    "canvas": (_Role.AlternateBase,),
    "card": (_Role.Button, _Role.ToolTipBase, _Role.Light),
    "arrow": (_Role.PlaceholderText,),
    "selected": (_Role.Highlight,),
    "accent": (_Role.Accent, _Role.Link, _Role.LinkVisited),
    "border": (_Role.Mid, _Role.Dark, _Role.Shadow),
    "line": (_Role.Midlight,),
}


class AppearanceSetting(QObject):
    """Follows the system unless the designer has chosen an appearance."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        saved = settings().value("appearance")
        self.appearance = saved if saved in APPEARANCES else "system"
        QApplication.styleHints().colorSchemeChanged.connect(self._select_theme)
        _set_up_style()
        self._select_theme()

    def choose(self, appearance: str) -> None:
        self.appearance = appearance
        settings().setValue("appearance", appearance)
        self._select_theme()

    def _select_theme(self) -> None:
        dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme().use({"light": LIGHT, "dark": DARK}.get(self.appearance, DARK if dark else LIGHT))


@cache
def _set_up_style() -> None:
    QApplication.setStyle("Fusion")
    QApplication.setWindowIcon(QIcon(str(IMAGES / "cuechart.svg")))
    if (font := interface_font()) != QApplication.font():
        QApplication.setFont(font)
    theme().changed.connect(_apply_theme)
    _apply_theme()


def _apply_theme() -> None:
    application, colours = QApplication.instance(), theme().colours
    assert isinstance(application, QApplication)
    application.setPalette(_palette(colours))
    sheet = Template((Path(__file__).parent / "style.qss").read_text(encoding="utf-8"))
    sizes = {"radius": RADIUS - 2, "title_size": round(application.font().pointSizeF() * 1.2)}
    application.setStyleSheet(
        sheet.substitute(asdict(colours) | sizes, images=IMAGES.as_posix(), ticked=LIGHT.accent)
    )


def _palette(colours: Colours) -> QPalette:
    palette = QPalette(QColor(colours.card), QColor(colours.panel))
    for token, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, QColor(getattr(colours, token)))
    for role in _ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours.faint))
    return palette
