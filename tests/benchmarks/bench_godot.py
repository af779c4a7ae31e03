"""Exported GDScript in the real Godot.

`GODOT_STATE_CHARTS` names that add-on's folder, `godot_state_charts`, to measure it too.
`GODOT_TEMPLATE` names a release export template, to measure in that as well as in the editor's build.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from exporters.godot.launcher import find_godot, make_project
from tests.benchmarks import rivals
from tests.benchmarks.rows import Row
from tests.support.exports import exported
from tests.support.godot import export_pack, run_godot

SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Node"]
script = ExtResource("1")
"""


def timed_in_godot(script, chart, plan, path=None, peer=None):
    """By build, what the script prints."""
    with tempfile.TemporaryDirectory() as name:
        make_project(project := Path(name, "project"))
        shutil.copy(Path(__file__).parent / script, project / "main.gd")
        (project / "main.tscn").write_text(SCENE)
        (project / "npc.gd").write_bytes(exported(chart, "godot", path))
        (project / "plan.json").write_text(json.dumps(plan))
        with (project / "project.godot").open("a") as settings:
            settings.write('[application]\nrun/main_scene="res://main.tscn"\n')
        if peer:
            shutil.copytree(peer, project / "addons/godot_state_charts", ignore=lambda *_: ["csharp"])
        run_godot(project, "--import")
        outputs = {"the editor's build": run_godot(project)}
        if template := os.environ.get("GODOT_TEMPLATE"):
            export_pack(project, Path(name, "game.pck"))
            command = [shutil.copy(template, Path(name, "game")), "--headless"]
            outputs["a release build"] = subprocess.check_output(command, text=True, timeout=120)
    results = {build: json.loads(re.search("RESULT (.*)", output)[1]) for build, output in outputs.items()}
    assert all(results.values()), "The entrants went through different states."
    return results.items()


def events(counting):
    chart, peer = rivals.chart(counting), os.environ.get("GODOT_STATE_CHARTS")
    names = {key: each.name for key, each in chart.states.items()}
    arrows = [
        (names[each.source], names[each.targets[0]], each.trigger) for each in chart.transitions.values()
    ]
    plan = {"round": rivals.ROUND, "states": rivals.STATES, "arrows": arrows, "counting": counting}
    for build, each in timed_in_godot("godot/events.gd", chart, plan, peer=peer):
        what = "a guard and an action on 1 event in 4" if counting else "small nested chart"
        what, ours = f"Godot `send`, {what}, in {build}", each["ours"]
        measured = f"{1 / ours:.1f} M/s: {ours / each['hand']:.1f}x the time of if/elif"
        if peer:
            lead = each["peer"] / ours
            yield Row(what, f"{measured}, {lead:.0f}x Godot State Charts", "10x that", lead >= 10)
        else:
            yield Row(what, measured)


def measure():
    if find_godot():
        yield from events(False)
        yield from events(True)
