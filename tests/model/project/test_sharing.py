import json

import pytest

from model.compiler.analysis import analyse
from model.errors import InputError
from model.project.context import NO_CONTEXT
from model.project.linker import resolve
from model.project.loader import load_context, load_shared
from model.project.project_file import PROJECT_FILE, export_targets, load_project, save_project
from model.project.sharing import with_shared
from tests.support.charts import build
from tests.support.context import with_context

PROJECT = {
    "format": 1,
    "exports": [{"to": "lua", "folder": "../game"}],
    "speakers": [{"name": "Mara", "display": "Old Mara"}],
    "variables": [{"name": "gold", "default": 7}, {"name": "rain", "type": "bool"}],
    "events": [{"name": "attack.melee"}],
    "commands": [{"name": "shake"}],
}


@pytest.fixture
def path(tmp_path):
    (tmp_path / PROJECT_FILE).write_text(json.dumps(PROJECT))
    return tmp_path / "cast" / "npc.chart.json"


def declared(chart):
    return {each.name for each in chart.elements() if each.id not in (*chart.states, *chart.transitions)}


def test_a_chart_sees_every_shared_name_and_ships_only_those_that_it_uses(path):
    chart = build({"A": {"enter": "Mara: The rain cost me {gold}."}}, "A -> A: attack")
    assert declared(with_shared(chart, load_shared(path))) == {
        "Mara",
        "gold",
        "rain",
        "attack.melee",
        "shake",
    }
    assert declared(resolve(chart, load_context(chart, path))) == {"Mara", "gold", "attack.melee"}
    assert all(each.game for each in resolve(chart, load_context(chart, path)).variables.values())


def test_a_charts_own_declaration_wins_unless_it_is_only_a_name(path):
    chart = build("A", speakers=[{"id": "own", "name": "Mara"}], variables=[{"name": "gold", "default": 1}])
    whole = resolve(chart, load_context(chart, path))
    assert whole.speakers["own"].display == "Old Mara" and len(whole.speakers) == 1
    assert whole.variables == chart.variables


def test_a_lone_chart_is_left_as_it_is(tmp_path):
    chart = build("A")
    assert (
        resolve(chart, load_context(chart, tmp_path / "npc.chart.json"))
        is chart
        is resolve(chart, NO_CONTEXT)
    )


def test_the_project_file_comes_back_the_same(path, tmp_path):
    project = load_project(tmp_path)
    save_project(project, tmp_path)
    assert load_project(tmp_path) == project
    assert export_targets(path) == [("lua", tmp_path.parent / "game")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "is empty"),
        ("[]", "is not a project"),
        ('{"format": 2}', "update Cuechart"),
        ('{"format": 1, "exports": [{"to": "lua"}]}', "folder: is missing"),
        ('{"format": 1, "states": []}', "states: is not a field"),
        ('{"format": 1, "variables": [{"name": "a", "type": "list"}]}', "type"),
    ],
)
def test_a_bad_project_file_is_refused_and_stops_its_charts_from_running(tmp_path, text, reason):
    (tmp_path / PROJECT_FILE).write_text(text)
    with pytest.raises(InputError, match=reason):
        load_project(tmp_path)
    [problem] = analyse(resolve(*with_context(build("A"), tmp_path / "npc.chart.json"))).problems
    assert reason in problem.message
