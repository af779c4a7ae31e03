"""The Godot sample, exported as its guide says and played from a pack, as a shipped game is."""

import re
import shutil
from pathlib import Path

from editor.cli import main
from tests.docs.pages import text_of
from tests.support.charts import SAMPLES
from tests.support.godot import STRICT, complaints, export_pack, needs_godot, run_godot


@needs_godot
def test_the_guards_throw_you_out_and_mira_takes_the_tea(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, samples := tmp_path / "samples", ignore=shutil.ignore_patterns(".godot"))
    monkeypatch.chdir(samples)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    command = re.search(r"cuechart (export .*godot_game.*)", text_of("docs/godot.md"))[1].split()
    assert main([*command, "--link"]) == 0
    assert (samples / "godot_game/addons/cuechart/.link/protocol.gd").exists()
    shutil.copy(Path(__file__).with_name("godot_playthrough.gd"), "godot_game")
    export_pack(samples / "godot_game", pack := tmp_path / "yard.pck")
    assert set(re.findall(rb"addons/cuechart/(\.?link\b)", pack.read_bytes())) == {b"link"}
    shutil.rmtree(samples / "godot_game")
    options = ["--main-pack", str(pack), "--fixed-fps", "60", "--quit-after", "5000"]
    output = run_godot(tmp_path, *STRICT, *options, "--script", "res://godot_playthrough.gd")
    assert complaints(output) == [], output
    assert re.findall("^SEEN (.*)", output, re.MULTILINE) == [
        "rookie Patrol, veteran Patrol, dog Patrol",
        "thrown out",
        "rookie Patrol, veteran Patrol, dog Patrol",
        "the guards walk on",
        "What is on your mind, Sam?",
        "For me?",
        "It smells like a burning library. I love it.",
        'paused, with ["fern"]',
    ]
