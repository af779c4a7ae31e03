from PySide6.QtWidgets import QVBoxLayout, QWidget

from editor.widgets.text_box import TextBox


def test_a_box_filled_while_hidden_grows_to_its_wrapped_lines_at_any_width(qtbot):
    qtbot.addWidget(page := QWidget())
    column = QVBoxLayout(page)
    column.addWidget(QWidget(), 1)
    column.addWidget(box := TextBox(lines=(1, 30)))
    box.hide()
    page.show()
    box.setText("a few long words " * 9)
    box.show()
    heights = [0]
    for width in (500, 250):
        page.resize(width, 700)
        qtbot.waitUntil(lambda: box.height() == box.sizeHint().height() > heights[-1])
        heights.append(box.height())
        assert box.document().lineCount() > 1 and box.verticalScrollBar().maximum() == 0
