import csv
import io
import re
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from model import limits
from model.errors import InputError
from model.importers.matrix import read_transitions
from model.storage.spreadsheets.columns import Columns
from model.storage.spreadsheets.delimited import csv_bytes
from model.storage.spreadsheets.table import pasted_table, read_table
from model.storage.spreadsheets.workbook import xlsx_bytes

PETS = Columns("pet list", {"Name": ("pet",), "Sound": (), "Home": ()}, required=("Name", "Sound"))
EXPECTED = [{"Name": "Chloé", "Sound": "purr, then hiss"}, {"Name": "Rex", "Sound": "woof"}]
AWKWARD = ["=1+1", "+a", "-b", "@c", "'=d", " =e", "007", "1/2", "TRUE", "'tis", "a\x01b", "_x0001_", "#N/A"]


def read(data, encoding=""):
    return read_table(data.encode() if isinstance(data, str) else data, Path("pets"), PETS, encoding)


def cells(table):
    return [{name: text.strip() for name, text in row.cells.items()} for row in table.rows]


def workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(output := io.BytesIO())
    return output.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        'Name,Sound\nChloé,"purr, then hiss"\nRex,woof',
        'Name, Sound\nChloé, "purr, then hiss" \nRex , woof',
        "sep=;\r\nSOUND;name;;\r\npurr, then hiss;Chloé;;\r\n;;;\r\nwoof;Rex;;\r\n",
        'Our pets, "2nd draft\n\n Pet \tSound (usual)\rChloé\tpurr, then hiss\rRex\twoof',
        "| Name | Sound |\n|:--|---|\n| Chloé | purr, then hiss |\n| Rex | woof |",
        "Name    Sound\n-----   -----\nChloé   purr, then hiss\nRex     woof",
        'Name Sound\nChloé "purr, then hiss"\nRex woof',
        "Name~Sound\nChloé~purr, then hiss\nName~Sound\nRex~woof",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_separator_order_case_title_and_spacing_give_the_same_cells(text, encoding):
    assert cells(read(text.encode(encoding))) == EXPECTED


@pytest.mark.parametrize("name", ["Zoë", "ÀÉÎÕÜ", "😀 ★", "旅人"])
def test_utf_8_is_never_taken_for_another_encoding(name):
    assert cells(read(f"Name,Sound\n{name},hm\n{name},ah\n"))[0]["Name"] == name


def test_a_guessed_code_page_is_mentioned_and_another_can_be_named():
    data = "Name,Sound\nSeñor Gato,miaow said the cat\n".encode("cp1252")
    assert "name another encoding" in read(data).notices[0]
    assert cells(read(data, "cp1252"))[0]["Name"] == "Señor Gato"
    with pytest.raises(InputError, match="is not utf-8 text"):
        read(data, "utf-8")


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert [row.number for row in read('Title\nName,Sound\nA,"two\nlines"\n\nB,x').rows] == [3, 5]


def test_a_cell_under_no_heading_is_a_fault_of_its_row():
    assert '"then hiss" is under no heading' in read("Name,Sound\nChloé,purr, then hiss").rows[0].fault


def test_a_column_that_is_not_used_is_mentioned():
    assert read("Name,Age,Sound\nRex,3,woof").notices == ('The column "Age" is not used.',)


def test_pasted_cells_keep_the_quotes_that_were_typed():
    table = pasted_table('Name\tSound\n"Rex"\t"two\nlines"\n"Pay" once\t"half', PETS)
    assert [list(row.values()) for row in cells(table)] == [['"Rex"', "two\nlines"], ['"Pay" once', '"half']]


def test_a_workbook_is_read_from_the_first_worksheet_with_a_header():
    data = workbook(
        Cover=[["Hi"]], Pets=[["Pets"], [], [None, "Name", "Sound"], [None, 7, True]], Old=[["Name", "Sound"]]
    )
    table = read(data)
    assert [(row.number, row.cells) for row in table.rows] == [(4, {"Name": "7", "Sound": "TRUE"})]
    assert table.notices == ('Only the worksheet "Pets" was read, not "Old".',)


