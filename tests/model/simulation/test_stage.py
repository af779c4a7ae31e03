import subprocess
import sys

import pytest

from editor.cli import main
from model.errors import InputError
from model.simulation.cast import build_stage, default_cast
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Choose, Send, Tick
from model.simulation.stage import ActorInput, SetGameValue, Stage
from model.storage.chart_file import find_charts
from tests.support.charts import SAMPLES, build

VILLAGE = SAMPLES / "village"


@pytest.fixture
def village():
    return build_stage(default_cast(find_charts(VILLAGE)), VILLAGE)


def stage_of(**charts):
    return Stage({name: compile_playable(chart) for name, chart in charts.items()})


def send(stage, actor, event, **fields):
    stage.apply(ActorInput(actor, Send("", tuple(fields.items()), event)))


def offered(stage, actor):
    return {each.text: each.id for each in stage.actors[actor].runner.character.choices}


def states(stage):
    return {name: actor.runner.character.states for name, actor in stage.actors.items()}


def test_a_broadcast_reaches_the_others_in_one_transcript(village):
    send(village, "gate_guard", "hit", damage=1)
    assert [(each.speaker, each.text) for each in village.transcript if each.kind == "line"] == [
        ("Brann", "To arms!"),
        ("", "Brann raises a shield."),
        ("Odile", "Shutters down! We are closed!"),
        ("Wren", "Trouble at the gate? Where are my boots?"),
    ]
    village.apply(Tick(2))
    assert states(village) == {"baker": ["Hiding"], "gate_guard": ["Lunging"], "night_watch": ["Circling"]}
    send(village, "", "hit", damage=6)
    assert states(village) == {
        "baker": ["Baking"],
        "gate_guard": ["Catching his breath"],
        "night_watch": ["Asleep"],
    }


def test_gold_earned_from_one_character_opens_another_s_choice(village):
    send(village, "", "talk")
    assert "Pay" not in offered(village, "gate_guard")
    village.apply(ActorInput("baker", Choose(offered(village, "baker")["Sweep up"])))
    village.apply(ActorInput("gate_guard", Choose(offered(village, "gate_guard")["Pay"])))
    assert village.game["gold"] == 1


def test_an_event_that_nobody_takes_is_said_to_be_ignored(village):
    send(village, "", "all_clear")
    assert [each.text for each in village.transcript] == ["all_clear was ignored"]


def test_a_query_has_one_answer_for_the_whole_cast(village):
    send(village, "gate_guard", "talk")
    village.apply(SetGameValue("has_item", True))
    assert "Offer bread" in offered(village, "gate_guard")


def test_everyone_has_ticked_before_a_broadcast_arrives():
    stage = stage_of(
        bell=build("A B", "A -> B: after 1 / broadcast ring"),
        monk=build("Asleep Waking Up", "Asleep -> Waking: ring", "Waking -> Up: after 1"),
    )
    stage.apply(Tick())
    assert states(stage)["monk"] == ["Waking"]


def test_what_one_character_does_on_starting_is_seen_by_the_next():
    gold = [{"name": "gold", "game": True}]
    stage = stage_of(
        one=build({"A": {"enter": "gold += 2"}}, variables=gold),
        two=build({"A": {"enter": "gold *= 5"}}, variables=gold),
    )
    assert stage.game == {"gold": 10}


def test_characters_that_answer_each_other_for_ever_are_stopped():
    echo = build("A", "A -> : ping / broadcast ping")
    stage = stage_of(one=echo, two=echo)
    send(stage, "one", "ping")
    stage.apply(Tick(10))
    assert [each.text for each in stage.transcript if each.kind == "problem"] == [
        "the broadcasts never end; ping was not passed on"
    ]


def test_a_cast_that_disagrees_about_a_game_variable_is_refused():
    charts = {
        kind: build("A", variables=[{"name": "gold", "game": True, "type": kind}]) for kind in ("int", "text")
    }
    with pytest.raises(InputError, match="text declares gold with another type"):
        stage_of(**charts)


def test_the_guide_passes_broadcasts_on_as_the_stage_does(village, tmp_path):
    guide = (SAMPLES.parent / "docs" / "projects.md").read_text(encoding="utf-8")
    assert main(["export", str(VILLAGE), "--to", "python", "-o", str(tmp_path)]) == 0
    code = guide.split("```python\n")[1].split("```")[0]
    game = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    send(village, "gate_guard", "hit", damage=1)
    assert game.stdout.splitlines() == [each.text for each in village.transcript if each.kind == "line"]
