"""In Ren'Py too, a menu reflects the commands that ran before it."""

import pytest

from tests.support.charts import build
from tests.support.renpy_harness.game import Game

SHOP = build(
    {"Hub": {}, "End": {"kind": "final"}},
    'Hub -> : "Sell" [pelts > 0] /\ntake_pelt()\n: Sold.',
    'Hub -> : "Drop" [pelts > 0] / broadcast dropped',
    'Hub -> End: "Bye" [is_open()]',
    key="shop",
    variables=[{"name": "pelts", "game": True, "default": 1}],
    queries=[{"name": "is_open", "default": True}],
    commands=[{"name": "take_pelt"}],
    events=[{"name": "dropped"}],
)


@pytest.mark.usefixtures("renpy")
def test_in_renpy_a_label_command_is_reflected_also_after_a_load_and_a_rollback(tmp_path):
    script = """
        default pelts = 1
        init python:
            def is_open():
                return True
        label take_pelt:
            $ early = npc_shop.choices
            "You hand it over."
            $ pelts -= 1
            return
        label start:
            "A shop."
            call npc_shop_play
            "Out."
            return
    """
    steps = ["run", ("choose", "Sell"), ("save", "1"), "run", ("load", "1"), "run", "rollback", "run"]
    seen = Game(tmp_path, script).export(SHOP).play(*steps)
    assert [each for each in seen.transcript if isinstance(each, list)] == [
        ["Sell", "Drop", "Bye"], ["Bye"], ["Bye"], ["Bye"],
    ]  # fmt: skip
