"""The sample games, set up as their guides say and played to the end."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from editor.cli import main
from tests.support.charts import SAMPLES
from tests.support.renpy_harness.game import Game, on_every_renpy


@pytest.fixture
def samples(tmp_path, monkeypatch):
    """A copy of the samples without any export that someone has made in them."""
    made = ("characters", "saves", "cache", "*.rpyc")
    made += ("horn_girl.rpy", "mira.rpy", "shopkeeper.rpy", "town_guard.rpy")
    shutil.copytree(SAMPLES, tmp_path / "samples", ignore=shutil.ignore_patterns(*made))
    monkeypatch.chdir(tmp_path / "samples")
    return tmp_path / "samples"


def command_in(guide):
    text = (SAMPLES.parent / "docs" / guide).read_text("utf-8")
    return re.search(r"cuechart export horn_girl.*_game\S*", text)[0]


@on_every_renpy
def test_the_renpy_game_can_be_won(samples):
    assert command_in("renpy.md") in (samples / "renpy_game" / "game" / "screens.rpy").read_text("utf-8")
    assert main(shlex.split(command_in("renpy.md"))[1:]) == 0
    game = Game(samples / "renpy_game")
    game.lint()
    gate, well = "Go out by the gate, to the mill", "Talk to the girl by the well"
    choices = [
        well, gate, "I'm a trader", "Pay", "Visit Mabel's shop", "Will you buy this pelt?",
        "Show me the lantern", "Buy it for 20 gold", "Goodbye", gate, well,
    ]  # fmt: skip
    face = ("value", "renpy.get_attributes('mira')")
    with_mira = [
        "run", ("choose", "Climb to the meadow, where Mira watches the sky"), face,
        ("choose", "Ask about the star charts"), face, "rollback",
        ("do", "renpy.input = lambda *args, **rest: 'Bo'"), ("choose", "Call me something else"),
        "run", ("choose", "Goodbye"),
    ]  # fmt: skip
    seen = game.play(
        *with_mira,
        *(step for each in choices for step in ("run", ("choose", each))),
        ("value", "gold"),
        "run",
    )
    assert seen.values == [["normal"], ["smile"], 25 - 5 + 12 - 20]
    assert "Mira: Bo. I like it." in seen.transcript
    assert any("too dark to climb down" in line for line in seen.transcript)
    assert seen.transcript[-1] == "The end."


PYGAME_PLAYER = """
import functools, sys
sys.path.insert(0, "pygame_game")
import pygame, main, world
game = world.World(seed=1)
world.World = lambda: game
keys = {"<": pygame.K_LEFT, ">": pygame.K_RIGHT, "^": pygame.K_UP, "v": pygame.K_DOWN}
def presses():
    for key in sys.argv[1]:
        yield keys.get(key, ord(key))
        while game.lines:
            print(game.lines[0][1])
            yield pygame.K_SPACE
    yield pygame.K_ESCAPE
pygame.event.wait = functools.partial(next, (pygame.Event(pygame.KEYDOWN, key=key) for key in presses()))
main.main()
print(game.gold, game.girl.states, game.blocks != set(world.BLOCKS))
"""


def run_python(*words):
    environment = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    return subprocess.run([sys.executable, *words], env=environment, capture_output=True, text=True)


def test_the_pygame_game_says_how_to_export_its_characters(samples):
    result = run_python("pygame_game/main.py")
    assert result.returncode == 1
    assert command_in("pygame.md") in result.stderr


def test_the_pygame_game_can_be_won(samples):
    assert main(shlex.split(command_in("pygame.md"))[1:]) == 0
    buy, fetch, bring = "^^^>>113", "vv>>>>>>>>>>^", "^<<<<<<<<v<<<<<<^"
    result = run_python("-c", PYGAME_PLAYER, buy + fetch + bring)
    assert result.stdout.splitlines()[-2:] == ["My amulet! Thank you, thank you!", "5 ['Happy'] True"], result
