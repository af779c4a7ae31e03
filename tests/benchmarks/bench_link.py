"""The live link on 200 stealth guards in Python: what it costs the game, and how soon the window follows."""

import importlib
import os
import shutil
import statistics
import sys
import tempfile
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from editor.canvas.view import CanvasView
from editor.files.files import Files
from editor.live.controller import LiveLink
from editor.shell.panel_ids import PanelId
from editor.simulator.simulator import Simulator
from exporters.link_files import add_link
from exporters.project import export_project
from tests.benchmarks import stealth
from tests.benchmarks.rows import Row
from tests.benchmarks.sessions import shown_window
from tests.benchmarks.stealth.guard import Game
from tests.support.link import PlainEditor
from tests.support.live_games import RunningGame

CROWD = 200

# The first guard has ten minutes of past, in which no two frames have the same answers.
_GAME = f"""
import math, sys, time
from characters import _cuechart_link as link
from characters.guard import Guard
from tests.benchmarks.stealth.guard import Game

clock, link.wall_clock = 0.0, lambda: clock
link.update()
first, others = Game(), Game()
guards = [Guard(first)]

def frame(number):
    global clock
    first.visible, first.far = number % 150 < 60, 60 + 50 * math.sin(number / 97)
    for guard in guards:
        guard.advance_time(1 / 60)
    if number % 40 == 0:
        for game in (first, others):
            finished, game.moves, game.strikes = game.moves + game.strikes, [], []
            for task in finished:
                task.done()
    clock += 1 / 60
    changed_at = time.time()
    link.update()
    return changed_at

for number in range(36000):
    frame(number)
print("READY")
guards += [Guard(others) for _ in range({CROWD - 1})]
told = None
while True:
    number += 1
    began = time.time()
    changed_at = frame(number)
    if told != (now := (guards[0].states[0].split("/")[-1], guards[0].settings.reach)):
        print("IS", *(told := now), changed_at)
    time.sleep(max(0, began + 1 / 60 - time.time()))
"""


def _project(folder):
    root = Path(shutil.copytree(stealth.PATH.parent, folder / "stealth"))
    export_project(root)
    add_link("python", root / "game" / "characters")
    return root


def _with_a_bare_host(minute, link):
    """Its queries cost next to nothing, which is the worst case."""
    guard, game, seconds = importlib.import_module("characters.guard").Guard, Game(), 0
    guards = [guard(game) for _ in range(CROWD)]
    link.watch_the_last()
    for frames, game.visible, game.far, moved, struck in minute():
        start = time.process_time()
        for _ in range(frames):
            for each in guards:
                each.advance_time(1 / 60)
            link.update()
        finished = (game.moves if moved else []) + (game.strikes if struck else [])
        game.moves, game.strikes = [] if moved else game.moves, [] if struck else game.strikes
        for task in finished:
            task.done()
        seconds += time.process_time() - start
        link.serve()
    return seconds


def _in_the_sample_game(link):
    """The guards look for the player, find their way and move. Nothing is drawn."""
    bodies, level = map(importlib.import_module, ("bodies", "level"))
    raid, seconds = importlib.import_module("raid").Raid(0), 0
    for number, tile in enumerate(islice(cycle(level.tiles_of("rvd")), CROWD - len(raid.guards))):
        raid.guards[f"extra {number}"] = guard = bodies.GuardBody(raid, tile, "rookie")
        raid.world.add(guard.mind, f"extra {number}")
    link.watch_the_last()
    for _ in range(stealth.FRAMES // 30):
        start = time.process_time()
        for _ in range(30):
            raid.health = 10
            raid.update(1 / 60, raid.player * 0)
            link.update()
        seconds += time.process_time() - start
        link.serve()
    return seconds


class _NoLink:
    watch_the_last = update = serve = staticmethod(lambda: None)


class _Link:
    def __init__(self, address_file):
        self._module, self._now = importlib.import_module("characters._cuechart_link"), 0.0
        self._module.wall_clock = lambda: self._now
        self.editor = PlainEditor(address_file, self.update)
        self.editor.attach()

    def watch_the_last(self):
        self.editor.settle()
        self.editor.send("watch", id=max(self.editor.cast))

    def update(self):
        self._now += 1 / 60
        self._module.update()

    def serve(self):
        self.editor.send("ping")
        self.editor.read()
        self.editor.unread.clear()


def _cost(root, address_file):
    sys.path.insert(0, str(root / "game"))
    plays = {"in the sample game": _in_the_sample_game} | {
        f"on a bare host, {what}": partial(_with_a_bare_host, minute)
        for what, minute in stealth.MINUTES.items()
    }
    plain = {what: min(play(_NoLink) for _ in range(3)) for what, play in plays.items()}
    link = _Link(address_file)
    with link.editor:
        for what, play in plays.items():
            more = min(play(link) for _ in range(3)) - plain[what]
            measured = f"{more / plain[what]:.0%} more: {more / stealth.FRAMES * 1e3:.2f} ms a frame"
            yield Row(f"The link on {CROWD} Python guards, {what}", measured, "25%", more < plain[what] / 4)


def _until(condition):
    """Gives the longest time for which the window did not answer."""
    longest, deadline = 0, time.time() + 300
    while not condition():
        start = time.time()
        assert start < deadline
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents)
        longest = max(longest, time.time() - start)
        time.sleep(0.001)
    return longest


