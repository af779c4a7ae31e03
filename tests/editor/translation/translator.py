"""Someone at work in the Translations panel."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.translation.table import TEXT
from model.dialogue.translation.languages import update_language
from model.dialogue.translation.loading import load_translations
from model.project.loader import load_context
from tests.support.charts import build
from tests.support.designer import open_new

LINES = [{"id": "hi", "text": ": Hello."}, {"id": "bye", "text": ": Bye."}]


class Translator:
    def __init__(self, window, qtbot, folder):
        self.window, self.qtbot = window, qtbot
        self.document = open_new(window, folder, "door", build({"A": {"enter": LINES}}))
        self.file = folder / "door.fr.po"
        update_language(self.document.chart, self.document.path, "fr", {"hi": "Salut."})
        window.commands["Translate"].trigger()
        self.panel = window.panel("Translations")
        self.sees("1 of 2 done, 1 missing")

    def sees(self, status):
        self.qtbot.waitUntil(lambda: not self.panel.store.busy and status in self.panel.status.text())

    def column(self, column):
        model = self.panel.table.model()
        return [model.index(row, column).data() for row in range(model.rowCount())]

    def click_row(self, row):
        table = self.panel.table
        place = table.visualRect(table.model().index(row, TEXT)).center()
        QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)
        return place

    def start_typing(self, row, text):
        QTest.mouseDClick(self.panel.table.viewport(), Qt.MouseButton.LeftButton, pos=self.click_row(row))
        QTest.keyClicks(self.panel.table.focusWidget(), text)

    def type(self, row, text):
        self.start_typing(row, text)
        QTest.keyClick(self.panel.table.focusWidget(), Qt.Key.Key_Return)

    def escape(self):
        QTest.keyClick(self.panel.table.focusWidget(), Qt.Key.Key_Escape)

    def shipped(self):
        return load_translations(self.document.chart, load_context(self.document.chart, self.document.path))
