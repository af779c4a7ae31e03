"""Ren'Py stops a game whose thousandth statement comes more than a minute after its last init block."""

from tests.support.charts import build
from tests.support.renpy_harness.game import Game, on_every_renpy

# The clock jumps as it does while a large game is analysed on a busy machine.
SCRIPT = """
    define config.developer = True
    init 999 python:
        import time

        class LateClock(object):
            def time(self):
                return time.time() + 600

        def analyse_slowly(analyse=renpy.game.script.analyze):
            analyse()
            renpy.execution.time = LateClock()
            renpy.execution.il_statements = 1000

        renpy.game.script.analyze = analyse_slowly
    label start:
        call npc_npc_play
        return
"""


@on_every_renpy
def test_a_slow_first_launch_is_not_taken_for_an_infinite_loop(tmp_path):
    game = Game(tmp_path, SCRIPT).export(build({"A": {"enter": ": At last."}}))
    assert game.play().transcript == ["At last."]
