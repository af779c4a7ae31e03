"""Messages on the canvas: what a gesture will do, why an edit was refused, and how to begin."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QHBoxLayout

from editor.canvas.controls.overlay_panel import OverlayPanel
from editor.canvas.painting.styles import NO_BRUSH, pen, qrect, text_style
from editor.canvas.painting.symbols import paint_symbol
from editor.canvas.tooltips import announce
from editor.canvas.view import CanvasView
from editor.core.theme import RADIUS, SPACE, theme
from editor.widgets.messages import plain_label
from model.chart.titles import one_line
from model.geometry.shapes import Rect

_EMPTY_STATE_LINES = (
    "Double-click anywhere, or press N, to make your first state.",
    "Then drag from a + beside it to draw an arrow.",
    "You can also paste a table of transitions from a spreadsheet.",
)


class Hint(OverlayPanel):
    def __init__(self, view: CanvasView, margin: int = SPACE) -> None:
        super().__init__(view, "Hint", Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.label = plain_label(wrap=True)
        row = QHBoxLayout(self)
        row.setContentsMargins(12, margin, 12, margin)
        row.addWidget(self.label)
        self._hide_timer = QTimer(self, singleShot=True, interval=7000)
        self._hide_timer.timeout.connect(lambda: self.show_text(""))
        self.hide()

    def sizeHint(self) -> QSize:
        width = min(
            self.fontMetrics().horizontalAdvance(self.label.text()) + 30, self.view.width() - 2 * SPACE, 560
        )
        return QSize(width, self.heightForWidth(width))

    def show_text(self, text: str) -> None:
        self._hide_timer.stop()
        if (text := one_line(text, 300)) != self.label.text():
            self.label.setText(text)
            self.setVisible(bool(text))
            self.reposition()
            self.raise_()
            announce(self.view, text)

    def show_briefly(self, text: str) -> None:
        self.show_text(text)
        self._hide_timer.start()


def paint_empty_state(view: CanvasView, painter: QPainter) -> None:
    """Paints the instructions that an empty canvas shows."""
    if view.scene.drawing.rects:
        return
    colours, x, y = theme().colours, view.width() / 2, view.height() / 2 - 72
    painter.setPen(pen(colours.arrow, 1.25, dashed=True))
    painter.setBrush(NO_BRUSH)
    painter.drawRoundedRect(qrect(Rect.centred((x, y), 112, 48)), RADIUS, RADIUS)
    paint_symbol(painter, "plus", colours.arrow, x, y)
    room = view.width() - 4 * SPACE
    title = Rect.centred((x, y + 56), room, 24)
    text_style(17, QFont.Weight.DemiBold).draw_centred(painter, "Draw your character", colours.text, title)
    for number, step in enumerate(_EMPTY_STATE_LINES):
        text_style(13).draw_centred(painter, step, colours.muted, title.moved(0, 30 + 22 * number))
