"""Files as a release wrote them. They are never edited: a new format gets a new folder."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from editor.cli import main
from exporters.conformance.driver import cue_data
from exporters.conformance.protocol import StepObservation
from exporters.conformance.traces import format_entry
from exporters.targets import TARGETS, Job
from exporters.writing import write_export
from model.simulation.playable import compile_playable
from model.simulation.recording_file import read_recording
from model.simulation.recording_import import playthrough_of
from model.simulation.runner import replay
from model.storage.chart_file import chart_bytes, find_charts, load_chart, parse_chart
from tests.support.exports import python_class

FORMAT_1 = Path(__file__).with_name("format_1")


@pytest.mark.parametrize("path", find_charts(FORMAT_1), ids=lambda path: path.name)
def test_a_released_chart_opens_whole(path):
    chart, written = load_chart(path), json.loads(path.read_bytes())
    for table in ("states", "transitions"):
        assert list(getattr(chart, table)) == [row["id"] for row in written[table]]
    assert chart.boxes.keys() == written.get("boxes", {}).keys()
    assert parse_chart(chart_bytes(chart), path) == chart


def test_released_scenarios_still_pass(capsys):
    assert main(["test", str(FORMAT_1)]) == 0
    assert "3 passed" in capsys.readouterr().out


def test_a_released_recording_replays_exactly_though_its_game_sold_one_pelt_twice():
    runnable = compile_playable(load_chart(FORMAT_1 / "furrier.chart.json"))
    steps = list(
        replay(runnable, playthrough_of(read_recording(FORMAT_1 / "furrier.recording.json"), runnable))
    )
    assert [cue.text for step in steps for cue in step.cues if cue.kind == "line"] == [
        "Luck is 2.", "Luck is 5.", "Luck is 8.", "That makes 15.", "That makes 27.",
    ]  # fmt: skip
    assert not any(step.problem for step in steps)


def test_a_released_snapshot_carries_on():
    kind = python_class(load_chart(FORMAT_1 / "town_guard.chart.json"))
    npc = kind.restore(json.loads((FORMAT_1 / "town_guard.snapshot.json").read_bytes()))
    assert (npc.states, npc.vars.health, npc.vars.rage) == (["Fighting", "Wary"], 7, 1)
    cues = StepObservation(log=[*map(cue_data, npc.take_cues())]).log
    assert [*map(format_entry, cues)] == ["Guard: To arms!", "strike(2)", "strike(2)"]
    npc.tick()
    assert npc.states == ["Shielding", "Wary"]
    npc.enemy_gone()
    assert npc.states == ["Toll", "Wary"]


@pytest.mark.parametrize("in_project", [True, False])
def test_a_released_pickle_of_a_character_or_its_lines_carries_on(tmp_path, in_project):
    path = FORMAT_1 / "village/gate_guard.chart.json"
    write_export(TARGETS["python"].export(Job(load_chart(path), path, tmp_path, not in_project)), tmp_path)
    program = """
import pickle, sys
npc, cues = pickle.load(sys.stdin.buffer), pickle.load(sys.stdin.buffer)
print(npc.states, npc.take_cues()[0].text, npc.choose(0))
print(pickle.loads(pickle.dumps(cues)))
"""
    saved = b"".join(
        (FORMAT_1 / f"village/gate_guard.{end}").read_bytes() for end in ("pickle", "cues.pickle")
    )
    output = subprocess.check_output([sys.executable, "-S", "-c", program], cwd=tmp_path, input=saved)
    assert output.decode().splitlines() == [
        "['Asking'] The toll is five gold. You have 4. True",
        "[Line('Brann', 'The toll is five gold. You have 4.'), Choice('Leave')]",
    ]
