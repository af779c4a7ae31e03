"""What a character costs inside the real Ren'Py, and what a large translation costs the editor.

Launches and lines are ratios of CPU time, or of peak memory as Linux reports it, taken in one run.
"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from exporters.renpy.in_engine_runner import drive_in_renpy
from exporters.renpy.launcher import find_renpy
from model.dialogue.lines import lines_of
from model.dialogue.translation.languages import read_languages, update_language
from tests.benchmarks.renpy_games import LINES_PER_STATE, write_exported, write_plain
from tests.benchmarks.rows import Row, best_of
from tests.benchmarks.shapes import generated
from tests.support.charts import sample
from tests.support.renpy_harness.game import Game

DRIVER = """
import sys, time
def drive(exports, given):
    npc = sys.modules["store.cuechart_town_guard"].Npc(False)
    start = time.process_time()
    for _ in range(given):
        npc.tick()
    return (time.process_time() - start) / given
"""
SCRIPT = """
    init python:
        import os, re, time
        def cpu_time():
            return time.process_time() if hasattr(time, "process_time") else time.clock()
        def peak_megabytes():
            with open("/proc/self/status") as status:
                return int(re.search(r"VmHWM:\\s*(\\d+)", status.read()).group(1)) / 1024.0
        def start_all():
            for name in list(vars(store)):
                if name.startswith("npc_"):
                    getattr(store, name).refresh()
    label start:
        call npc_tale0_play
        return
"""
CHARTS, STATES = 30, 34
TIME, MEMORY, START_ALL = ("value", "cpu_time()"), ("value", "peak_megabytes()"), ("do", "start_all()")
LAUNCH_TARGET = 1.2
SAME = 1.1
"""The greatest ratio that counts as the same cost."""


class LaunchCost(NamedTuple):
    """From the start of the process until the first line is on screen."""

    seconds: float
    megabytes: float
    megabytes_with_all_started: float


def _game(folder: Path, write: Callable[[Path, int, int], None], charts: int, states: int) -> Game:
    game = Game(folder, SCRIPT)
    write(folder, charts, states)
    return game


def _launch(game: Game) -> LaunchCost:
    return LaunchCost(*game.play(TIME, MEMORY, START_ALL, MEMORY).values)


def _ratio_row(what: str, ours: float, baseline: float, unit: str, target: float) -> Row:
    measured = f"{ours / baseline:.2f} times ({ours:.1f} and {baseline:.1f} {unit})"
    return Row(what, measured, f"{target} times", ours / baseline <= target)


def _launch_rows(folder: Path) -> list[Row]:
    exported = _game(folder / "exported", write_exported, CHARTS, STATES)
    plain = _game(folder / "plain", write_plain, CHARTS, STATES)
    subject = f"{CHARTS * STATES * LINES_PER_STATE:,} lines in {CHARTS} charts against plain Ren'Py"
    rows = []
    for name, repeats in (("first launch", 1), ("later launches", 3)):
        pairs = [(_launch(exported), _launch(plain)) for _ in range(repeats)]
        ours, theirs = (LaunchCost(*map(min, zip(*costs, strict=True))) for costs in zip(*pairs, strict=True))
        what = f"{subject}, {name}"
        rows.append(_ratio_row(f"{what}: time", ours.seconds, theirs.seconds, "s", LAUNCH_TARGET))
        rows.append(_ratio_row(f"{what}: memory", ours.megabytes, theirs.megabytes, "MB", LAUNCH_TARGET))
    what = f"{subject}: memory once every character has started"
    return [*rows, _ratio_row(what, ours.megabytes_with_all_started, theirs.megabytes, "MB", LAUNCH_TARGET)]


def _line_milliseconds(game: Game) -> float:
    """With every character started. The best of many conversations."""
    lines = LINES_PER_STATE - 1
    conversation = (TIME, *["next"] * lines, TIME, "next", ("choose", "Go on from topic 0"))
    times = game.play(START_ALL, *conversation * 20).values
    return min(end - start for start, end in zip(times[::2], times[1::2], strict=True)) / lines * 1000


def _line_row(folder: Path) -> Row:
    many, one = (_line_milliseconds(_game(folder / str(each), write_exported, each, 1)) for each in (200, 1))
    return _ratio_row("A line in Ren'Py with 200 characters against one", many, one, "ms", SAME)


def measure() -> list[Row]:
    chart = generated("dialogue", 1000)
    texts = {line.id: line.words for line in lines_of(chart)}
    with TemporaryDirectory() as folder:
        path = Path(folder) / "large.chart.json"
        update_language(chart, path, "fr", texts)
        reading = best_of(lambda: read_languages(chart, path), 3)
        rows = [Row(f"Read and check a PO file of {len(texts):,} lines", f"{reading * 1000:.0f} ms")]
        if find_renpy():
            tick = drive_in_renpy([(sample("town_guard"), None)], DRIVER, 5000)
            rows.append(Row("A tick of town_guard in Ren'Py, with its snapshot", f"{tick * 1e6:.0f} µs"))
            rows += [_line_row(Path(folder)), *_launch_rows(Path(folder))]
    return rows
