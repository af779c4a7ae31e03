import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.cli import main
from model.errors import InputError
from model.project.project_file import PROJECT_FILE, Project, project_bytes
from model.simulation.cast import build_stage, default_cast, with_instances
from model.simulation.playable import compile_playable
from model.simulation.playthrough import AdvanceTime, Choose, Send, SetVariable, Tick
from model.simulation.stage import Stage
from model.simulation.stage_inputs import ActorInput, SetGameValue, SetOwnAnswer, SetTaskTime
from model.storage.chart_file import find_charts, save_chart
from tests.support.charts import SAMPLES, build

VILLAGE = SAMPLES / "village"


@pytest.fixture
def village():
    return build_stage(default_cast(find_charts(VILLAGE)))


def stage_of(**charts):
    return Stage({name: compile_playable(chart) for name, chart in charts.items()})


def send(stage, actor, event, **fields):
    stage.apply(ActorInput(actor, Send("", tuple(fields.items()), event)))


def offered(stage, actor):
    return {each.text: each.id for each in stage.actors[actor].menu}


def states(stage):
    return {name: actor.character.states for name, actor in stage.actors.items()}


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
    assert village.game.values["gold"] == 1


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
    assert stage.game.values == {"gold": 10}


def test_characters_that_answer_each_other_for_ever_are_stopped():
    echo = build("A", "A -> : ping / broadcast ping")
    stage = stage_of(one=echo, two=echo)
    send(stage, "one", "ping")
    stage.apply(Tick(10))
    assert [each.text for each in stage.transcript if each.kind == "problem"] == [
        "broadcast ping: the characters answer each other without end"
    ]


def test_a_cast_that_disagrees_about_a_game_variable_is_refused():
    charts = {
        kind: build("A", variables=[{"name": "gold", "game": True, "type": kind}]) for kind in ("int", "text")
    }
    with pytest.raises(InputError, match="text declares gold with another type"):
        stage_of(**charts)


SENTRY = build(
    {"Walking": {"kind": "scene", "scene": ["await walk()"]}, "Resting": {}, "Chasing": {}},
    "Walking -> Resting: done / laps += 1",
    "Walking -> Resting: failed",
    "Resting -> Walking: after random(0.2, 0.9) seconds",
    "Resting -> Chasing: [distance() < sight] / attackers += 1",
    key="sentry",
    ticks_per_second=60,
    variables=[
        {"name": "laps"},
        {"name": "sight", "default": 10, "setting": True},
        {"name": "attackers", "game": True},
    ],
    variants=[{"name": "veteran", "values": {"sight": 50}}],
    queries=[{"name": "distance", "type": "int", "default": 99}],
    commands=[{"name": "walk", "task": True}],
)


def test_each_instance_has_its_own_variant_answers_and_variables(tmp_path):
    save_chart(SENTRY, path := tmp_path / "sentry.chart.json")
    cast = with_instances(with_instances([], path, "", 28), path, next(iter(SENTRY.variants)), 2)
    laps = next(iter(SENTRY.variables))
    inputs = [SetTaskTime("walk", 1), SetGameValue("distance", 30), SetOwnAnswer("sentry 3", "distance", 5)]
    stage = build_stage(cast, [*inputs, ActorInput("sentry", SetVariable(laps, 7)), AdvanceTime(1.1)])
    chasing = [name for name, now in states(stage).items() if now == ["Chasing"]]
    assert chasing == ["sentry 3", "sentry 29", "sentry 30"] and stage.game.values["attackers"] == 3
    assert [stage.actors[name].character.vars.laps for name in ("sentry", "sentry 2")] == [8, 1]


@given(st.lists(st.integers(1, 90), min_size=1, max_size=12))
def test_a_run_that_was_played_in_frames_replays_as_one_stretch(frames):
    def played(*slices):
        stage = Stage(dict.fromkeys("abc", playable))
        for each in (SetTaskTime("walk", 0.25), *map(AdvanceTime, slices)):
            stage.apply(each)
        return stage.transcript, states(stage)

    playable = compile_playable(SENTRY)
    assert played(*(each / 60 for each in frames)) == played(sum(frames) / 60)


def test_one_character_reads_another_on_the_stage(tmp_path):
    (tmp_path / PROJECT_FILE).write_bytes(project_bytes(Project()))
    save_chart(build("Single Partner", "Single -> Partner: propose", key="mira"), tmp_path / "her.chart.json")
    theo = build("Hopeful Jealous", 'Hopeful -> Jealous: [active("mira/Partner")]', key="theo")
    save_chart(theo, tmp_path / "him.chart.json")
    stage = build_stage(default_cast(find_charts(tmp_path)))
    send(stage, "mira", "propose")
    assert states(stage) == {"mira": ["Partner"], "theo": ["Jealous"]}


def test_a_fault_names_its_instance_and_the_others_go_on():
    chart = build("A B", "A -> B: after 1 / n = 1 // n", variables=[{"name": "n", "default": 1}])
    stage = stage_of(one=chart, two=chart)
    for each in (ActorInput("one", SetVariable(next(iter(chart.variables)), 0)), Tick()):
        stage.apply(each)
    assert [(x.actor, x.text) for x in stage.transcript if x.kind == "problem"] == [
        ("one", "1 // n: division by zero")
    ]
    assert states(stage) == {"one": ["A"], "two": ["B"]}


def test_the_guide_passes_broadcasts_on_as_the_stage_does(village, tmp_path):
    guide = (SAMPLES.parent / "docs" / "world.md").read_text(encoding="utf-8")
    assert main(["export", str(VILLAGE), "--to", "python", "-o", str(tmp_path)]) == 0
    code = guide.split("```python\n")[1].split("```")[0]
    game = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    send(village, "gate_guard", "hit", damage=1)
    assert game.stdout.splitlines() == [each.text for each in village.transcript if each.kind == "line"]
