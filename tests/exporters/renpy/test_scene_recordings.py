"""A recording of a scene in real Ren'Py, opened in the simulator."""

import json

from model.simulation.playable import compile_playable
from model.simulation.recording_file import read_recording
from model.simulation.recording_import import playthrough_of
from model.simulation.runner import replay
from model.simulation.wording import cue_text
from tests.support.renpy_harness.game import Game, on_every_renpy
from tests.support.scenes import scene_chart

pytestmark = on_every_renpy

CHART = scene_chart(
    'Ann: Who?\nask()\nAnn: Hello, {player}.\nask()\nAnn: Still {player}.\n"Bye":',
    "Talk -> : poke / n += 1",
    variables=[{"name": "n"}, {"name": "player", "type": "text", "default": "", "game": True}],
    commands=[{"name": "ask"}],
    queries=[],
)
GAME = """
    default player = ""
    label ask:
        "Think."
        if player:
            $ npc_npc.poke()
        $ player += "Bo"
        return
    label start:
        $ npc_npc.record()
        call npc_npc_play from after_talk
        return
"""


def test_a_scene_that_waited_for_labels_replays_exactly(tmp_path):
    seen = Game(tmp_path, GAME).export(CHART).play("run", ("value", "npc_npc.recording()"))
    (path := tmp_path / "bug.json").write_text(json.dumps(seen.transcript[-1][1]))
    playable = compile_playable(CHART)
    steps = list(replay(playable, playthrough_of(read_recording(path), playable)))
    cues = [cue_text(cue) for step in steps for cue in step.cues]
    assert cues == ["Ann: Who?", "ask()", "Ann: Hello, Bo.", "ask()", "Ann: Still BoBo."]
    assert not any(each.problem for each in steps)
    assert steps[-1].after.variables["n"] == 1
