"""How soon the editor hears of a change in Ren'Py, and how soon Mira's line on screen follows an edit."""

import os
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from exporters.renpy.launcher import find_renpy
from model.storage.chart_file import load_chart
from tests.benchmarks.rows import Row
from tests.support.charts import SAMPLES
from tests.support.link import PlainEditor, linked_project, save_and_export
from tests.support.live_games.renpy_player import Player

_LINE = "What is on your mind"
_SCRIPT = """
default player = "Sam"

init python:
    import time
    has_item = take_item = ask_name = lambda *given: False
    config.all_character_callbacks.append(
        lambda event, **_: event == "show" and tell("CPU %f" % time.process_time())
    )

label start:
    $ npc_mira.talk()
    call npc_mira_play from meadow
"""


def _reworded(root, number):
    text = (SAMPLES / "mira.chart.json").read_text("utf-8")
    (draft := root / "draft.json").write_text(text.replace(_LINE, f"{_LINE} {number}"), "utf-8")
    return load_chart(draft)


def _edit(player, number, reload):
    """The seconds until the line has changed, and how many of them the game was working."""
    save_and_export(player.root, _reworded(player.root, number))
    used, start = player.value("time.process_time()"), time.time()
    reload()
    used = float(player.sees("CPU ")) - used
    player.sees(f"LINE {_LINE} {number}")
    return time.time() - start, used


def _state_change(player, editor):
    editor.settle()
    editor.unread.clear()
    player.does("(npc_mira.restore(npc_mira.snapshot()).states, time.time())[1]")
    editor.expect("cast")
    return time.time() - float(player.sees("VALUE "))


def measure():
    if not find_renpy():
        return
    with tempfile.TemporaryDirectory() as folder:
        linked_project(root := Path(folder), "renpy", "game", _reworded(root, 0))
        os.environ["CUECHART_LINK_FILE"] = str(root / "link.json")
        with (
            PlainEditor(root / "link.json", patience=90) as editor,
            closing(Player(root, editor, _SCRIPT)) as player,
        ):
            player.sees("MENU ")
            editor.attach()
            delays = [_state_change(player, editor) for _ in range(20)]
            measured = (
                f"{statistics.median(delays) * 1000:.0f} ms; longest of 20, {max(delays) * 1000:.0f} ms"
            )
            yield Row("A change in Ren'Py, until the editor hears", measured, "50 ms", max(delays) < 0.05)
            edits = [_edit(player, n, lambda: editor.send("reload", charts=["mira"])) for n in range(1, 6)]
            seconds, used = map(statistics.median, zip(*edits, strict=True))
            measured = f"{seconds * 1000:.0f} ms ({used * 1000:.0f} ms of CPU)"
            yield Row("An exported edit to Mira, until Ren'Py shows it", measured, "500 ms", seconds < 0.5)
            seconds, used = _edit(player, 6, lambda: player.does("renpy.reload_script()"))
            yield Row(
                "The same by Ren'Py's own reload", f"{seconds * 1000:.0f} ms ({used * 1000:.0f} ms of CPU)"
            )
