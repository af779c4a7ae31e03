"""Whatever an encoding does to a sheet, only the writer's own edits come back unasked."""

import unicodedata
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from model.dialogue.lines import lines_of
from model.dialogue.review import review_sheet
from model.dialogue.sheet import COLUMNS, sheet_bytes, sheet_rows
from model.errors import InputError
from model.project.sharing import NO_SHARED
from model.storage.spreadsheets.delimited import guarded
from model.storage.spreadsheets.encodings import CODE_PAGES
from model.storage.spreadsheets.table import read_table
from tests.support.charts import build
from tests.support.editing import reword

PATH = Path("lines.csv")
WORDS = [
    "Děkuji", "příteli", "Večer", "voilà", "Kapı", "Łódź", "mañana", "Привет", "Γειά", "שלום", "旅人",
    "こんにちは", "안녕", "😀", "don’t", "Well…", "“so”", "5€", "yes", "Who?", "—",
]  # fmt: skip
texts = st.lists(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join), min_size=1, max_size=4
)
code_pages = st.sampled_from(list(CODE_PAGES))


def chart_saying(*lines):
    return build({"A": {"enter": "\n".join(f"Eva: {each}" for each in (*lines, "Goodbye"))}})


def exported(chart):
    return sheet_bytes(sheet_rows(chart), PATH).decode("utf-8-sig")


def review(chart, data, encoding=""):
    return review_sheet(chart, NO_SHARED, read_table(data, PATH, COLUMNS, encoding))


def unasked(outcome):
    return [change.new for change in outcome.changes if change.safe]


def best_fit(text, encoding):
    """As Windows saves: a letter that the code page lacks loses its accent, or becomes question marks."""
    return b"".join(
        letter.encode(encoding, "ignore")
        or unicodedata.normalize("NFD", letter)[0].encode("ascii", "ignore")
        or b"?" * (1 + (letter > "\uffff"))
        for letter in text
    )


@example(["voilà"], "cp1250", "cp1252", True)
@given(texts, code_pages, code_pages | st.just(""), st.booleans())
def test_only_the_edited_row_comes_back_however_the_sheet_is_saved_and_read(lines, saved, named, windows):
    text = exported(chart := chart_saying(*lines)).replace("Goodbye", "Farewell")
    data = best_fit(text, saved) if windows else text.encode(saved, "replace")
    try:
        outcome = review(chart, data, named)
    except InputError:
        outcome = review(chart, data, saved)
    assert unasked(outcome) == ["Farewell"]


@given(texts, st.sampled_from(["cp1252", "cp1250", "cp1251", "mac-roman"]))
def test_a_sheet_that_was_opened_in_the_wrong_encoding_and_saved_as_unicode_changes_nothing(lines, opened):
    data = exported(chart := chart_saying(*lines)).encode()
    text = "".join(bytes([byte]).decode(opened, "ignore") or chr(byte) for byte in data)
    assert review(chart, text.encode("utf-8-sig")).changes == ()


@given(texts, st.sampled_from(WORDS))
def test_any_edit_in_a_unicode_sheet_is_taken(lines, word):
    text = exported(chart := chart_saying(*lines))
    text = text.replace(f'"Eva","{guarded(lines[0])}"', f'"Eva","{word} now"', 1)
    assert unasked(review(chart, text.encode("utf-8-sig"))) == [f"{word} now"]


@pytest.mark.parametrize(
    ("old", "new"), [("café", "cafe"), ("Well…", "Well?"), ("DÄ›kuji", "Děkuji"), ("Hm", "???")]
)
def test_an_edit_that_resembles_damage_is_taken_from_a_file_that_could_hold_the_old_text(old, new):
    chart = chart_saying(old)
    assert unasked(review(chart, exported(chart).replace(old, new).encode("utf-8-sig"))) == [new]


def test_a_misread_row_is_no_conflict_when_the_chart_has_moved_on():
    data = exported(chart := chart_saying("Děkuji")).encode("cp1250")
    outcome = review(reword(chart, lines_of(chart)[0].id, "Díky"), data, "cp1252")
    assert outcome.changes == ()
    assert "In 1 row (2), letters differ only by the file's encoding" in outcome.notices[0]


def test_untouched_rows_name_the_encoding_that_an_edited_row_needs():
    data = exported(chart := chart_saying("Děkuji")).replace("Goodbye", "Večer").encode("cp1250")
    (change,) = review(chart, data, "cp1252").changes
    assert "Name the encoding cp1250" in change.doubt
    assert unasked(review(chart, data, "cp1250")) == ["Večer"]


@pytest.mark.parametrize(
    ("old", "new", "saved"),
    [
        ("Děkuji", "Děkuji moc", "cp1250"),
        ("Děkuji", "Děkuji moc", "cp1252"),
        ("Hello", "Привет", "cp1252"),
        ("Hello", "Kapı açık", "cp1252"),
        ("007", "007 is here", "cp1252"),
    ],
)
def test_an_edit_that_was_damaged_as_well_is_held_back(old, new, saved):
    chart = chart_saying(old)
    data = exported(chart).replace(f'{old}"', f'{new}"', 1).encode(saved, "replace")
    assert [change.safe for change in review(chart, data, "cp1252").changes] == [False]
