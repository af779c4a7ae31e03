"""The add-on's nodes in the real Godot. One run of game.gd plays every case, and the guide's scripts."""

import json
import re
import shutil
from pathlib import Path

import pytest

from editor.cli import main
from exporters.godot.launcher import make_project
from exporters.godot.runtime import addon_scripts, character_members
from exporters.targets import TARGETS, Job
from exporters.writing import write_export
from model.dialogue.translation.languages import update_language
from tests.docs.pages import blocks, text_of
from tests.support.awkward import awkward_chart
from tests.support.charts import FINAL, SAMPLES, build
from tests.support.godot import STRICT, complaints, needs_godot, run_godot

pytestmark = needs_godot
TEXTS = ["[b]x[/b] [lb]", "😀 \"'\\", "שלום", "Node", "%s {0} $a #b", "a\u202eb\u2028c"]
KEYS = {
    "Node": "node", "Object": "object", "match": "character", "func": "engine", "free": "world",
    "PI": "error", "print": "line", "states": "task", "KEY": "json", "script": "array", "signal": "string",
    "host": "variant",
}  # fmt: skip
WAVE = {"name": "wave", "parameters": [{"name": "times"}]}
TALK = [
    "Ann: {italic}Hi{/italic} there.", "wave(2)", "Ann: Well?",
    '"Stay":', "    Ann: Good.", '"Go" [false] locked "Shut":', "    Ann: No.",
]  # fmt: skip


def scene(*lines):
    return {"kind": "scene", "scene": list(lines)}


def tuned(key, sight, veteran, cross):
    return build(
        "A",
        key=key,
        enums=[{"name": "Mood", "options": [{"id": "o1", "name": "calm"}, {"id": "o2", "name": cross}]}],
        variables=[
            {"id": "s1", "name": sight, "default": 5, "minimum": 0, "maximum": 99, "setting": True},
            {"id": "s2", "name": "pace", "default": 1, "setting": True},
            {"id": "s3", "name": "mood", "type": "Mood", "setting": True},
            {"id": "s4", "name": "moods", "type": "set of Mood", "setting": True},
        ],
        variants=[{"id": "v1", "name": veteran, "values": {"s1": 9, "s2": 2}}],
    )


def charts():
    yield build(
        {"Idle": {}, "Talk": scene(*TALK), "Hurt": {"enter": ["Ann: Ow.", "Ann: Why?"]}, "End": FINAL},
        *["Idle -> Talk: talk", "Talk -> End: done", "Talk -> Hurt: hit"],
        key="talker",
        commands=[WAVE],
    )
    yield build("Early Late", "Early -> Late: after 1.0 seconds", key="timer")
    yield build(
        {"Walk": scene("steps = await walk(3)", "wave(steps)", "await climb()"), "Stopped": {}},
        "Walk -> Stopped: stop",
        key="walker",
        variables=[{"name": "steps"}],
        commands=[
            WAVE,
            {"name": "walk", "parameters": [{"name": "far"}], "task": True, "result": "int"},
            {"name": "climb", "task": True},
        ],
    )
    yield tuned("tuned", "sight", "veteran", "cross")
    yield tuned("renamed", "view", "elder", "angry")
    yield build(
        "Calm Alert Tired",
        *["Calm -> : shout / broadcast alarm", "Calm -> Alert: alarm", "Alert -> Tired: after 1.0 seconds"],
        key="crier",
    )
    yield build({"Here": {"enter": ["broadcast alarm"]}}, key="herald")
    hurried = scene(
        "Ann (shy): Well?", '"Yes":', "    Ann: Good.", "after 1.0 seconds:", "    Ann (cross): Late."
    )
    yield build({"Talk": hurried}, key="hurried")
    yield build({"Talk": scene({"id": "hello", "text": "Ann: Hello."})}, key="greeter")
    yield from (awkward_chart(text).but(key=f"text{number}") for number, text in enumerate(TEXTS))
    for word, key in KEYS.items():
        yield build(
            {"A": {"during": [f"{word} += 1 // ({word} + 1) + {word} % 7"]}, "B": {}},
            f"A -> B: {word} [event.{word} == {word}]",
            key=key,
            variables=[{"name": word}],
            events=[{"name": word, "fields": [{"name": word}]}],
            commands=[{"name": "wave", "parameters": [{"name": word}]}],
        )


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    make_project(folder := tmp_path_factory.mktemp("godot"))
    shutil.rmtree(folder / "addons")
    sources = tmp_path_factory.mktemp("charts")
    for chart in charts():
        path = sources / f"{chart.key}.chart.json"
        if chart.key == "greeter":
            for language, words in {"french": "Bonjour.", "pt_BR": "Oi.", "pt": "Olá."}.items():
                update_language(chart, path, language, {"hello": words})
        write_export(TARGETS["godot"].export(Job(chart, path, folder / "npcs")), folder / "npcs")
    for source, within in (("village", "village"), ("town_guard.chart.json", "characters")):
        assert main(["export", str(SAMPLES / source), "--to", "godot", "-o", str(folder / within)]) == 0
    (folder / "awkward.json").write_text(json.dumps({"texts": TEXTS, "words": KEYS}))
    shutil.copy(Path(__file__).with_name("game.gd"), folder)
    assert complaints(run_godot(folder, "--import")) == []
    return folder


