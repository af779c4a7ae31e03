"""Exporting over an earlier sheet keeps whatever the writer added to it."""

import csv
import io

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.chart import BarChart
from openpyxl.comments import Comment

from model.dialogue.export import SheetExport, export_sheet
from model.dialogue.lines import lines_of, revise
from model.dialogue.review import review_sheet
from model.dialogue.sheet import read_sheet, write_sheet
from model.errors import InputError
from model.project.sharing import NO_SHARED
from tests.support.charts import build

CHART = build({"A": {"enter": "Ida: One\nIda: Two\nIda: Three\nIda: Four"}})
IDS = [line.id for line in lines_of(CHART)]


def with_lines(indexes):
    (state,) = CHART.states.values()
    return CHART.put(state.but(enter=tuple(state.enter[index] for index in indexes)))


def grid(path):
    if path.suffix == ".csv":
        return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))
    return [[cell or "" for cell in row] for row in load_workbook(path).active.values]


def save_grid(path, rows):
    if path.suffix == ".csv":
        csv.writer(text := io.StringIO(), delimiter=";").writerows(rows)
        path.write_bytes(text.getvalue().encode())
    else:
        book = load_workbook(path)
        book.remove(book.active)
        sheet = book.create_sheet("Lines")
        for row in rows:
            sheet.append(row)
        book.save(path)


some_lines = st.lists(st.integers(0, 3), unique=True, min_size=1)


@settings(max_examples=30)
@given(some_lines, some_lines, st.integers(0, 6), st.sampled_from(["a.csv", "a.xlsx"]), st.booleans())
def test_an_added_column_stays_with_its_lines(tmp_path, before, after, place, name, titled):
    assume(set(before) & set(after))
    write_sheet(with_lines(before), path := tmp_path / name)
    header, *rows = grid(path)
    added = {row[0]: f"=LEN(C{number})" for number, row in enumerate(rows)}
    rows = [[*row[:place], added.get(row[0], "Status"), *row[place:]] for row in (header, *rows[::-1])]
    save_grid(path, [["Act one"]] * titled + rows)

    chart = revise(with_lines(after), {IDS[after[0]]: {"words": "- Né."}})
    assert export_sheet(chart, NO_SHARED, path) == SheetExport(len(after))

    header, *rows = grid(path)[titled:]
    assert {
        row[header.index("id")]: row[place] for row in rows if row[place : place + 1] not in ([], [""])
    } == added
    assert (grid(path)[0][0] == "Act one") == titled
    table = read_sheet(path)
    live = [row.cells for row in table.rows if row.cells["context"] != "No longer in the chart"]
    assert {row["id"]: row["text"] for row in live} == {line.id: line.words for line in lines_of(chart)}
    assert review_sheet(chart, NO_SHARED, table).summary == "No changes"


@pytest.fixture
def path(tmp_path):
    write_sheet(CHART, tmp_path / "lines.xlsx")
    return tmp_path / "lines.xlsx"


@pytest.mark.parametrize("state", ["visible", "hidden"])
def test_an_added_worksheet_stays(path, state):
    book = load_workbook(path)
    book.create_sheet("Cast").append(["Ida", "=COUNTA(Lines!A:A)"])
    book["Cast"].sheet_state = state
    book.save(path)
    export_sheet(revise(CHART, {IDS[0]: {"words": "Uno"}}), NO_SHARED, path)
    book = load_workbook(path)
    assert (list(book["Cast"].values), book["Lines"]["C2"].value) == ([("Ida", "=COUNTA(Lines!A:A)")], "Uno")


def test_a_comment_stays_and_a_deleted_version_column_returns(path):
    book = load_workbook(path)
    book.active["C3"].comment = Comment("Too short?", "Bo")
    book.active.delete_cols(6)
    book.active.merge_cells("B2:B5")
    book.save(path)
    export_sheet(CHART, NO_SHARED, path)
    assert load_workbook(path).active["C3"].comment.text == "Too short?"
    assert all(row.cells["version"].startswith("v-") for row in read_sheet(path).rows)


def test_a_sheet_with_nothing_added_is_written_afresh_in_reading_order(path):
    export_sheet(with_lines([3, 0]), NO_SHARED, path)
    assert [row.cells["text"] for row in read_sheet(path).rows] == ["Four", "One"]


def add_a_graph(path):
    book = load_workbook(path)
    book.active.add_chart(BarChart(), "H2")
    book.save(path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (add_a_graph, "an export cannot keep"),
        (lambda path: path.write_text("Shopping"), "is not a writer's sheet"),
    ],
)
def test_what_cannot_be_kept_is_refused_or_kept_in_a_copy(path, change, cause):
    for number in (1, 2):
        change(path)
        theirs = path.read_bytes()
        with pytest.raises(InputError, match=cause):
            export_sheet(CHART, NO_SHARED, path)
        assert path.read_bytes() == theirs
        backup = export_sheet(CHART, NO_SHARED, path, force=True).backup
        assert (backup.name, backup.read_bytes()) == (f"lines (old {number}).xlsx", theirs)
