"""The font of the window, and of pictures drawn without one."""

from PySide6.QtGui import QFont, QGuiApplication


def interface_font() -> QFont:
    font = QGuiApplication.font()
    if font.family() in ("Sans Serif", "DejaVu Sans"):
        # No desktop has chosen a font, and Qt's own choice is too wide for the panels.
        font.setFamilies(["Inter", "Noto Sans", "Cantarell", "Liberation Sans", font.family()])
        font.setPointSizeF(9.5)
    return font
