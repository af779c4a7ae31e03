"""The C# export in .NET, beside the same characters written by hand, and beside Stateless.

Set STATELESS to the Stateless.dll of that library's NuGet package.
"""

import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from exporters.writing import write_export
from tests.benchmarks import guard, rivals
from tests.benchmarks.bench_engine import search_frames
from tests.benchmarks.rows import Row
from tests.support.dotnet import compiled, printed
from tests.support.exports import export_of

STATELESS = os.environ.get("STATELESS")


def _timed(chart, program, given, path=None):
    """The nanoseconds and the bytes that a step takes, each by the contestant's name."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_export(export_of(chart.but(key="npc"), "csharp", path), folder)
        for source in ("Contest.cs", program):
            shutil.copy(Path(__file__).with_name("csharp") / source, folder)
        peer = [f'-reference:"{shutil.copy(STATELESS, folder)}"', "-define:STATELESS"] if STATELESS else []
        [figures] = map(json.loads, printed(compiled(folder, "-optimize", *peer), json.dumps(given)))
    return ({name: each[column] for name, each in figures.items()} for column in (0, 1))


def _events(counting, what):
    given = {"counting": counting, "round": rivals.ROUND, "states": rivals.STATES}
    times, sizes = _timed(rivals.chart(counting), "Rivals.cs", given)
    what = f"C# `Send`, {what}"
    if STATELESS:
        faster = times["stateless"] / times["ours"]
        yield Row(what, f"{times['ours']:.0f} ns: {faster:.0f}x Stateless", "10x", faster >= 10)
    peer = f"; Stateless {sizes['stateless']:,.0f}" if STATELESS else ""
    yield Row(what, f"{sizes['ours']:g} bytes allocated{peer}", "none", sizes["ours"] == 0)
    yield Row(what, f"{times['ours'] / times['hand']:.1f}x the time of a switch on enums")


def _frames(what, runs):
    times, _ = _timed(guard.chart(), "Guard.cs", {"runs": runs, "searchFrames": search_frames()}, guard.PATH)
    slower = times["ours"] / times["hand"]
    measured = f"{times['ours']:.1f} ns a frame: {slower:.1f}x the same guard by hand"
    return Row(f"C#, a stealth guard's {what}", measured, "within 3x", slower <= 3)


def measure():
    yield from _events(False, "small nested chart")
    yield from _events(True, "a guard and an action on 1 event in 4")
    yield _frames("frame", guard.patrol())
    yield _frames("minute", list(guard.stretches()))
