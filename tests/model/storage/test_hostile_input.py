"""Input past the limits, and input within them that once took minutes to read."""

import json
from pathlib import Path

import pytest

from model.checks.chart_checks import check_chart
from model.dialogue.translation.po import PoFile
from model.errors import InputError
from model.importers.scxml.markup import parse_markup
from model.project.linker import resolve
from model.project.project_file import parse_project
from model.script.diagnostics import did_you_mean
from model.script.syntax.labels import parse_label
from model.script.syntax.statements import parse_speech
from model.script.syntax.words import parse_words
from model.simulation.recording_file import read_recording
from model.storage.chart_file import load_chart, parse_chart
from model.storage.spreadsheets.delimited import unguarded
from model.versions.drafts import read_draft
from tests.support.context import with_context

FILE = Path("big.chart.json")
# So long that a search which starts again at each character would not end.
LONG = 500_000


def chart(**content):
    return json.dumps({"format": 1, "initial": "A", "states": [{"name": "A"}], **content}).encode()


PAST = {
    "commas and opening brackets": lambda: chart(states=[{}] * 2_000_001),
    "enter: there are 100,001": lambda: chart(states=[{"name": "A", "enter": [0] * 100_001}]),
    "bends, t: there are 100,001": lambda: chart(bends={"t": {"points": [0] * 100_001}}),
    "100,002 fields": lambda: chart(**dict.fromkeys(map(str, range(100_000)))),
    "lines and positions than the limit": lambda: chart(states=[{"name": "A", "enter": "\n" * 400_000}]),
    "elements, lines and positions": lambda: chart(events=[{"name": "e", "fields": [{}] * 90_000}] * 5),
    "half of a character": lambda: chart(intended=["\ud800"]),
    "32 MiB": lambda: chart(note=" " * 2**25),
    "trigger: is longer": lambda: chart(transitions=[{"source": "A", "trigger": "a," * 40_000}]),
}


@pytest.mark.parametrize("cause", PAST)
def test_a_chart_past_a_limit_is_refused_with_its_name_and_the_cause(cause):
    with pytest.raises(InputError, match=f"big.chart.json: .*{cause}"):
        parse_chart(PAST[cause](), FILE)


def test_a_project_a_translation_and_scxml_are_measured_before_they_are_read(tmp_path):
    with pytest.raises(InputError, match="exports: there are 100,001"):
        parse_project(json.dumps({"format": 1, "exports": [{}] * 100_001}).encode(), FILE)
    (tmp_path / "a.fr.po").write_bytes(b"\n" * 1_000_001)
    with pytest.raises(InputError, match=r"a\.fr\.po: has more lines"):
        PoFile.read(tmp_path / "a.fr.po")
    with pytest.raises(InputError, match="more attributes"):
        parse_markup(b"<scxml " + b'a="" ' * 500_001)


@pytest.mark.parametrize("path", ["a\0", "\ud800"], ids=["null", "surrogate"])
def test_a_draft_of_an_impossible_file_is_refused(tmp_path, path):
    (tmp_path / "origin.json").write_text(json.dumps({"path": path}))
    with pytest.raises(InputError, match="cannot exist"):
        read_draft(tmp_path)


def test_a_snapshot_or_an_entry_of_a_recording_with_a_huge_list_is_refused(tmp_path):
    huge, file = [None] * 100_001, tmp_path / "bug.json"
    recording = {"recording": 1, "snapshot": {"chart": "npc"}, "entries": [{"args": huge}]}
    for content in ({"chart": "npc", "states": huge}, recording):
        file.write_text(json.dumps(content))
        with pytest.raises(InputError, match=r"bug\.json: .*past the limit of 100,000"):
            read_recording(file)


def test_long_runs_of_spaces_quotes_and_braces_are_read_in_one_pass():
    assert parse_speech("a" + " " * LONG + "b") is None
    assert unguarded("'" * LONG) == "'" * LONG
    assert parse_label("[" + '\\"' * (LONG // 2)).guard == ""
    for words in ("{" + '\\"' * (LONG // 2), "{\\'" * (LONG // 3), "{'" + "{''\"" * (LONG // 4)):
        pieces = list(parse_words(words))
        assert (pieces[0].kind, pieces[-1].end) == ("stray", len(words))


def test_a_slip_is_recognised_among_thousands_of_names():
    names = [*(f"{letter}{number}" for letter in "adgr" for number in range(2000)), "gold"]
    assert did_you_mean("golf", names) == did_you_mean("bold", names) == " Did you mean gold?"


def test_a_fork_into_hundreds_of_regions_is_checked():
    regions = [{"name": f"r{number}", "parent": "P"} for number in range(300)]
    fork = {"source": "A", "trigger": "go", "targets": [each["name"] for each in regions]}
    data = chart(states=[{"name": "A"}, {"name": "P", "kind": "parallel"}, *regions], transitions=[fork])
    assert not [each for each in check_chart(parse_chart(data, FILE)) if each.severity == "error"]


def test_links_that_fan_out_are_refused_before_any_is_filled_in(tmp_path):
    for level in range(31):
        link = f"l{level + 1}.chart.json" if level < 30 else ""
        data = chart(states=[{"name": name, "link": link} for name in "AB"])
        (tmp_path / f"l{level}.chart.json").write_bytes(data)
    whole = resolve(*with_context(load_chart(path := tmp_path / "l0.chart.json"), path))
    reasons = [fault.reason for state in whole.states.values() for fault in state.leftovers]
    assert reasons == [
        f"{name} cannot stand for l1.chart.json: together they are past the limit of 50,000 states."
        for name in "AB"
    ]