def bomb(content):
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", content)
    return output.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "", "is empty"),
        (lambda: "just some words", "no row holds the headings Name and Sound"),
        (lambda: "x\nName,Noise\nRex,woof", "row 2: the header has no Sound column"),
        (lambda: "Name,Sound,Sound\na,b,c", "two columns mean Sound"),
        (lambda: 'Name,Sound\nRex,"woof\nTom,"mew"', "row 2: the quote .* is never closed"),
        (lambda: "Name  Sound  Home\nRex     woof", "row 2: its cells do not line up"),
        (lambda: "Name,Sound\n" + "a,b\n" * (limits.TABLE_ROWS + 1), "more rows than the limit"),
        (lambda: "Name,Sound\na," + "b" * 70_000, "row 2: a cell is longer"),
        (lambda: "Name,Sound\n" + "a," * 300, "more cells than the limit"),
        (lambda: b"\xd0\xcf\x11\xe0old", "save it as plain xlsx"),
        (lambda: workbook(Pets=[["Name", "Sound"]])[:900], "is damaged"),
        (lambda: bomb(b" " * 40 * 2**20), "unpacks to more than the limit"),
        (lambda: bomb(b"<c a='" + b"x" * 2**20 + b"'/>"), "longer than the limit"),
        (lambda: bomb(b"<t>" + b"x" * 70_000 + b"</t>"), "a cell is longer"),
        (lambda: bomb(b"<c/>" * 2**21), "more cells and styles than the limit"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_file_and_the_cause(make, cause):
    with pytest.raises(InputError, match=f"^pets: .*{cause}"):
        read(make())


def test_empty_rows_are_counted_across_worksheets(monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_LINES", 100)
    with pytest.raises(InputError, match="more empty rows than the limit"):
        read(workbook(A=[[]] * 60 + [["x"]], B=[[]] * 60 + [["x"]]))


def test_no_written_cell_is_a_formula():
    rows = [["Name", "Sound"], *(["x", text] for text in AWKWARD)]
    sheet = load_workbook(io.BytesIO(xlsx_bytes("Pets", rows, (9, 9)))).active
    assert {cell.data_type for row in sheet.iter_rows() for cell in row} == {"s"}
    assert (
        csv_bytes([AWKWARD[:6]]).decode("utf-8-sig").strip() == '''"'=1+1","'+a","'-b","'@c","''=d","' =e"'''
    )


def test_text_too_long_for_a_workbooks_cell_is_refused_not_cut():
    with pytest.raises(InputError, match="row 2: an xlsx cell holds only"):
        xlsx_bytes("Pets", [["Name"], ["a" * 40_000]], (9,))


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\r")), max_size=5))
def test_any_text_comes_back_exactly_from_both_formats(texts):
    rows = [["Name", "Sound"], *(["x", text] for text in texts + AWKWARD)]
    for data in (csv_bytes(rows), xlsx_bytes("Pets", rows, (9, 9))):
        assert [row.cells["Sound"] for row in read(data).rows] == texts + AWKWARD


WESTERN = ["Zoë", "Björn", "déjà", "Åsa", "São", "crème", "5€", "a – b", "Élodie", "Noël", "¿Qué?"]


@pytest.mark.parametrize("words", [*WESTERN, "Não há coração", "Hyvää päivää"])
@pytest.mark.parametrize("form", ["Name,Sound\r\n{},hm\r\n", "Sound;Name\nWho is there? Go away.;{}\n"])
def test_a_small_windows_table_with_a_few_accents_is_read_as_western(form, words):
    assert cells(read(form.format(words).encode("cp1252")))[0]["Name"] == words


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1250", "Właśnie piję gorącą herbatę, może chcesz?"),
        ("cp1251", "Дверь заперта. Кто там? Стой! Спасибо, друг. Вот твой меч, и доброго вечера."),
        ("cp950", "門鎖著。誰在那裡？謝謝你，朋友。這是你的劍。"),
        ("utf_16_le", "Zoë"),
        ("cp932", "こんにちは、元気ですか"),
        ("gb18030", "我不在家，请你走开"),
        ("cp1250", "Děkuji"),
        ("cp1254", "Kapı"),
        ("mac_roman", "Zoë"),
    ],
)
def test_other_code_pages_are_not_taken_for_windows_western(encoding, words):
    assert cells(read(f"Name\tSound\n{words}\thm\n".encode(encoding)))[0]["Name"] == words


@pytest.mark.parametrize("words", ["naïve", "Perché è così?"])
def test_a_few_words_that_fit_several_code_pages_are_shown_as_read_and_can_be_put_right(words):
    data = f"Name,Sound\n{words},hm\n".encode("cp1252")
    assert f'which gives "{cells(read(data))[0]["Name"]}"' in read(data).notices[0]
    assert cells(read(data, "cp1252"))[0]["Name"] == words


