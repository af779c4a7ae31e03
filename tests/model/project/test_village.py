from model.storage.chart_file import find_charts, load_chart
from tests.support.charts import SAMPLES
from tests.support.renpy_harness.game import Game, needs_renpy

SCRIPT = """
    default gold = 4
    init python:
        def has_item(item):
            return False
        def give_item(item):
            pass
        def open_gate():
            pass
        def strike_player(damage):
            pass
        def broadcast(event, fields):
            for npc in (npc_baker, npc_night_watch):
                npc.send(event, **fields)
    label start:
        $ npc_gate_guard.send("hit", damage=1)
        call npc_gate_guard_play
        call npc_night_watch_play
        $ npc_night_watch.tick(2)
        call npc_night_watch_play
        return
"""


@needs_renpy
def test_the_village_plays_its_linked_chart_and_its_broadcast_in_renpy(tmp_path):
    game = Game(tmp_path, SCRIPT)
    for path in find_charts(SAMPLES / "village"):
        game.export(load_chart(path), path)
    assert game.play("run").transcript == [
        "Brann: To arms!",
        "Brann raises a shield.",
        "Wren: Trouble at the gate? Where are my boots?",
        "Wren raises a shield.",
    ]
