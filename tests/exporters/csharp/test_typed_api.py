"""The typed class and host. The conformance tests go by names, through a dynamic host."""

import re
import shutil
from pathlib import Path

import pytest

from model.errors import InputError
from tests.support.charts import build
from tests.support.dotnet import compiled, export_all, needs_dotnet, printed

pytestmark = needs_dotnet
MOODS = "set of Mood"
WALKER = build(
    {
        "Up/Walk": {"kind": "scene", "scene": ["steps = await walk(3)"]},
        **{name: {} for name in ("There", "Lost", "Stopped")},
    },
    "Walk -> There: done",
    "Walk -> Lost: failed",
    "Walk -> Stopped: stop",
    "Up -> : climb / height = steepness(weather)",
    "Up -> : feel [likes(moods)] /\nmood = event.mood\nheight = steepness(mood)\nweather = calm\n"
    "wear(mood, [calm, cross])",
    key="walker",
    enums=[{"name": "Mood", "options": [{"name": "calm"}, {"name": "cross"}]}],
    variables=[
        {"name": "steps"},
        {"name": "height", "type": "float"},
        {"name": "mood", "type": "Mood"},
        {"name": "moods", "type": MOODS},
        {"name": "weather", "type": "Mood", "game": True},
        {"id": "pace", "name": "pace", "default": 1, "setting": True},
    ],
    variants=[{"name": "swift", "values": {"pace": 3}}],
    outputs=[{"name": "angry", "expression": "mood == cross"}],
    events=[{"name": "feel", "fields": [{"name": "mood", "type": "Mood"}]}],
    queries=[
        {"name": "steepness", "type": "float", "parameters": [{"name": "mood", "type": "Mood"}]},
        {"name": "likes", "parameters": [{"name": "moods", "type": MOODS}]},
    ],
    commands=[
        {"name": "walk", "parameters": [{"name": "far"}], "task": True, "result": "int"},
        {"name": "wear", "parameters": [{"name": "face", "type": "Mood"}, {"name": "all", "type": MOODS}]},
    ],
)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    export_all(folder := tmp_path_factory.mktemp("game"), WALKER)
    shutil.copy(Path(__file__).with_name("TypedGame.cs"), folder)
    return compiled(folder)


def test_enums_and_sets_pass_both_ways(game):
    assert printed(game, "values") == [
        "Cross Calm+Cross",
        "True Cross 1 True Calm",
        "False",
        "ArgumentException Cross",
    ]


def test_an_override_outranks_the_variant_and_is_saved(game):
    assert printed(game, "settings") == ["1 3", "swift 7", "3"]


def test_a_hosts_answer_is_checked_alike_with_or_without_a_recording(game):
    assert printed(game, "answers") == ["nothing 5", "nothing 8000000000000", "ChartFaultException 0"] * 2


def test_a_task_finishes_or_fails_the_scene_and_leaving_cancels_its_token(game):
    assert printed(game, "tasks") == [
        "There 6",
        "Lost 0",
        "True",
        "Lost 0",
        "There 8 False",
        "Stopped 0 True",
    ]


def test_a_task_that_ends_on_another_thread_waits_for_the_next_frame(game):
    assert printed(game, "threads") == ["Walk There"] * 2


def test_an_answer_comes_through_the_games_context_and_a_cancelled_task_is_not_a_failed_one(game):
    assert printed(game, "context") == ["There", "True Stopped"]


def test_a_world_is_restored_from_text_and_damaged_text_is_refused(game):
    assert printed(game, "saves") == ["Ann There 5", "SnapshotException"]


def test_a_games_mistakes_fail_to_compile(tmp_path):
    export_all(tmp_path, WALKER)
    program = """
        var npc = new Walker(seed: 1, settings: new() { Pace = 2 });
        npc.Feel(mood: Walker.Mood.Cross);
        npc.Stopp(); // wrong
        npc.Feel(moood: Walker.Mood.Cross); // wrong
        npc.Feel(Walker.Mood.Crosss); // wrong
        npc.Vars.Steps = "many"; // wrong
        npc.Outputs.Angry = true; // wrong
        npc.Can(Walker.EventNames.Stopp); // wrong
        new Walker(settings: new() { Speed = 2 }); // wrong
        new Walker(new object()); // wrong
    """
    (tmp_path / "game.cs").write_text(program)
    with pytest.raises(InputError) as refusal:
        compiled(tmp_path)
    wrong = [f"game.cs({n}" for n, line in enumerate(program.splitlines(), 1) if line.endswith("wrong")]
    assert re.findall(r"(\w+\.cs\(\d+),", str(refusal.value)) == wrong
