"""What the live link adds to a crowd of the stealth sample's guard in Godot, while one of them is watched."""

import json
import os
import shutil
import tempfile
from pathlib import Path

from exporters.godot.launcher import find_godot, make_project
from exporters.link_files import add_link
from tests.benchmarks import stealth
from tests.benchmarks.bench_godot import SCENE
from tests.benchmarks.rows import Row
from tests.support.charts import SAMPLES
from tests.support.exports import exported
from tests.support.godot import list_classes
from tests.support.link import PlainEditor
from tests.support.live_games import RunningGame

CROWD = 200
CASES = {
    "the sample game's nodes, on patrol": (stealth.patrol, True),
    "a bare host, on patrol": (stealth.patrol, False),
    "a bare host, in a fight": (stealth.fight, False),
}


def seconds_without_and_with(minute, is_yard, project):
    make_project(project)
    add_link("godot", project)
    list_classes(project)
    shutil.copy(Path(__file__).parent / "stealth/guard.gd", project)
    shutil.copy(Path(__file__).parent / "godot/link.gd", project / "main.gd")
    for name in ("guard_body.gd", "player.gd"):
        shutil.copy(SAMPLES / "godot_game" / name, project)
    (project / "main.tscn").write_text(SCENE)
    (project / "npc.gd").write_bytes(exported(stealth.chart(), "godot", stealth.PATH))
    (project / "plan.json").write_text(json.dumps({"minute": minute, "crowd": CROWD, "is_yard": is_yard}))
    with PlainEditor(project / "link.json", patience=600) as editor:
        command = [find_godot(), "--headless", "--path", str(project), "res://main.tscn"]
        game = RunningGame(command, env=os.environ | {"CUECHART_LINK_FILE": str(editor.address_file)})
        try:
            editor.attach()
            editor.send("watch", id=1)
            editor.expect("closed")
            return json.loads(
                editor.until(lambda: next((x[7:] for x in game.lines if x[:7] == "RESULT "), 0))
            )
        finally:
            game.kill()


def measure():
    for what, (minute, is_yard) in CASES.items() if find_godot() else ():
        with tempfile.TemporaryDirectory() as folder:
            plain, linked = seconds_without_and_with(minute(), is_yard, Path(folder))
        yield Row(
            f"Godot, the live link with {CROWD} guards and one watched: {what}",
            f"{linked / plain - 1:.0%} more, or {(linked - plain) * 1e3:.2f} ms a frame",
            "under 25% more",
            linked < 1.25 * plain,
        )
