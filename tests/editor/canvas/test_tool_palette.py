from itertools import pairwise

from PySide6.QtWidgets import QToolButton

from editor.canvas.controls.palette import ToolPalette
from tests.editor.canvas.canvas_driver import placed


def test_the_buttons_never_overlap_and_the_zoom_buttons_always_show(canvas):
    canvas.open(placed({"A": (80, 80)}))
    buttons = canvas.view.findChild(ToolPalette).findChildren(QToolButton)
    for width in (*range(canvas.view.minimumWidth(), 480, 7), 600):
        canvas.view.setFixedWidth(width)
        canvas.settle()
        shown = [button for button in buttons if button.isVisible()]
        assert shown[-4:] == buttons[-4:]
        assert all(left.geometry().right() < right.x() for left, right in pairwise(shown)), width
        assert all(button.width() >= button.sizeHint().width() for button in shown[:-4]), width
    assert shown == buttons
