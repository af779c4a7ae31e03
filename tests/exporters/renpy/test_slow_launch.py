"""At every thousandth statement, Ren'Py stops a game that has been launching for too long."""

from tests.support.charts import build
from tests.support.renpy_harness.game import Game, on_every_renpy

# The clock jumps as it does while a large game is loaded, and then analysed, on a busy machine.
SCRIPT = """
    define config.developer = True
    python early hide:
        import time

        class LateClock(object):
            late = 0

            def time(self):
                return time.time() + self.late

        def dawdle():
            renpy.execution.time.late += 1800
            renpy.execution.il_statements = 1000

        def analyse_slowly(analyse=renpy.game.script.analyze):
            analyse()
            dawdle()

        renpy.execution.time = LateClock()
        dawdle()
        renpy.game.script.analyze = analyse_slowly
    label start:
        call npc_npc_play
        return
"""


@on_every_renpy
def test_a_slow_first_launch_is_not_taken_for_an_infinite_loop(tmp_path):
    game = Game(tmp_path, SCRIPT).export(build({"A": {"enter": ": At last."}}))
    assert game.play().transcript == ["At last."]
