"""The stealth game, set up as its guide says, and played in three ways at three frame rates."""

import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from editor.cli import main
from tests.support.charts import SAMPLES


def copy_into(folder):
    return shutil.copytree(
        SAMPLES / "stealth", folder / "stealth", ignore=shutil.ignore_patterns("characters")
    )


def run_in_game(project, script):
    environment = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, "-W", "error::RuntimeWarning", "-W", "error::UserWarning", script]
    return subprocess.run(command, cwd=project / "game", env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    project = copy_into(tmp_path_factory.mktemp("samples"))
    assert main(["export", str(project)]) == 0
    result = run_in_game(project, Path(__file__).with_name("stealth_player.py"))
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout.splitlines()[-1])


def test_it_says_how_to_export_its_characters(tmp_path):
    result = run_in_game(copy_into(tmp_path), "main.py")
    assert result.returncode == 1 and "cuechart export stealth" in result.stderr
    assert "cuechart export stealth" in (SAMPLES.parent / "docs" / "pygame.md").read_text("utf-8")


def test_thirty_guards_walk_their_rounds_while_the_player_hides(games):
    game = games["hide"]
    assert Counter(game["variants"]) == {"rookie": 15, "veteran": 7, "dog": 8}
    assert (game["states"], game["fewest posts"], game["health"]) == (["Patrol"], 4, 10)


def test_a_player_in_the_open_is_caught_by_two_guards_at_a_time(games):
    game = games["stand_among_guards"]
    assert (game["health"], game["attackers"], game["won"]) == (0, 2, False)


def test_the_boss_can_be_beaten(games):
    game = games["run_at_the_boss"]
    assert game["won"] and {"Chase", "Search", "Strike", "Desperate"} <= set(game["states"])
