import pytest

from editor.cli import main
from model.compiler.analysis import analyse
from model.errors import InputError
from model.importers.sources import read_source
from model.storage.chart_file import load_chart

FERRY = """The café is shut.
Ferryman: Crossing?
"Pay" [gold >= 2 and is_calm()]:
    gold -= 2
    ring("bell")
* Walk away
"""


def written(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "ferry.scene.txt").write_bytes(text.encode(encoding))
    return path


def ids(chart):
    return {line.text.strip(): line.id for state in chart.states.values() for line in state.scene if line.id}


def test_it_is_one_scene_that_starts_at_once_and_finishes_with_its_names_declared(tmp_path):
    imported = read_source(written(tmp_path, FERRY))
    chart = imported.chart
    scene, ending = chart.states.values()
    [arrow] = chart.transitions.values()
    assert (chart.key, chart.initial, scene.kind, ending.kind) == ("ferry", (scene.id,), "scene", "final")
    assert (arrow.source, arrow.trigger, arrow.targets) == (scene.id, "done", (ending.id,))
    tables = (chart.speakers, chart.variables, chart.queries, chart.commands)
    assert [each.name for table in tables for each in table.values()] == [
        "Ferryman",
        "gold",
        "is_calm",
        "ring",
    ]
    assert analyse(chart).problems == []
    assert imported.notices == ("Read as narration: line 1.", "Read as choices: line 6.")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_gives_the_same_chart(tmp_path, encoding):
    plain = read_source(written(tmp_path, FERRY)).chart
    assert read_source(written(tmp_path, FERRY.replace("\n", "\r\n"), encoding)).chart == plain


def test_importing_it_again_keeps_ids(tmp_path):
    command = ["import", str(written(tmp_path, FERRY)), "-o", str(tmp_path)]
    assert main(command) == 0
    before = ids(load_chart(tmp_path / "ferry.chart.json"))
    written(tmp_path, "Theo: Wait.\n" + FERRY.replace("Crossing?", "Crossing tonight?"))
    assert main(command) == 0
    after = ids(load_chart(tmp_path / "ferry.chart.json"))
    assert after.pop("Theo: Wait.") not in before.values()
    assert list(after.values()) == list(before.values())


def test_an_error_is_told_by_its_line_in_the_file(tmp_path):
    notices = read_source(written(tmp_path, "* Go -> end\n-> nowhere")).notices
    assert notices[-1].startswith("Line 2 has an error. There is no section or state called nowhere.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "is empty"), (" \n", "is empty"), ("a\n" + "b " * 10**5, "line 2")],
    ids=["empty", "blank", "long"],
)
def test_a_file_that_cannot_be_a_scene_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=f"ferry.scene.txt: {cause}"):
        read_source(written(tmp_path, text))
