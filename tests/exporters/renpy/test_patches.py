"""Loading a save into a patched chart that has a transition due, in the real engine."""

import pytest

from tests.support.charts import build
from tests.support.renpy_harness.game import Game

SCRIPT = """
    default paid = 0
    init python:
        def pay():
            store.paid += 1
    label start:
        "A quest."
        call npc_quest_play from after_quest
        "Out."
        return
"""


@pytest.mark.usefixtures("renpy")
def test_a_state_that_became_an_ending_fires_done_once_whatever_is_rolled_back(tmp_path):
    def chart(over, *arrows):
        states = {"Quest/A": {}, "Quest/Over": over, "Thanks": {}}
        shared = 'A -> Over: "Go"', 'Quest -> : "Wait"', 'Thanks -> : "Bye"'
        return build(states, *shared, *arrows, key="quest", commands=[{"name": "pay"}])

    game = Game(tmp_path, SCRIPT).export(chart({}))
    game.play("run", ("choose", "Go"), ("save", "1"))
    game.export(chart({"kind": "final"}, "Quest -> Thanks: done /\npay()\n: Well done."))
    state = ("value", "[paid, npc_quest.states]")
    seen = game.play(("load", "1"), "run", state, "rollback", "run", state)
    assert seen.transcript[1:3] == ["Well done.", ["Bye"]]
    assert seen.values == [[1, ["Thanks"]]] * 2
