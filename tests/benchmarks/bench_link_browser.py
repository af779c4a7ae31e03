"""What the live link costs a crowd in a page, in Chromium."""

import json
import re
from pathlib import Path

from tests.benchmarks.watched_crowd import crowd_rows
from tests.support.pages import PageEditor, RunningPage

_FOLDER = Path(__file__).with_name("stealth")


def _launch(root, given, editor):
    [game] = re.findall(r"(?ms)^class Game \{.*?^\}", (_FOLDER / "guard.mjs").read_text("utf-8"))
    script = f"const GIVEN = {json.dumps(given)};\n{game}\n{(_FOLDER / 'linked.mjs').read_text('utf-8')}"
    return RunningPage(root, script, editor.fragment if given["linked"] else "")


def measure():
    return crowd_rows("Chromium", "js", PageEditor, _launch)
