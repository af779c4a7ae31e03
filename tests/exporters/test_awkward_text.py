"""Python, Lua and JSON have their own such test, and test_playing.py shows the text in a real Ren'Py."""

import csv
import io
import json
import re
from pathlib import Path
from xml.etree import ElementTree

from hypothesis import given, settings
from openpyxl import load_workbook

from editor.layout.pictures import picture_bytes
from model.dialogue.sheet import read_sheet, write_sheet
from model.dialogue.translation.languages import update_language
from model.dialogue.translation.loading import load_translations
from model.importers.tables import COLUMNS, import_table
from model.project.loader import load_context
from model.scenarios.execution import run_scenario
from model.scenarios.file_parser import parse_scenario
from model.scenarios.formatter import scenario_bytes
from model.scenarios.generation import record_scenario
from model.script.syntax.words import format_literal
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Choose, Playthrough, Send, Tick
from model.storage.spreadsheets.table import read_table
from tests.support.awkward import awkward_chart
from tests.support.exports import exported, python_class
from tests.support.strategies import awkward_text

SVG = "{http://www.w3.org/2000/svg}"


def tags(data):
    return {each.tag for each in ElementTree.fromstring(data).iter()}


def formulas(data):
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    return [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


@given(awkward_text)
def test_a_table_holds_no_formula_and_imports_with_the_same_names_and_words(text):
    data = exported(awkward_chart(text), "csv")
    again = import_table(read_table(data, Path("t.csv"), COLUMNS), "t")
    assert not formulas(data) and not again.faults
    [line] = python_class(again.chart)().take_cues()
    # An import tidies the spaces in a name.
    assert (line.speaker, line.text) == (" ".join(text.split()), text)
    assert f"{line.speaker} 2" in {each.name for each in again.chart.states.values()}


@given(awkward_text)
def test_scxml_gains_no_elements_and_names_the_speaker(text):
    data = exported(awkward_chart(text), "scxml")
    assert tags(data) == tags(exported(awkward_chart("plain"), "scxml"))
    assert " ".join(text.split()) in {each.get("label") for each in ElementTree.fromstring(data).iter()}


@given(awkward_text)
@settings(max_examples=8)
def test_an_svg_gains_no_elements_and_shows_the_words(qapp, text):
    data = picture_bytes(awkward_chart(text), "svg")
    assert tags(data) <= tags(picture_bytes(awkward_chart("plain"), "svg"))
    shown = "".join(each.text or "" for each in ElementTree.fromstring(data).iter(f"{SVG}text"))
    assert "".join(text.split()) in "".join(shown.split())


@given(awkward_text)
@settings(max_examples=15)
def test_a_sheet_holds_no_formula_and_is_read_back(tmp_path, text):
    for name in ("lines.csv", "lines.xlsx"):
        write_sheet(awkward_chart(text), tmp_path / name)
        cells = [[row.cells[x] for x in ("text", "note")] for row in read_sheet(tmp_path / name).rows]
        assert cells == [[format_literal(text), text]] * 2
    assert not formulas((tmp_path / "lines.csv").read_bytes())
    assert all(cell.data_type != "f" for row in load_workbook(tmp_path / "lines.xlsx").active for cell in row)


@given(awkward_text)
def test_a_po_file_gives_back_its_translations(tmp_path_factory, text):
    chart, path = awkward_chart(text), tmp_path_factory.mktemp("po") / "npc.chart.json"
    texts = dict.fromkeys(("line", "pick"), format_literal(f"«{text}»"))
    update_language(chart, path, "fr", texts)
    assert load_translations(chart, load_context(chart, path)) == {"fr": texts}


@given(awkward_text)
def test_a_saved_scenario_passes(text):
    ready = compile_playable(awkward_chart(text))
    scenario = record_scenario(ready, Playthrough((Send("event"), Tick(), Choose("pick"))))
    result = run_scenario(parse_scenario(scenario_bytes(scenario)), ready)
    assert result.failure is None and {"line", "on", "back", "pick"} <= result.reached


@given(awkward_text)
def test_a_renpy_say_statement_is_one_string_with_no_tag_or_interpolation(text):
    script = exported(awkward_chart(text), "renpy").decode()
    [string] = re.findall(r'^ +[\w.]+ ("(?:\\.|[^"\\])*") id \w+$', script, re.MULTILINE)
    words = json.loads(re.sub(r"\\(.)", lambda pair: " " if pair[1] == " " else pair[0], string))
    assert words == re.sub(r"[\[{%]", r"\g<0>\g<0>", text)
