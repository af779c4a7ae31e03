"""What the live link costs a crowd in .NET, in an optimised build that has it."""

import json
import os
import shutil
from functools import cache
from pathlib import Path

from tests.benchmarks.watched_crowd import crowd_rows
from tests.support.link import PlainEditor
from tests.support.live_games import RunningGame
from tests.support.live_games.with_dotnet import built

_FOLDER = Path(__file__).parent


@cache
def _command(root):
    for source in ("csharp/Contest.cs", "stealth/Guard.cs"):
        shutil.copy(_FOLDER / source, root)
    program = (_FOLDER / "stealth" / "Linked.cs").read_text("utf-8")
    return built(root, program, "-optimize", "-define:CUECHART_LINK", "-main:LinkedGuards")


def _launch(root, given, editor):
    # Without tiers, the first minute is already optimised.
    variables = {"CUECHART_LINK_FILE": str(editor.address_file), "DOTNET_TieredCompilation": "0"}
    return RunningGame([*_command(root), json.dumps(given)], env=os.environ | variables)


def measure():
    return crowd_rows("C#", "csharp", PlainEditor, _launch)
