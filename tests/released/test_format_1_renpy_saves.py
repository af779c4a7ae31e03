"""Saves that Ren'Py makes with a release's own exports load in today's exports of the same charts."""

import shutil
import tarfile
from pathlib import Path

import pytest

from exporters.project import export_project
from model.project.project_file import PROJECT_FILE
from model.storage.chart_file import load_chart
from tests.support.renpy_harness.game import Game, on_every_renpy

pytestmark = on_every_renpy

FORMAT_1 = Path(__file__).with_name("format_1")
SCRIPT = """
    default gold = 25
    default bag = ["pelt"]
    default blows = []
    default second = cuechart_town_guard.Npc(seed=7)
    define has_item = lambda item: item in bag
    define take_item = lambda item: bag.remove(item)
    define strike = lambda power: blows.append(power)
    define ring_bell = lambda: None
    label give_item(item):
        $ bag.append(item)
        "The [item] is yours."
        return
    label start:
        "A shop."
        $ npc_shopkeeper.talk()
        $ kept = npc_shopkeeper.choices, npc_shopkeeper.vars, npc_shopkeeper.outputs
        call npc_shopkeeper_play from after_shop
        $ second.greet(), second.choose(0), second.take_cues(), second.hit(damage=2), second.hit(damage=1)
        $ second.tick(2)
        "A fight."
        $ second.tick(3), second.enemy_gone()
        call npc_town_guard_play(second) from after_gate
        "You leave with [gold] gold."
        return
"""
SAVING = (
    ("save", "not started"), "run", ("choose", "Show me the lantern"), ("save", "on a line"),
    "run", ("save", "at a menu"), ("choose", "Buy it for 20 gold"), ("save", "in a command"),
    "run", ("choose", "Goodbye"), "next", ("save", "with a timer and a history"),
)  # fmt: skip
SHOP = ("value", "[gold, bag, npc_shopkeeper.vars.has_lantern, kept[1].price]")
LOADING = (
    ("load", "not started"), "run",
    ("load", "on a line"), "run", SHOP,
    ("load", "at a menu"), ("choose", "Haggle"), "run", SHOP,
    ("load", "in a command"), "run", SHOP,
    ("load", "with a timer and a history"), "run", ("choose", "Pay"),
    ("value", "[gold, blows, second.states, second.vars.health]"), "run",
)  # fmt: skip


@pytest.fixture(scope="module")
def released(renpy, tmp_path_factory):
    """A game with saves in it, and what the released exports themselves show on loading them."""
    game = Game(tmp_path_factory.mktemp("released"), SCRIPT)
    with tarfile.open(FORMAT_1 / "renpy_exports.tar.xz") as archive:
        for name in archive.getnames():
            (game.folder / "game" / name).write_bytes(archive.extractfile(name).read())
    marker = ("value", "'loading'")
    transcript = game.play(*SAVING, marker, *LOADING).transcript
    return game, transcript[transcript.index(("value", "loading")) + 1 :]


@pytest.mark.parametrize("compiled", ["kept", "deleted"])
def test_saves_made_with_the_released_exports_carry_on_as_they_did(released, compiled):
    game, expected = released
    for key in ("shopkeeper", "town_guard"):
        game.export(load_chart(FORMAT_1 / f"{key}.chart.json"))
        if compiled == "deleted":
            (game.folder / "game" / f"{key}.rpyc").unlink()
    seen = game.play(*LOADING)
    assert seen.transcript[1:] == expected
    assert seen.values == [
        [25, ["pelt"], False, 20],
        [25, ["pelt"], False, 15],
        [5, ["pelt", "lantern"], True, 20],
        [0, [2, 2, 4, 2], ["At gate", "Calm"], 7],
    ]


def test_released_saves_load_in_a_projects_export(released, tmp_path):
    original, expected = released
    game = Game(shutil.copytree(original.folder, tmp_path / "copy"))
    (tmp_path / PROJECT_FILE).write_text('{"format": 1, "exports": [{"to": "renpy", "folder": "copy"}]}')
    for key in ("shopkeeper", "town_guard"):
        shutil.copy(FORMAT_1 / f"{key}.chart.json", tmp_path)
    assert not export_project(tmp_path).errors
    assert (game.folder / "game" / "_cuechart_runtime.rpy").exists()
    seen = game.play(("load", "at a menu"), ("save", "again"), ("load", "again"), SHOP, *LOADING)
    assert seen.transcript[-len(expected) :] == expected
    assert seen.values[0] == [25, ["pelt"], False, 20]


def test_a_released_save_can_be_rolled_back_to_before_its_last_choice(released):
    game, _ = released
    game.export(load_chart(FORMAT_1 / "shopkeeper.chart.json"))
    seen = game.play(("load", "in a command"), "rollback", SHOP, ("choose", "Not today"))
    assert seen.values == [[25, ["pelt"], False, 20]]
    assert seen.transcript[-1] == "Mabel: It will keep."
