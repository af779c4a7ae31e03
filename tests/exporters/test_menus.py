"""A menu reflects the commands that ran before it, however the game takes them."""

import pytest

from exporters.lua.bridge import running_in_lua
from tests.support.charts import build
from tests.support.exports import exported, python_class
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


@pytest.fixture(params=["python", "lua5.1", "lua5.4"])
def kind(request):
    if request.param == "python":
        yield python_class(SHOP)
    else:
        with running_in_lua(exported(SHOP, "lua"), request.param) as lua_class:
            yield lua_class


class Host:
    pelts = 1

    def is_open(self):
        return True

    def take_pelt(self):
        self.pelts -= 1


def menu(npc):
    return [each.text for each in npc.choices]


def test_cues_that_the_game_collects_are_reflected_once_it_has_carried_them_out(kind):
    npc = kind()
    npc.choose(0)
    assert menu(npc) == ["Sell", "Drop", "Bye"]
    assert [each.kind for each in npc.take_cues()] == ["command", "line"]
    npc.vars.pelts = 0
    assert menu(npc) == ["Bye"]


def test_choosing_sees_the_renewed_menu(kind):
    npc = kind(host := Host())
    sell = npc.choices[0].id
    npc.choose(1)
    npc.take_cues()
    host.pelts = 0
    with pytest.raises(IndexError):
        npc.choose(sell)


def test_collecting_only_lines_leaves_the_menu_fixed(kind):
    npc = kind(host := Host())
    host.pelts = 2
    npc.choose(0)
    assert [each.text for each in npc.take_cues()] == ["Sold."]
    host.pelts = 0
    assert menu(npc) == ["Sell", "Drop", "Bye"]


def test_a_save_made_inside_a_command_renews_its_menu_when_loaded(kind):
    class Saving(Host):
        def take_pelt(self):
            self.saved = npc.snapshot()
            self.pelts = 0

    npc = kind(host := Saving())
    npc.choose(0)
    assert menu(kind.restore(host.saved, host)) == ["Bye"]


def test_a_command_that_reads_the_menu_before_it_acts_is_still_reflected(kind):
    class Reading(Host):
        def take_pelt(self):
            self.seen = menu(npc)
            self.pelts = 0

    npc = kind(host := Reading())
    npc.choose(0)
    assert (host.seen, menu(npc)) == (["Sell", "Drop", "Bye"], ["Bye"])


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
