import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QWidget

from model.layout.nesting import place_missing
from tests.desk import in_next_dialog


class Designer:
    """Works the panels with the mouse and keyboard, finding controls by their accessible names."""

    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot

    @property
    def chart(self):
        return self.window.workspace.chart

    @property
    def document(self):
        return self.window.workspace.document

    def open(self, chart, select=None):
        self.window.workspace.add(place_missing(chart))
        self.document.select([select] if select else [])

    def controls(self, name):
        QApplication.processEvents()
        found = self.window.findChildren(QWidget)
        return [x for x in found if x.isVisible() and name in (x.accessibleName(), x.property("text"))]

    def control(self, name, panel="Inspector"):
        inside = self.window.panel(panel)
        return next(
            x for x in reversed(self.controls(name)) if inside.isAncestorOf(x) and not x.inherits("QLabel")
        )

    def click(self, name, panel="Inspector"):
        control = self.control(name, panel)
        self.qtbot.mouseClick(control, Qt.MouseButton.LeftButton, pos=QPoint(8, control.height() // 2))

    def click_row(self, view, item):
        QApplication.processEvents()
        self.qtbot.mouseClick(
            view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualItemRect(item).center()
        )

    def write(self, name, text):
        """Types over what a field holds."""
        field = self.control(name)
        field.setFocus()
        field.selectAll()
        self.type(text)
        return field

    def choose(self, name, option):
        box = self.control(name)
        box.setFocus()
        while box.currentText() != option:
            self.press("Down" if box.findText(option) > box.currentIndex() else "Up")

    def type(self, text):
        for character in text:
            self.press("Return") if character == "\n" else self.qtbot.keyClicks(
                QApplication.focusWidget(), character
            )
        self.window.workspace.finish_typing.emit()

    def press(self, *keys):
        for each in keys:
            self.qtbot.keySequence(QApplication.focusWidget() or self.window, each)

    def answer(self, button):
        """Clicks a button of the next message box, and returns a list that gets the box's text."""
        said = []

        def click(box):
            said.append(box.text())
            next(each for each in box.buttons() if each.text().replace("&", "") == button).click()

        in_next_dialog(click)
        return said


@pytest.fixture
def designer(window, qtbot):
    return Designer(window, qtbot)
