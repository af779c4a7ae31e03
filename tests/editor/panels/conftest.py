import pytest
from PySide6.QtWidgets import QApplication, QWidget

from model.layout import place_missing
from tests.editor.driver import Driver
from tests.support import designer as desk


class PanelDriver(Driver):
    """Works the panels, finding controls by their accessible names or their words."""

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
        desk.click_on(self.control(name, panel))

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

    def type(self, text, then=""):
        super().type(text, then)
        self.window.workspace.finish_typing.emit()


@pytest.fixture
def designer(window):
    return PanelDriver(window)
