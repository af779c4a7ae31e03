"""The base of the test drivers. Keys go to the window, so focus and shortcuts work as they really do."""

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest


class Driver:
    def __init__(self, window):
        self.window = window

    @property
    def document(self):
        return self.window.workspace.document

    @property
    def chart(self):
        return self.document.chart

    def press(self, *chords):
        for chord in chords:
            keys = QKeySequence(chord)[0]
            QTest.keyClick(self.window.windowHandle(), keys.key(), keys.keyboardModifiers())

    def type(self, text, then="Return"):
        for character in text:
            if character == "\n":
                self.press("Return")
            else:
                QTest.keyClick(self.window.windowHandle(), character)
        self.press(*filter(None, [then]))
