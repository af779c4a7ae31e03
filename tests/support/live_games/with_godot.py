import subprocess

from exporters.godot.launcher import find_godot
from tests.support.godot import STRICT, list_classes, needs_godot
from tests.support.live_games import NAMES, RunningGame

TARGET, FOLDER, MARK = "godot", "game", needs_godot

_PROJECT = """config_version=5

[application]

config/name="The Wall"
run/main_scene="res://wall.tscn"
run/max_fps=60

[debug]

file_logging/enable_file_logging.pc=false
gdscript/warnings/directory_rules={}
"""
_SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://wall.gd" id="1"]
[ext_resource type="Script" path="res://addons/cuechart/node.gd" id="2"]
[ext_resource type="Script" path="res://npc.gd" id="3"]
[node name="Wall" type="Node"]
script = ExtResource("1")
"""
_NODE = """[node name="{}" type="Node" parent="." node_paths=PackedStringArray("host")]
script = ExtResource("2")
chart = ExtResource("3")
host = NodePath("..")
live_link = true
"""
_GAME = """extends Node

func _ready() -> void:
    CuechartLink.on_pause(_pause)
    $north.dialogue_changed.connect(_show_line)

func noise() -> float:
    return 0.5

func _pause(is_paused: bool) -> void:
    get_tree().paused = is_paused
    print("PAUSED" if is_paused else "RESUMED")

func _show_line() -> void:
    if $north.character.current_line:
        print("LINE ", $north.character.current_line.text)
"""


def run_scene(folder, scene, script, *options):
    """`script` is the scene's `wall.gd`. The folder has the add-on."""
    for name, text in {"project.godot": _PROJECT, "wall.tscn": scene, "wall.gd": script}.items():
        (folder / name).write_text(text, "utf-8")
    list_classes(folder)
    command = [find_godot(), "--headless", *STRICT, *options, "--path", str(folder)]
    return RunningGame(command, stdin=subprocess.DEVNULL)


def launch(root, fragment):
    return run_scene(root / FOLDER, _SCENE + "".join(map(_NODE.format, NAMES)), _GAME)
