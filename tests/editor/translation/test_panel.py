import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from editor.translation.table import STATUS, TEXT
from model.translation.languages import update_language
from model.translation.loading import load_translations
from model.writing.lines import reword
from tests.charts import build
from tests.desk import click, in_next_dialog, notices, open_new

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
        self.qtbot.waitUntil(lambda: not self.panel.keeper.busy and status in self.panel.status.text())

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

    def shipped(self):
        return load_translations(self.document.chart, self.document.path)


@pytest.fixture
def translator(window, qtbot, tmp_path):
    return Translator(window, qtbot, tmp_path)


def test_adding_a_language_makes_its_file_and_shows_it(translator):
    def answer(dialog):
        QTest.keyClicks(field := dialog.findChild(QLineEdit), "german")
        QTest.keyClick(field, Qt.Key.Key_Return)

    in_next_dialog(answer)
    click(translator.panel, "Add language")
    translator.sees("0 of 2 done, 2 missing")
    assert translator.panel.language.currentText() == "german"
    assert list(translator.shipped()) == ["fr", "german"]


def test_translations_typed_in_quick_succession_are_all_saved(translator):
    translator.type(1, "Adieu.")
    translator.type(0, "Bonjour.")
    translator.sees("2 of 2 done")
    assert translator.shipped() == {"fr": {"hi": "Bonjour.", "bye": "Adieu."}}


def test_what_is_being_typed_goes_to_its_own_chart_on_switching(translator, tmp_path):
    translator.start_typing(1, "Adieu.")
    open_new(translator.window, tmp_path, "other")
    translator.sees("No translations yet")
    assert translator.shipped()["fr"]["bye"] == "Adieu."
    assert [each.name for each in tmp_path.glob("*.po")] == ["door.fr.po"]


def test_a_reworded_line_is_stale_until_it_is_called_still_right(translator):
    translator.document.edit("Reword", reword(translator.document.chart, "hi", "Hi."))
    translator.sees("1 stale")
    assert translator.column(STATUS) == ["Stale. It was made for: Hello.", "Missing"]
    translator.click_row(0)
    click(translator.panel, "Still right")
    translator.sees("1 of 2 done")


def test_the_filter_hides_what_is_done(translator):
    QTest.keyClick(translator.panel.unfinished, Qt.Key.Key_Space)
    assert translator.column(STATUS) == ["Missing"]
    translator.type(0, "{oops}")
    translator.sees("1 broken")
    assert translator.column(STATUS) == ["Broken. It shows {oops}, but the original has no values."]


def test_updating_puts_new_words_in_the_files(translator):
    translator.document.edit("Reword", reword(translator.document.chart, "bye", "Farewell."))
    click(translator.panel, "Update files")
    translator.sees("1 of 2 done")
    assert 'msgid "Farewell."' in translator.file.read_text("utf-8")


def test_a_file_damaged_outside_is_noticed_and_never_written_over(translator):
    translator.file.write_text("oops")
    translator.sees("door.fr.po: line 1")
    click(translator.panel, "Update files")
    translator.sees("door.fr.po: line 1")
    assert "door.fr.po" in notices(translator.window)
    assert translator.file.read_text() == "oops"


def test_a_chart_with_no_file_is_to_be_saved_first(window):
    seen = []
    in_next_dialog(lambda dialog: (seen.append(dialog.text()), dialog.accept()))
    window.commands["Add language…"].trigger()
    assert seen == ["Save the chart first. Its translations are kept beside it."]
