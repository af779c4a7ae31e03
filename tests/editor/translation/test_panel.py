import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from editor.files.files import Files
from editor.translation.table import STATUS, TEXT
from model.dialogue.translation.languages import update_language
from tests.editor.translation.translator import Translator
from tests.support.designer import click, draw, in_next_dialog, notices, open_new
from tests.support.editing import reword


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


def test_enter_moves_down_so_that_typing_on_overwrites_nothing(translator):
    table = translator.panel.table
    translator.type(0, "Bonjour.")
    for text in ("Adieu.", "Trop."):
        for letter in text:
            QTest.keyClick(table.indexWidget(table.currentIndex()) or table, letter)
        QTest.keyClick(table.indexWidget(table.currentIndex()) or table, Qt.Key.Key_Return)
    translator.sees("2 of 2 done")
    assert translator.shipped() == {"fr": {"hi": "Bonjour.", "bye": "Adieu."}}


def test_a_guess_ships_once_it_is_called_still_right(translator):
    guess = b'#, fuzzy\nmsgctxt "hi"'
    translator.file.write_bytes(translator.file.read_bytes().replace(b'msgctxt "hi"', guess))
    translator.sees("1 unconfirmed")
    translator.click_row(0)
    click(translator.panel, "Still right")
    translator.sees("1 of 2 done")
    assert translator.shipped() == {"fr": {"hi": "Salut."}}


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


def test_translations_are_undone_and_redone_in_turn_with_the_charts_edits(translator, window):
    translator.type(0, "Bonjour.")
    draw(translator.document, "B")
    translator.type(1, "Adieu.")
    for _ in range(3):
        window.commands["Undo"].trigger()
    translator.sees("1 of 2 done")
    assert translator.shipped() == {"fr": {"hi": "Salut."}} and len(translator.document.chart.states) == 1
    window.commands["Redo"].trigger()
    translator.sees("1 of 2 done")
    assert translator.column(TEXT) == ["Bonjour.", ""]


def test_a_translation_never_leaves_the_chart_unsaved(translator, window):
    translator.type(0, "Bonjour.")
    assert not window.isWindowModified()
    draw(translator.document, "B")
    translator.type(1, "Adieu.")
    assert window.isWindowModified() and window.part(Files).save()
    window.commands["Undo"].trigger()
    assert not window.isWindowModified()
    translator.sees("1 missing")
    translator.type(1, "Ciao.")
    assert not window.isWindowModified()
    window.commands["Undo"].trigger()
    window.commands["Undo"].trigger()
    assert window.isWindowModified()


def test_undoing_still_right_makes_it_stale_again(translator, window):
    translator.document.edit("Reword", reword(translator.document.chart, "hi", "Hi."))
    translator.sees("1 stale")
    translator.click_row(0)
    click(translator.panel, "Still right")
    window.commands["Undo"].trigger()
    translator.sees("1 stale")
    assert translator.column(STATUS)[0] == "Stale. It was made for: Hello."


def test_undo_leaves_what_a_translator_has_written_since(translator, window):
    translator.type(1, "Adieu.")
    translator.sees("2 of 2 done")
    update_language(translator.document.chart, translator.document.path, "fr", {"bye": "Ciao."})
    window.commands["Undo"].trigger()
    translator.sees("2 of 2 done")
    assert translator.shipped()["fr"]["bye"] == "Ciao." and "not undone" in notices(window)


def test_a_translation_that_could_not_be_written_can_be_tried_again(translator, window):
    whole = translator.file.read_bytes()
    translator.start_typing(1, "Adieu.")
    translator.file.write_text("oops")
    window.workspace.finish_typing.emit()
    translator.sees("line 1")
    assert "You typed: Adieu." in notices(window)
    translator.file.write_bytes(whole)
    click(window, "Try Again")
    translator.sees("2 of 2 done")
