"""Files as release 0.2.0 wrote them. They are never edited: a new format gets a new folder."""

import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from editor.cli import main
from model.project.loader import load_context
from model.simulation.playable import compile_playable
from model.simulation.recording_file import read_recording
from model.simulation.recording_import import playthrough_of
from model.simulation.runner import replay
from model.storage.chart_file import chart_bytes, find_charts, load_chart, parse_chart
from tests.support.renpy_harness.game import Game, needs_renpy

FORMAT_2 = Path(__file__).with_name("format_2")
TOP_SHEET = "She turns the top sheet so that you can see it."
FORTY_YEARS = "Forty years on the same roof, with the same terrible telescope."


@pytest.mark.parametrize("path", find_charts(FORMAT_2), ids=lambda path: path.name)
def test_a_released_chart_opens_whole(path):
    chart, written = load_chart(path), json.loads(path.read_bytes())
    assert written["format"] == 2
    for table in ("states", "transitions", "variables"):
        assert list(getattr(chart, table)) == [row["id"] for row in written.get(table, ())]
    scenes = [
        [x if isinstance(x, str) else x["text"] for x in row.get("scene", ())] for row in written["states"]
    ]
    assert [[line.text for line in state.scene] for state in chart.states.values()] == scenes
    assert parse_chart(chart_bytes(chart), path) == chart


def test_released_scenarios_still_pass(capsys):
    assert main(["test", str(FORMAT_2)]) == 0
    assert "4 passed" in capsys.readouterr().out


def test_a_released_translation_is_still_current(capsys):
    main(["translate", str(FORMAT_2 / "mira.chart.json"), "--check"])
    assert "1 of 148 done, 147 missing" in capsys.readouterr().out


def test_a_released_recording_with_seconds_and_a_task_replays():
    chart = load_chart(path := FORMAT_2 / "guard.chart.json")
    playable = compile_playable(chart, load_context(chart, path))
    steps = list(
        replay(playable, playthrough_of(read_recording(FORMAT_2 / "guard.recording.json"), playable))
    )
    assert not any(step.problem for step in steps)
    assert ([chart.states[key].name for key in steps[-1].after.states], steps[-1].after.clock) == (
        ["Search"],
        90,
    )


def test_released_snapshots_and_pickles_carry_on(tmp_path):
    project = shutil.copytree(FORMAT_2, tmp_path / "project")
    assert main(["export", str(project), "--to", "python", "-o", str(project)]) == 0
    program = """
import json, pickle
from guard import Guard, World
from mira import Mira
for npc in (Mira.restore(json.load(open("mira.snapshot.json"))), pickle.load(open("mira.pickle", "rb"))):
    print(npc.current_line.text)
    npc.next_line()
    print(npc.current_line.text)
world = World.restore(json.load(open("world.snapshot.json")), lambda name, key, data: Guard.restore(data))
print(world["rex"].variant, world["ann"].settings.sight, world["ann"].states)
world.advance_time(3)
print(world["ann"].states)
"""
    output = subprocess.check_output([sys.executable, "-S", "-c", program], cwd=project, text=True)
    assert output.splitlines() == [*[TOP_SHEET, FORTY_YEARS] * 2, "dog 222.0 ['Search']", "['Patrol']"]


@needs_renpy
def test_a_renpy_save_made_in_mid_scene_with_the_released_export_carries_on(tmp_path):
    script = """
        default player = "Sam"
        define has_item = lambda item: False
        define take_item = lambda item: None
        define ask_name = lambda: None
        label start:
            "A meadow."
            $ npc_mira.talk()
            call npc_mira_play from meadow
            return
    """
    game = Game(tmp_path, script)
    with tarfile.open(FORMAT_2 / "renpy_exports.tar.xz") as archive:
        for name in archive.getnames():
            (tmp_path / "game" / name).write_bytes(archive.extractfile(name).read())
    game.play("run", ("choose", "Ask about the star charts"), "next", ("save", "in a scene"))
    project = shutil.copytree(FORMAT_2, tmp_path / "project")
    game.export(load_chart(path := project / "mira.chart.json"), path)
    assert game.play(("load", "in a scene"), "next").transcript[-2:] == [TOP_SHEET, f"Mira: {FORTY_YEARS}"]
