"""Variants in the real engine."""

from textwrap import dedent

from model.chart import Variant
from tests.support.charts import build
from tests.support.renpy_harness.game import Game, on_every_renpy

pytestmark = on_every_renpy

SCRIPT = """
    default met = cuechart_guard.Npc(variant="veteran")
    default unmet = cuechart_guard.Npc(variant="veteran", settings={"gain": 9})
    label start:
        "One."
        $ met.settings.gain = 5
        "Two."
        return
"""


def test_a_balance_patch_reaches_a_save_and_its_characters_who_have_not_started(tmp_path):
    settings = [{"id": name, "name": name, "default": 1, "setting": True} for name in ("sight", "gain")]
    chart = build("A", key="guard", variables=settings).put(
        Variant(id="v", name="veteran", values={"sight": 3})
    )
    game = Game(tmp_path, SCRIPT).export(chart)
    gain = ("value", "met.settings.gain")
    assert game.play("next", gain, ("save", "1"), "rollback", gain).values == [5, 1]
    (tmp_path / "game" / "script.rpy").write_text(dedent(SCRIPT).replace("veteran", "elite"), "utf-8")
    game.export(chart.put(Variant(id="v", name="elite", values={"sight": 4, "gain": 2})))
    both = ("value", "[[x.variant, x.settings.sight, x.settings.gain] for x in (met, unmet)]")
    assert game.play(("load", "1"), both).values == [[["elite", 4, 5], ["elite", 4, 9]]]