def _latencies(root):
    (root / "game" / "main.py").write_text(_GAME)
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    game = RunningGame([sys.executable, "-u", "main.py"], cwd=root / "game", env=environment)
    try:
        _until(lambda: "READY" in game.lines)
        window = shown_window()
        document = window.part(Files).open(root / stealth.PATH.name)
        window.show_panel(PanelId.GAME)
        link, simulator = window.part(LiveLink), window.part(Simulator)
        _until(lambda: link.game and len(link.game.characters) == CROWD)
        start = time.time()
        link.watch(1)
        _until(lambda: simulator.game)
        present, timeline = time.time() - start, simulator.session.timeline
        pause = _until(lambda: simulator.session.timeline is not timeline)
        recent = time.time() - start
        pause = max(pause, _until(lambda: not link.follower.is_loading_past))
        steps = simulator.session.timeline.last
        measured = f"{present:.2f} s, {recent:.1f} s and {time.time() - start:.0f} s ({steps:,} steps)"
        yield Row("Picking a guard: its present, its latest past, all ten minutes", measured)
        yield Row("The longest pause meanwhile", f"{pause * 1000:.0f} ms", "100 ms", pause < 0.1)
        yield _state_changes(window, document, game)
        yield _saved_edits(window, document, game)
        window.close()
    finally:
        game.kill()


def _latest(game):
    _, state, reach, when = next(each for each in reversed(game.lines) if each.startswith("IS")).split()
    return state, float(reach), float(when)


def _state_changes(window, document, game):
    ids, delays = {each.name: each.id for each in document.chart.states.values()}, []
    while len(delays) < 20:
        before = _latest(game)
        _until(lambda before=before: _latest(game) != before)
        _until(lambda: any(each.kind == "active" for each in document.marks_of(ids[_latest(game)[0]])))
        changed_at = _latest(game)[2]
        window.part(CanvasView).repaint()
        delays.append(time.time() - changed_at)
    measured = f"{statistics.median(delays) * 1000:.0f} ms; longest of 20, {max(delays) * 1000:.0f} ms"
    return Row("A change of state in the game, until it is drawn", measured, "50 ms", max(delays) < 0.05)


def _saved_edits(window, document, game):
    reach, delays = next(each for each in document.chart.variables.values() if each.name == "reach"), []
    for value in range(31, 36):
        document.edit("Edit", document.chart.put(reach.but(default=float(value))))
        start = time.time()
        window.commands["Save"].trigger()
        _until(lambda value=value: _latest(game)[1] == value)
        delays.append(time.time() - start)
        _until(lambda start=start: time.time() > start + 1.5)
    measured = f"{statistics.median(delays) * 1000:.0f} ms; longest of 5, {max(delays) * 1000:.0f} ms"
    return Row(f"A saved edit, until {CROWD} guards have it", measured, "500 ms", max(delays) < 0.5)


def measure():
    with tempfile.TemporaryDirectory() as folder:
        root = _project(Path(folder))
        os.environ["CUECHART_LINK_FILE"] = str(address_file := Path(folder) / "link.json")
        yield from _cost(root, address_file)
        yield from _latencies(root)
