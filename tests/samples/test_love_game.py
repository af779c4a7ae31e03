"""The LÖVE sample, set up as its guide says. Its logic is played in plain Lua."""

import re
import shlex
import shutil
import subprocess
from contextlib import chdir

import pytest

from editor.cli import main
from tests.support.charts import SAMPLES

COMMAND = re.search(r"cuechart export horn_girl.*", (SAMPLES.parent / "docs/lua.md").read_text("utf-8"))[0]
PLAYER = """
local world = require("world").new(1)
local keys = {["<"] = "left", [">"] = "right", ["^"] = "up", v = "down"}
for key in (" " .. io.read()):gmatch(".") do
    world:press(keys[key] or key)
    while world.lines[1] do
        print(world.lines[1].text)
        world:press("space")
    end
end
print(world.gold .. " gold, " .. (world:won() and "won" or "not won"))
"""
TO_THE_GATE, TO_THE_AMULET = ">>>>>>>", ">>^^>>>>>^"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    samples = tmp_path_factory.mktemp("love") / "samples"
    shutil.copytree(SAMPLES, samples, ignore=shutil.ignore_patterns("characters"))
    with chdir(samples):
        assert main(shlex.split(COMMAND)[1:]) == 0
    return samples / "love_game"


def play(game, keys, lua="luajit"):
    return subprocess.check_output([lua, "-e", PLAYER], input=keys, cwd=game, encoding="utf-8").splitlines()


def test_the_game_and_its_guide_give_the_same_export_command(game):
    assert COMMAND in (game / "main.lua").read_text("utf-8")


@pytest.mark.parametrize("lua", ["luajit", "lua5.1", "lua5.4"])
def test_the_game_can_be_won(game, lua):
    buy, back = "^^^113vv", "v<<<<<vv<<<<<<<v"
    seen = play(game, buy + TO_THE_GATE + "2" + TO_THE_AMULET + back, lua)
    assert seen[-2:] == ["My amulet! Thank you, thank you!", "5 gold, won"]


def test_the_amulet_cannot_be_had_without_a_lantern(game):
    assert "too dark" in play(game, TO_THE_GATE + "2" + TO_THE_AMULET)[-2]


def test_the_gate_stays_shut_for_someone_who_walks_away(game):
    assert play(game, TO_THE_GATE + "12>")[-2] == "Halt! What's your business?"


def test_a_whistle_makes_the_guard_raise_the_toll(game):
    seen = play(game, TO_THE_GATE[:-1] + "w>21")
    assert seen[-4:] == ["A likely story.", "The toll is 8 gold.", "Move along.", "17 gold, not won"]


def test_a_number_that_is_not_on_offer_does_nothing(game):
    assert play(game, TO_THE_GATE + "09x<")[-2] == "Halt! What's your business?"
