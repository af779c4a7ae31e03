import json

import pytest

from editor.cli import main
from tests.support.charts import SAMPLES, build
from tests.support.designer import write

GUARD = str(SAMPLES / "town_guard.chart.json")


def test_the_report_says_how_it_played_and_plots_the_chosen_variable(capsys):
    options = ["--plays", "20", "--value", "hit.damage=100", "--weight", "greet=0", "--variable", "health"]
    assert main(["plays", GUARD, *options]) == 0
    out = capsys.readouterr().out
    assert "100% #################### Fallen  (play 1)" in out
    assert "health: Its value at the end of each play. Always 0." in out
    assert "A play ends when" in out
    assert "\nrage:" not in out


def test_json_names_a_play_that_can_be_shown(capsys):
    assert main(["plays", GUARD, "--plays", "20", "--seed", "4", "--json"]) == 0
    [lines] = [each for each in json.loads(capsys.readouterr().out)["plots"] if each["key"] == "lines"]
    bar = min((x for x in lines["bars"] if x["count"] and "{" not in x["label"]), key=lambda x: x["count"])
    assert main(["plays", GUARD, "--seed", "4", "--show", str(bar["first_play"])]) == 0
    assert bar["label"].partition(": ")[2] in capsys.readouterr().out


def test_a_fault_makes_the_status_1(tmp_path, capsys):
    path = write(tmp_path, "npc", build("A", "A -> : go / n = 1 // n", variables=[{"name": "n"}]))
    assert main(["plays", str(path), "--plays", "3"]) == 1
    assert "1 // n: " in capsys.readouterr().out


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--variable=mood", "has no variable called mood; it has health"),
        ("--variant=old", "has no variant called old; it has none"),
        ("--weight=wave=1", "has no event from the game called wave"),
        ("--value=hit.damage=much", 'hit.damage: "much" is not a whole number'),
    ],
)
def test_an_option_that_does_not_fit_the_chart_is_refused(option, cause, capsys):
    assert main(["plays", GUARD, option]) == 1
    assert f"town_guard.chart.json: {cause}" in capsys.readouterr().err


@pytest.mark.parametrize(
    "option", ["--plays=0", "--pause=nan", "--weight=hit", "--weight=hit=x", "--weight=hit=-1", "--show=0"]
)
def test_a_number_out_of_range_is_a_wrong_call(option):
    with pytest.raises(SystemExit, match="2"):
        main(["plays", GUARD, option])
