import pytest

from editor.cli import main
from model.chart import Box
from model.edits.ordering import in_order
from model.edits.renaming import rename
from model.edits.scripts import set_script
from model.edits.states import add_state, delete
from tests.support.charts import build, id_of
from tests.support.designer import commit, repository, write

OLD = build(
    {"Sad/Quiet": {"enter": "Girl: Hello.\ngold += 1"}, "Sad/Asked": {}, "Happy": {}},
    "Quiet -> Asked: query [gold > 1]",
    'Quiet -> Happy: "Here it is"',
    variables=[{"name": "gold"}],
    speakers=[{"name": "Girl"}],
)
SAD, QUIET, ASKED, HAPPY = (id_of(OLD, each) for each in ("Sad", "Quiet", "Asked", "Happy"))
QUERY, CHOICE = OLD.transitions
HELLO, PAY = OLD.states[QUIET].enter


def change(key, chart=OLD, **fields):
    return chart.put(chart.find(key).but(**fields))


@pytest.mark.parametrize(
    ("new", "told"),
    [
        (OLD, "No changes."),
        (rename(OLD, *OLD.variables, "coins"), "Renamed variable gold to coins"),
        (rename(OLD, HAPPY, "Glad"), "Renamed state Happy to Glad"),
        (change(HAPPY, parent=SAD), "Moved state Happy from the top level to Sad"),
        (change(QUERY, targets=(HAPPY,)), "Retargeted arrow Quiet → Happy: query (it led to Asked)"),
        (
            change(QUERY, guard="gold > 2"),
            "Changed the guard of arrow Quiet → Asked: query from “gold > 1” to “gold > 2”",
        ),
        (change(CHOICE, trigger='"Take it"'), 'Reworded the choice "Here it is" to "Take it"'),
        (
            set_script(OLD, QUIET, "enter", "Girl: Hello there.\ngold += 1"),
            "Reworded “Girl: Hello.” to “Girl: Hello there.” in Quiet, on entering",
        ),
        (
            set_script(OLD, QUIET, "enter", "Girl: Hello.\ngold += 2"),
            "Changed “gold += 1” to “gold += 2” in Quiet, on entering",
        ),
        (change(QUIET, enter=(PAY, HELLO)), "Changed the order of the actions in Quiet, on entering"),
        (
            change(HAPPY, change(QUIET, enter=(PAY,)), exit=(HELLO,)),
            "Moved the line “Girl: Hello.” from Quiet, on entering to Happy, on leaving",
        ),
        (add_state(OLD, "Crying", SAD)[0], "Added state Crying in Sad"),
        (delete(OLD, [ASKED]), "Removed state Asked in Sad\nRemoved arrow Quiet → Asked: query [gold > 1]"),
        (change(SAD, initial=(ASKED,)), "Changed the starting state of state Sad from Quiet to Asked"),
        (
            OLD.but(transitions=in_order(OLD.transitions, [[CHOICE, QUERY]])),
            "Changed which arrow out of state Quiet is tried first",
        ),
        (
            OLD.place({HAPPY: Box(x=0, y=0, width=90, height=40)}),
            "Only the layout changed.\nLayout: 1 thing is drawn differently.",
        ),
    ],
)
def test_a_change_is_told_in_a_designers_words(tmp_path, capsys, new, told):
    assert main(["diff", str(write(tmp_path / "old", "npc", OLD)), str(write(tmp_path, "npc", new))]) == 0
    assert capsys.readouterr().out == told + "\n"


def test_a_links_values_are_told_by_the_names_of_its_parameters(tmp_path, capsys):
    parameters = [
        {"id": key, "name": name, "parameter": True} for key, name in (("p", "speed"), ("q", "reach"))
    ]
    write(tmp_path, "patrol", build("Walk", variables=parameters))
    old, new = (
        change(HAPPY, link="patrol.chart.json", arguments=x) for x in ({"p": "1"}, {"p": "1", "q": "2"})
    )
    assert main(["diff", str(write(tmp_path / "old", "npc", old)), str(write(tmp_path, "npc", new))]) == 0
    assert capsys.readouterr().out.endswith("of state Happy from speed = 1 to speed = 1, reach = 2\n")


def test_one_file_is_compared_with_its_last_commit(tmp_path, capsys):
    write(repository(tmp_path) / "cast", "npc", OLD)
    commit(tmp_path)
    assert main(["diff", str(write(tmp_path / "cast", "npc", rename(OLD, HAPPY, "Glad")))]) == 0
    assert capsys.readouterr().out == "Renamed state Happy to Glad\n"
    assert main(["diff", str(write(tmp_path, "newcomer"))]) == 1
    assert "is not in the last commit" in capsys.readouterr().err
