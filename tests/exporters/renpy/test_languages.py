"""Languages whose names Ren'Py cannot take as they are."""

from model.dialogue.translation.languages import update_language
from tests.support.charts import build
from tests.support.renpy_harness.game import Game, needs_renpy

SCRIPT = """
label start:
    $ renpy.change_language("sr_latin")
    call npc_inn_play
    return
"""


@needs_renpy
def test_a_language_with_a_modifier_plays_under_its_plain_name(tmp_path):
    chart = build({"A": {"enter": [{"id": "tea", "text": ": Tea"}]}}, key="inn")
    update_language(chart, path := tmp_path / "inn.chart.json", "sr@latin", {"tea": "Čaj"})
    game = Game(tmp_path / "project", SCRIPT).export(chart, path)
    game.lint()
    assert "Čaj" in game.play("run").transcript[0]
