"""Words on the canvas: what a gesture will do, why an edit was refused, and how to begin."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QHBoxLayout

from editor.canvas.controls.floating import Floating
from editor.canvas.painting.inks import NO_BRUSH, pen, qrect, type_of
from editor.canvas.painting.symbols import paint_symbol
from editor.canvas.tips import announce
from editor.canvas.view import CanvasView
from editor.core.theme import RADIUS, SPACE, theme
from editor.widgets.messages import plain_label
from model.chart.titles import one_line
from model.geometry.shapes import Rect

_FIRST_STEPS = (
    "Double-click anywhere, or press N, to make your first state.",
    "Then drag from a + beside it to draw an arrow.",
    "You can also paste a table of transitions from a spreadsheet.",
)


class Hint(Floating):
    def __init__(self, view: CanvasView, margin: int = SPACE) -> None:
        super().__init__(view, "Hint", Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.label = plain_label(wrap=True)
        row = QHBoxLayout(self)
        row.setContentsMargins(12, margin, 12, margin)
        row.addWidget(self.label)
        self._fading = QTimer(self, singleShot=True, interval=7000)
        self._fading.timeout.connect(lambda: self.say(""))
        self.hide()

    def sizeHint(self) -> QSize:
        width = min(
            self.fontMetrics().horizontalAdvance(self.label.text()) + 30, self.view.width() - 2 * SPACE, 560
        )
        return QSize(width, self.heightForWidth(width))

    def say(self, words: str) -> None:
        self._fading.stop()
        if (words := one_line(words, 300)) != self.label.text():
            self.label.setText(words)
            self.setVisible(bool(words))
            self.settle()
            self.raise_()
            announce(self.view, words)

    def say_briefly(self, words: str) -> None:
        self.say(words)
        self._fading.start()


def paint_first_steps(view: CanvasView, painter: QPainter) -> None:
    """What an empty canvas shows."""
    if view.scene.drawing.rects:
        return
    colours, x, y = theme().colours, view.width() / 2, view.height() / 2 - 72
    painter.setPen(pen(colours.arrow, 1.25, dashed=True))
    painter.setBrush(NO_BRUSH)
    painter.drawRoundedRect(qrect(Rect.centred((x, y), 112, 48)), RADIUS, RADIUS)
    paint_symbol(painter, "plus", colours.arrow, x, y)
    room = view.width() - 4 * SPACE
    title = Rect.centred((x, y + 56), room, 24)
    type_of(17, QFont.Weight.DemiBold).centre(painter, "Draw your character", colours.text, title)
    for number, step in enumerate(_FIRST_STEPS):
        type_of(13).centre(painter, step, colours.muted, title.moved(0, 30 + 22 * number))
