import pytest

from model.compiler.lowering import compile_chart
from model.edits.undeclared import rename_undeclared, undeclared_in
from model.errors import InputError
from model.project.loader import load_shared
from model.project.project_file import Project, save_project
from tests.support.charts import build

DOOR = build(
    {"Shut": {"enter": "Porter: Who goes there?\nraise bolt"}, "Open": {}},
    "Shut -> Open: knock, knock.twice",
    "Open -> Shut: bolt, * / : It shuts.",
)


def called(name, chart=DOOR):
    return next(each for each in undeclared_in(chart) if each.name == name)


def test_undeclared_names_have_the_ids_that_the_game_knows_them_by():
    program = compile_chart(DOOR)
    assert set(undeclared_in(DOOR)) == {*program.events, *program.speakers}
    assert len(undeclared_in(DOOR)) == 4


def test_what_the_project_declares_is_not_undeclared(tmp_path):
    save_project(
        Project(shared=build("", events=[{"name": "knock"}], speakers=[{"name": "Porter"}])), tmp_path
    )
    assert [each.name for each in undeclared_in(DOOR, load_shared(tmp_path / "door.chart.json"))] == [
        "bolt",
        "knock.twice",
    ]


def test_renaming_an_undeclared_event_keeps_its_id_and_takes_its_family_along():
    renamed = rename_undeclared(DOOR, knock := called("knock"), "rap")
    assert next(iter(renamed.transitions.values())).trigger == "rap, rap.twice"
    assert renamed.events[knock.id].name == "rap" and not undeclared_in(renamed)


def test_the_name_of_another_undeclared_event_is_refused():
    with pytest.raises(InputError, match="Another event is called bolt"):
        rename_undeclared(DOOR, called("knock"), "bolt")


def test_an_old_name_used_again_is_another_event():
    renamed = rename_undeclared(DOOR, called("bolt"), "bar")
    again = renamed.put(*build("Shut Open", "Open -> Shut: bolt").transitions.values())
    assert {"bar", "latch"} <= {
        x.name for x in rename_undeclared(again, called("bolt", again), "latch").events.values()
    }