@pytest.fixture(scope="module")
def output(project):
    return run_godot(project, *STRICT, "--fixed-fps", "60", "--quit-after", "2000", "--script", "game.gd")


@pytest.fixture(scope="module")
def seen(output):
    return {name: json.loads(data) for name, data in re.findall(r"^RESULT (\w+) (.*)", output, re.MULTILINE)}


def test_godot_has_no_warning_error_or_leak(output):
    assert complaints(output) == [], output


def test_folders_share_one_add_on_at_the_top_of_the_project(project):
    assert list(project.rglob("tuning.gd")) == [project / "addons/cuechart/tuning.gd"]


def test_godots_list_of_nodes_has_ours(project):
    """It leaves out a class that names its base by a relative path."""
    classes = (project / ".godot/global_script_class_cache.cfg").read_text("utf-8")
    listed = set(re.findall(r'"base": &"\w+",\s+"class": &"(\w+)"', classes))
    assert listed >= {"CuechartNode", "CuechartWorldNode", "CuechartDialogueBox"}


def test_cues_and_changes_are_signals(seen):
    assert [each for each in seen["signals"] if not each.startswith("state")] == [
        "line_said Hi there.",
        "command_given wave[2]",
        "line_said Well?",
        "choices_changed [Stay, Go]",
        "line_said Good.",
        "choices_changed []",
        "finished",
    ]
    states = [each.removeprefix("state_") for each in seen["signals"] if each.startswith("state")]
    assert states[:5] == ["entered Idle", "exited Idle", "entered Talk", "exited Talk", "entered End"]


def test_time_comes_from_the_chosen_frames_and_stops_in_a_pause(seen):
    assert seen["pause"] == ["Early", "Early", "Late"]
    assert seen["clocks"] == ["Late", "Early"]


def test_a_coroutine_is_a_task_and_loading_cancels_one_before_it_starts_again(seen):
    assert seen["tasks"] == [6, [6, "climb", "cancelled", "climb", "cancelled"], ["Stopped"]]
    assert seen["task_with_no_host"] == 7
    assert seen["freed_in_a_task"]


def test_a_scenes_variant_and_settings_outlast_their_renaming(seen):
    inherited, hints, variant, values = seen["tuning"]
    assert (inherited, variant, values) == (9, "elder", [42, 2, "angry", ["calm", "angry"]])
    assert hints == {
        "variant": "veteran",
        "settings/sight": "0,99,1",
        "settings/pace": "",
        "settings/mood": "calm,cross",
        "settings/moods": "calm,cross",
    }


def test_the_line_on_show_follows_godots_locale(seen):
    assert seen["locale"] == ["Hello.", "Bonjour.", "Oi.", "Olá.", "Hello."]


def test_a_world_node_passes_broadcasts_and_time_and_loads_all_or_nothing(seen):
    alert, calm = ["Calm", "Alert", "Calm"], ["Calm"] * 3
    refused, loaded = ["snapshot", [False, alert]], [[True, calm]]
    assert seen["world"] == ["alarm", alert, *refused, *loaded, "alarm", ["Calm", "Tired", "Calm"], 2]


def test_what_a_character_broadcasts_on_starting_reaches_those_who_start_after_it(seen):
    assert seen["first_broadcast"] == ["Here", "Alert"]


def test_a_layout_of_your_own_shows_portraits_and_the_time_left(seen):
    assert seen["own_layout"] == [["Well?", "Ann", 1, pytest.approx(0.4)], ["Late.", "Ann cross", 0, None]]


def test_the_box_types_a_scene_out_and_is_played_with_one_key(seen):
    assert seen["box"] == [
        ["Ann", "[i]Hi[/i] there.", 2],
        ["Hi there.", []],
        ["Well?", []],
        ["Well?", [["Stay", False], ["Go (Shut)", True]]],
        ["Good.", []],
        "closed",
    ]


def test_the_box_follows_an_interruption_a_loaded_save_and_a_freed_character(seen):
    assert seen["box_interrupted"] == ["Ow.", "Why?", "closed", "Hi there.", "closed"]


def test_awkward_text_and_names_come_out_exactly(seen):
    assert seen["awkward"] == [*([text] * 6 for text in TEXTS), *[[True, "B", 4]] * len(KEYS)]


def test_the_guide_prints_what_it_says(project):
    [program] = [each for each in blocks("docs/godot.md", "gdscript") if "print(" in each]
    (project / "guide.gd").write_text(program, "utf-8")
    runner = (
        'extends SceneTree\nfunc _initialize() -> void:\n\troot.add_child(load("res://guide.gd").new())\n'
    )
    (project / "runner.gd").write_text(runner)
    printed = run_godot(project, *STRICT, "--quit-after", "2", "--script", "runner.gd")
    assert printed.strip().splitlines()[2:] == re.findall(r"\)  # (.*)", program)


def test_the_guide_names_every_member():
    nodes = "".join(addon_scripts()[each] for each in ("node.gd", "world_node.gd", "dialogue_box.gd"))
    members = {*character_members(), *re.findall(r"^(?:@export\S* )?(?:func|var|signal) (\w+)", nodes, re.M)}
    words = set(re.findall(r"\w+", text_of("docs/godot.md")))
    assert {each for each in members if not each.startswith("_")} - words == set()
