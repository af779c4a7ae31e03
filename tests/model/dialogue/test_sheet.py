from dataclasses import replace
from datetime import time
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from model.dialogue.lines import lines_of, revise
from model.dialogue.review import review_sheet, take_changes
from model.dialogue.sheet import read_sheet, write_sheet
from model.errors import InputError
from model.project.sharing import NO_SHARED
from tests.support.charts import build
from tests.support.editing import reword

CHART = build(
    {"Ask": {"enter": "Ida: Hello.\nIda: Tea?"}, "Done": {}},
    'Ask -> Done: "Yes" / : She pours.',
    speakers=[{"name": "Ida"}],
)
HELLO, TEA, YES, POURS = (line.id for line in lines_of(CHART))


@pytest.fixture
def edited(tmp_path):
    """The sheet of CHART after a writer has set some cells in it, such as C2."""

    def edit(**cells):
        write_sheet(CHART, path := tmp_path / "lines.xlsx")
        book = load_workbook(path)
        for cell, text in cells.items():
            book.active[cell] = text
        book.save(path)
        return read_sheet(path)

    return edit


def changes(chart, table):
    return [(x.line.id, x.column, x.new, x.conflict) for x in review_sheet(chart, NO_SHARED, table).changes]


def test_a_sheet_lists_id_speaker_text_context_and_note(edited):
    row = edited().rows[0].cells
    assert list(row.items())[:5] == [
        ("id", HELLO),
        ("speaker", "Ida"),
        ("text", "Hello."),
        ("context", "Ask, on entering"),
        ("note", ""),
    ]


def test_changes_come_back_by_id_in_any_order(edited):
    table = edited(C2="Good day.", B5="Bo", E4="Eager", C4="Please")
    review = review_sheet(CHART, NO_SHARED, replace(table, rows=table.rows[::-1]))
    after = take_changes(CHART, NO_SHARED, review.changes)
    assert [(x.id, x.speaker, x.words, x.note) for x in lines_of(after)] == [
        (HELLO, "Ida", "Good day.", ""),
        (TEA, "Ida", "Tea?", ""),
        (YES, "", "Please", "Eager"),
        (POURS, "Bo", "She pours.", ""),
    ]
    assert [each.name for each in after.speakers.values()] == ["Ida", "Bo"]


def test_a_line_changed_only_in_the_chart_is_left_alone(edited):
    assert changes(reword(CHART, TEA, "Coffee?"), edited()) == []


def test_a_line_changed_in_both_is_a_conflict_unless_they_agree(edited):
    assert changes(reword(CHART, TEA, "Coffee?"), edited(C3="Milk?")) == [(TEA, "text", "Milk?", True)]
    assert changes(reword(CHART, TEA, "Milk?"), edited(C3="Milk?")) == []


def test_a_new_note_does_not_conflict_with_new_words(edited):
    assert changes(reword(CHART, TEA, "Coffee?"), edited(E3="Warmly")) == [(TEA, "note", "Warmly", False)]


@pytest.mark.parametrize(
    ("cells", "row", "cause"),
    [
        ({"C2": None}, 2, "text is empty"),
        ({"C2": "#NAME?"}, 2, "spreadsheet's error"),
        ({"C6": "A new line"}, 6, "has no id"),
        ({"A2": "gone", "C2": "Hi"}, 2, 'no line with the id "gone"'),
        ({"B4": "Ida"}, 4, "is a choice"),
        ({"C2": "Hi", "A6": HELLO, "B6": "Ida", "C6": "Yo"}, 6, "Rows 2 and 6"),
    ],
)
def test_what_cannot_be_brought_back_is_named_and_changes_nothing(edited, cells, row, cause):
    review = review_sheet(CHART, NO_SHARED, edited(**cells))
    assert review.changes == ()
    assert cause in dict(review.skipped)[row]


def test_another_charts_sheet_is_recognised(edited):
    assert "another chart" in review_sheet(build("A"), NO_SHARED, edited()).skipped[0][1]


def test_a_mistake_in_new_words_is_warned_of(edited):
    assert "no partner" in review_sheet(CHART, NO_SHARED, edited(C2="Hi {")).changes[0].warning


@pytest.mark.parametrize("version", [None, "v-12", "0"])
def test_a_row_without_its_version_cannot_undo_newer_work_unasked(edited, version):
    (change,) = review_sheet(reword(CHART, TEA, "Coffee?"), NO_SHARED, edited(F3=version)).changes
    assert (change.new, change.safe) == ("Tea?", False)
    assert "lost its version" in change.doubt


@pytest.mark.parametrize(("old", "converted"), [("5 pm", time(17)), ("007", 7), ("True", True)])
def test_text_that_a_spreadsheet_converted_is_not_taken_unasked(tmp_path, old, converted):
    write_sheet(chart := reword(CHART, TEA, old), path := tmp_path / "lines.xlsx")
    book = load_workbook(path)
    book.active["C3"].number_format, book.active["C3"] = "General", converted
    book.save(path)
    assert [change.safe for change in review_sheet(chart, NO_SHARED, read_sheet(path)).changes] == [False]


def test_a_workbook_of_the_first_release_keeps_an_apostrophe_that_it_did_not_guard(edited):
    table = edited(C3="'90", F3="v-" + "-".join(sha256(x).hexdigest()[:8] for x in (b"Ida", b"'90", b"")))
    assert changes(reword(CHART, TEA, "'90"), table) == []


def test_only_xlsx_and_csv_are_written(tmp_path):
    with pytest.raises(InputError, match=r"ends in \.xlsx or \.csv"):
        write_sheet(CHART, tmp_path / "lines.doc")


@given(st.text(st.characters(codec="utf-8")), st.sampled_from(["lines.csv", "lines.xlsx"]))
def test_any_words_travel_through_a_sheet_unchanged(tmp_path, text, name):
    written = revise(CHART, {TEA: {"words": f"={text}."}, YES: {"words": f"-{text}!", "note": text}})
    write_sheet(written, tmp_path / name)
    table = read_sheet(tmp_path / name)
    assert changes(written, table) == []
    assert [row.cells["text"] for row in table.rows] == [line.words for line in lines_of(written)]


def test_a_speaker_that_is_a_value_goes_out_and_comes_back_as_that_value(tmp_path):
    script = "{hero}: Hello.\n{hero} (sly): Tea?\n: Rain.\nIda: Yes.\n{hero}: Good."
    chart = build({"Ask": {"enter": script}}, variables=[{"name": "hero", "type": "text"}])
    write_sheet(chart, path := tmp_path / "lines.xlsx")
    assert [row.cells["speaker"] for row in read_sheet(path).rows] == [
        "{hero}",
        "{hero}",
        "",
        "Ida",
        "{hero}",
    ]
    assert changes(chart, read_sheet(path)) == []
    book = load_workbook(path)
    for cell, text in {"C2": "Hi.", "B3": "Ida", "B4": "{hero}", "B5": "{villain}", "B6": ""}.items():
        book.active[cell] = text
    book.save(path)
    review = review_sheet(chart, NO_SHARED, read_sheet(path))
    assert [each.new for each in review.changes if "villain" in each.warning] == ["{villain}"]
    after = take_changes(chart, NO_SHARED, review.changes)
    assert [line.text for state in after.states.values() for line in state.enter] == [
        "{hero}: Hi.", "Ida (sly): Tea?", "{hero}: Rain.", "{villain}: Yes.", ": Good.",
    ]  # fmt: skip
    assert [each.name for each in after.speakers.values()] == ["Ida"]
