import json
from pathlib import Path

import pytest

from editor.cli import main
from model.project.project_file import Project, save_project
from model.storage.chart_file import save_chart, stem_of
from tests.support.charts import SAMPLES, build, id_of
from tests.support.designer import write


def check(capsys, *words):
    status = main(["check", *map(str, words)])
    return status, *capsys.readouterr()


def test_the_samples_pass_strictly(capsys):
    status, out, _ = check(capsys, SAMPLES, "--strict", "--json")
    notes = [(Path(each["file"]).name, each["code"], each["severity"]) for each in json.loads(out)]
    assert (status, notes) == (0, [("mira.chart.json", "missed-event", "info")])


def test_a_warning_fails_only_when_strict(capsys, tmp_path):
    path = write(tmp_path, "door")
    status, out, _ = check(capsys, path)
    assert (status, out.startswith(f"{path}: warning dead-end: Open has no way out")) == (0, True)
    assert check(capsys, path, "--strict")[0] == 1


def test_json_gives_the_five_fields_of_each_finding(capsys, tmp_path):
    path = write(tmp_path, "door", chart := build("A", "A -> A: go [gold > 1]"))
    status, out, _ = check(capsys, path, "--json")
    [finding] = json.loads(out)
    assert "no variable called gold" in finding.pop("message")
    element = next(iter(chart.transitions))
    assert (status, finding) == (
        1,
        {"file": str(path), "code": "script", "severity": "error", "element": element},
    )


@pytest.mark.parametrize("content", [b"", b'{"format": 1, "sta', b"\x89PNG\r\n", b"[]", b'{"format": 99}'])
def test_a_refused_file_gives_one_line_and_valid_json_and_does_not_stop_the_others(capsys, tmp_path, content):
    (tmp_path / "bad.chart.json").write_bytes(content)
    write(tmp_path, "door")
    status, out, err = check(capsys, tmp_path, "--json")
    assert (status, [each["code"] for each in json.loads(out)]) == (1, ["refused", "dead-end"])
    assert (len(err.splitlines()), "bad.chart.json" in err) == (1, True)


def test_deep_tells_the_way_to_a_finding_and_how_complete_the_search_was(capsys, tmp_path):
    arrows = ("Town -> Beyond: pay [gold >= 5]", "Town -> Town: drink [gold >= 2] / gold -= 2")
    chart = build(
        {"Town": {}, "Beyond": {"kind": "final"}}, *arrows, variables=[{"name": "gold", "default": 5}]
    )
    status, out, _ = check(capsys, write(tmp_path, "toll", chart), "--deep", "--strict")
    assert status == 1
    assert all(each in out for each in ("soft-lock", "To see it: Start > drink", "The search was complete"))


def test_json_says_when_a_search_was_cut_off(capsys, tmp_path):
    chart = build("A", "A -> : up / n += 1", "A -> : down [n % 9 == 1] / n -= 1", variables=[{"name": "n"}])
    status, out, _ = check(
        capsys, write(tmp_path, "n", chart), "--deep", "--json", "--strict", "--seconds", 0.01
    )
    assert (status, [each["code"] for each in json.loads(out)]) == (0, ["search-cut-off"])


HIT = [{"name": "hit", "fields": [{"name": "damage"}]}]
INCOMPLETE = {
    "search-cut-off": build(
        "A", "A -> : up / n += 1", "A -> : down [n % 9 == 1] / n -= 1", variables=[{"name": "n"}]
    ),
    "search-sampled": build("A B", "A -> B: hit [event.damage * 7 == 7]", "B -> A: go", events=HIT),
}


@pytest.mark.parametrize("code", INCOMPLETE)
def test_an_incomplete_search_never_ends_in_no_problems(capsys, tmp_path, code):
    call = write(tmp_path, "n", INCOMPLETE[code]), "--deep", "--seconds", 0.05
    last = check(capsys, *call)[1].splitlines()[-1]
    assert last == "Checked 1 chart: none found so far. The search of 1 chart was incomplete."
    assert [each["code"] for each in json.loads(check(capsys, *call, "--json")[1])] == [code]


def test_a_complete_search_ends_in_no_problems(capsys, tmp_path):
    path = write(tmp_path, "n", build("A B", "A -> B: go", "B -> A: go"))
    assert check(capsys, path, "--deep")[1].endswith("Checked 1 chart: no problems.\n")
    assert json.loads(check(capsys, path, "--deep", "--json")[1]) == []


def test_json_says_when_a_fault_blocked_the_search(capsys, tmp_path):
    path = write(tmp_path, "n", build("A", "A -> : go / n = 1 // n", variables=[{"name": "n"}]))
    codes = [each["code"] for each in json.loads(check(capsys, path, "--deep", "--json")[1])]
    assert codes == ["fault", "search-blocked"]


def test_a_broadcast_that_no_chart_of_the_project_hears_is_reported(capsys, tmp_path):
    path = write(tmp_path, "guard", build("A", "A -> A: see / broadcast alarm.gate"))
    write(tmp_path, "dog", build("A", "A -> A: alarm.gat", key="dog"))
    assert check(capsys, path, "--strict")[0] == 0
    (tmp_path / "cuechart.project.json").write_text('{"format": 1}')
    status, out, _ = check(capsys, path, "--strict")
    assert (status, "unheard-broadcast" in out, "Did you mean alarm.gat?" in out) == (1, True, True)
    write(tmp_path, "cat", build("A", "A -> A: alarm", key="cat"))
    assert check(capsys, path, "--strict")[0] == 0


@pytest.mark.parametrize("old", ["old", "old/door.chart.json"])
def test_against_tells_where_saves_in_a_deleted_state_carry_on(capsys, tmp_path, old):
    write(tmp_path / "old", "door", build("A B", "A -> B: go", "B -> A: go"))
    path = write(tmp_path / "new", "door", new := build("A", "A -> A: go"))
    _, out, _ = check(capsys, path, "--against", tmp_path / old, "--json")
    assert [(each["code"], each["element"]) for each in json.loads(out)] == [("save-state", id_of(new, "A"))]


def test_an_old_version_that_cannot_be_read_is_refused_with_valid_json(capsys, tmp_path):
    status, out, _ = check(
        capsys, write(tmp_path, "door"), "--against", tmp_path / "gone.chart.json", "--json"
    )
    assert (status, [each["code"] for each in json.loads(out)]) == (1, ["refused", "dead-end"])


def test_a_name_cannot_give_orders_to_the_terminal(capsys, tmp_path):
    _, out, _ = check(capsys, write(tmp_path, "door", build({"A\x1b[2J": {}})))
    assert ("dead-end" in out, "\x1b" in out) == (True, False)


@pytest.mark.parametrize(
    ("given", "reported"),
    [(".", ["copy", "guard"]), ("guard.chart.json", ["guard"]), ("town", ["copy"]), ("dog.chart.json", [])],
)
def test_charts_of_a_project_with_one_key_fail(capsys, tmp_path, monkeypatch, given, reported):
    (tmp_path / "town").mkdir()
    for name, key in {"guard": "guard", "town/copy": "Guard", "dog": "dog"}.items():
        save_chart(build("A", "A -> A: go", key=key), tmp_path / f"{name}.chart.json")
    monkeypatch.chdir(tmp_path)
    assert check(capsys, given)[0] == 0, "Without a project they may be exported to different folders."
    save_project(Project(), tmp_path)
    status, out, _ = check(capsys, given, "--json")
    found = sorted((stem_of(Path(each["file"])), each["code"]) for each in json.loads(out))
    assert (status, found) == (int(bool(reported)), [(name, "same-key") for name in reported])