def test_the_only_accent_may_come_late_in_a_long_file():
    data = ("Name,Sound\n" + f"Rex,{'Who is there? Go away. ' * 20}\n" * 500 + "Señor Gato,hm").encode(
        "cp1252"
    )
    assert cells(read(data))[-1]["Name"] == "Señor Gato"


def test_utf_16_is_recognised_under_a_title_in_another_script():
    assert cells(read("旅人と猫の話\nName,Sound\nRex,woof".encode("utf-16"))) == EXPECTED[1:]


@given(st.lists(st.text("'-=1 aMay", min_size=1), max_size=5))
def test_text_survives_being_saved_in_the_other_format(texts):
    texts = [*texts, "- No.", "'90", "5 pm", "1e5", "May 4"]
    rows = [["Name", "Sound"], *(["x", text] for text in texts)]
    as_xlsx = workbook(Pets=csv.reader(io.StringIO(csv_bytes(rows).decode("utf-8-sig"))))
    csv.writer(as_csv := io.StringIO()).writerows(
        load_workbook(io.BytesIO(xlsx_bytes("Pets", rows, (9, 9)))).active.values
    )
    for data in (as_xlsx, as_csv.getvalue()):
        assert [row.cells["Sound"] for row in read(data).rows] == texts


def merged(rows, *ranges):
    book = load_workbook(io.BytesIO(workbook(Pets=rows)))
    for each in ranges:
        book["Pets"].merge_cells(each)
    book.save(output := io.BytesIO())
    return output.getvalue()


@given(st.lists(st.integers(1, 4), min_size=1, max_size=4), st.sampled_from("BC"))
def test_a_merged_cell_reads_as_if_it_were_typed_in_each_of_its_rows(heights, column):
    rows, ranges = [["Name", "Sound", "Home"]], []
    for group, height in enumerate(heights):
        ranges.append(f"{column}{len(rows) + 1}:{column}{len(rows) + height}")
        rows += [[f"pet {group} {n}", f"sound {group}", f"home {group}"] for n in range(height)]
    assert read(merged(rows, *ranges)) == read(workbook(Pets=rows))


def test_merged_titles_headings_and_tall_rows_add_no_rows():
    rows = [["Pets"], ["Name", "Sound", "Where"], [None, None, "Home"], ["Rex", "woof", "Yard"]]
    table = read(merged(rows, "A1:C1", "A2:A3", "B2:B3", "A4:A5", "B4:B5", "C4:C5"))
    assert cells(table) == [{"Name": "Rex", "Sound": "woof", "Home": "Yard"}]


def test_a_grid_whose_every_row_could_be_a_header_starts_at_the_first():
    data = workbook(Grid=[[None, None, "go"], [None, "Idle", "Walk"], [None, "Walk", "Idle"]])
    table = read_transitions(lambda columns: read_table(data, Path("grid"), columns))
    assert [(row.cells["From"], row.cells["To"]) for row in table.rows] == [
        ("Idle", "Walk"),
        ("Walk", "Idle"),
    ]


def with_formula(cell):
    """A workbook whose B2 has this markup."""
    source = zipfile.ZipFile(io.BytesIO(workbook(Pets=[["Name", "Sound"], ["Rex", "=A2"]])))
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name in source.namelist():
            archive.writestr(name, re.sub(rb'<c r="B2".*?</c>', cell.encode(), source.read(name)))
    return output.getvalue()


@pytest.mark.parametrize(
    "cell", ['<c r="B2"><f>A2</f><v/></c>', "<c><f>A2</f></c>", "<c><f>A2</f><v>0</v></c>"]
)
def test_a_formula_with_no_stored_result_is_a_fault_of_its_row(cell):
    assert "Its Sound is a formula with no stored result (=A2)" in read(with_formula(cell)).rows[0].fault


@pytest.mark.parametrize("result", ["Rex", ""])
def test_a_formula_gives_its_stored_result(result):
    (row,) = read(with_formula(f'<c r="B2" t="str"><f>A2</f><v>{result}</v></c>')).rows
    assert (row.cells["Sound"], row.fault) == (result, "")


def test_a_row_of_nothing_but_formulas_is_not_taken_for_empty_and_unused_formulas_do_no_harm():
    table = read(workbook(Pets=[["Name", "Sound", "Length"], ["=X1", "=X2"], ["Rex", "woof", "=LEN(B3)"]]))
    assert [bool(row.fault) for row in table.rows] == [True, False]
