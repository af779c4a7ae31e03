"""The live link in the real Godot."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from exporters.link_files import present_link_files, remove_link
from model.simulation.playable import compile_playable
from model.simulation.runner import ChartRunner
from tests.exporters.link.test_tapes import place_of
from tests.support.charts import build
from tests.support.godot import complaints, needs_godot
from tests.support.link import PlainEditor, linked_project, save_and_export
from tests.support.live_games.with_godot import run_scene

pytestmark = needs_godot
SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://addons/cuechart/node.gd" id="2"]
[ext_resource type="Script" path="res://talker.gd" id="3"]
[ext_resource type="Script" path="res://addons/cuechart/dialogue_box.gd" id="4"]
[ext_resource type="Script" path="res://wall.gd" id="1"]
[node name="Wall" type="Node"]
script = ExtResource("1")
[node name="Talker" type="Node" parent="."]
script = ExtResource("2")
chart = ExtResource("3")
live_link = true
[node name="Box" type="CanvasLayer" parent="." node_paths=PackedStringArray("character_node")]
script = ExtResource("4")
character_node = NodePath("../Talker")
"""


def sentry(edition=1, *more_queries):
    return build(
        {"On/Calm": {}, "On/Alert": {"enter": ["word = password()"]},
         "On": {"during": [f"heat = heat * 0.{10 - edition} + noise(2) + wind"]}},
        "Calm -> Alert: [near() and heat > 3]", "Alert -> Calm: after 0.4 seconds", "Alert -> Calm: hush",
        "On -> : hit / heat = 1 / event.damage", "On -> : dismiss / dismiss()", "On -> : leave / leave()",
        "On -> : probe / heat = noise(0)",
        ticks_per_second=60,
        queries=[{"name": "noise", "type": "float", "parameters": [{"name": "ear"}]}, {"name": "near"},
                 {"name": "password", "type": "text"}, *more_queries],
        variables=[{"name": "heat", "type": "float"}, {"name": "word", "type": "text"},
                   {"name": "wind", "type": "float", "game": True}],
        events=[{"name": "hit", "fields": [{"name": "damage"}]}],
        commands=[{"name": "dismiss"}, {"name": "leave"}],
        outputs=[{"name": "edition", "expression": str(edition)}],
    )  # fmt: skip


def talker(words="Hello {gold + 1}."):
    return build(
        {"Talk": {"kind": "scene", "scene": [{"id": "hello", "text": f"Ann: {words}"}]}, "Done": {}},
        "Talk -> Done: stop",
        key="talker",
        variables=[{"name": "gold"}],
    )


@pytest.fixture
def live(tmp_path, address_file):
    root = tmp_path / "project"
    linked_project(root, "godot", "game", sentry(), talker(), build("Old", key="spare"))
    (root / "game/veteran.gd").write_text('extends "npc.gd"\n')
    with PlainEditor(address_file) as editor:
        game = run_scene(root / "game", SCENE, Path(__file__).with_name("godot_game.gd").read_text("utf-8"))

        def report():
            """What the game prints once it is paused."""
            line = editor.until(lambda: next((x for x in game.lines if x.startswith("SEEN ")), None))
            game.lines.remove(line)
            return json.loads(line.removeprefix("SEEN "))

        def pause():
            editor.send("resume")
            editor.send("pause")
            return report()

        def reload(*charts):
            save_and_export(root, *charts)
            editor.send("reload", charts=[each.key for each in charts])
            return [editor.expect("reloaded", chart=each.key)["problem"] for each in charts]

        try:
            editor.attach()
            yield SimpleNamespace(root=root, editor=editor, report=report, pause=pause, reload=reload)
            editor.send("send", id=editor.named("alone")["id"], event="leave")
            assert game.process.wait(20) == 0
            assert complaints("\n".join(game.lines)) == []
        finally:
            game.kill()
            print(*game.lines, sep="\n")


def replayed(editor, name, chart):
    playable = compile_playable(chart)
    tape = editor.watch(editor.named(name)["id"], playable)
    playthrough = tape.playthrough()
    runner = ChartRunner(playable, playthrough.start)
    for each in playthrough.inputs:
        runner.apply(each)
    assert tape.beginnings == 1
    return place_of(runner.character.snapshot(), playable)


def test_tapes_replay_to_a_breakpoint_and_faults_and_bad_messages_are_told(live):
    editor, chart = live.editor, sentry()
    alone, passer_by = (editor.named(each)["id"] for each in ("alone", "passer-by"))
    alert = next(id for id, each in chart.states.items() if each.name == "Alert")
    editor.send("breakpoints", chart="npc", elements=[alert], id=alone)
    editor.expect("paused", id=alone, element=alert)
    seen = live.report()
    assert seen["alone"]["states"][0][-1] == alert
    for name in ("alone", "member"):
        assert replayed(editor, name, chart) == place_of(seen[name], compile_playable(chart))

    editor.send("send", id=alone, event="hit", fields={"damage": 0})
    editor.expect("fault", id=alone, expression="1 / event.damage", reason="division by zero")
    editor.send("watch", id=alone)
    editor.send("send", id=alone, event="probe")
    editor.until(lambda: any([{"wrong": True}] in x.get("answers", {}).values() for x in editor.unread))
    editor.peer.sendall(b'{"type": "ping", "deep": ' + b"[" * 1020 + b"]" * 1020 + b"}\n")
    editor.send("send", id=alone, event="dismiss")
    editor.until(lambda: passer_by not in editor.cast)

    for data, reason in {
        b"[1]\n": "a message is not a JSON object",
        b'{"type": "watch", "id": "x"}\n': "a 'watch' message has a wrong 'id'",
        b" " * 262145: "a message is longer than 262144 bytes",
    }.items():
        editor.peer.sendall(data)
        editor.expect("bye", reason=reason)
        editor.attach()
    editor.accept()
    editor.send("challenge", nonce="0" * 32, proof="0" * 64)
    editor.expect("bye", reason="it does not know the secret")
    editor.attach()


def test_a_reload_reaches_subclasses_worlds_the_box_and_later_characters(live):
    editor = live.editor
    before = live.pause()
    assert (before["outputs"], before["box"]) == ([1, 1, 1], "Hello 1.")
    assert live.reload(sentry(2), talker("Well met, {gold + 1}!"), build("New", key="spare")) == ["", "", ""]
    assert live.reload(sentry(3)) == [""]
    assert replayed(editor, "alone", sentry(3)) == place_of(before["alone"], compile_playable(sentry(3)))
    after = live.pause()
    assert (after["outputs"], after["box"]) == ([3, 3, 3], "Well met, 1!")

    assert live.reload(sentry(4, {"name": "smell"})) == ["npc: the host lacks the query smell()"]
    (live.root / "game/npc.gd").unlink()
    editor.send("reload", charts=["npc", "../wall"])
    editor.expect("reloaded", chart="npc", problem="res://npc.gd is missing")
    editor.send("send", id=editor.named("Talker")["id"], event="stop")
    last = live.pause()
    assert (last["outputs"], last["entered"][-1], last["spare"]) == ([3, 3, 3], "Done", ["New"])


def test_the_link_is_beside_the_add_on_at_the_top_of_the_project(tmp_path):
    (game := tmp_path / "game").mkdir()
    (game / "project.godot").touch()
    linked_project(tmp_path, "godot", "game/npcs", talker())
    files = {each.resolve() for each in present_link_files("godot", game / "npcs")}
    assert files == set((game / "addons/cuechart/.link").iterdir())
    remove_link("godot", game / "npcs")
    assert not any(each.exists() for each in files)
