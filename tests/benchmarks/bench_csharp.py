"""The C# export in .NET, beside Stateless and the same character written by hand.

Set STATELESS to the Stateless.dll of that library's NuGet package.
"""

import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from exporters.writing import write_export
from tests.benchmarks import rivals
from tests.benchmarks.rows import Row
from tests.support.dotnet import compiled, printed
from tests.support.exports import export_of

STATELESS = os.environ.get("STATELESS")


def timed_in_dotnet(chart, program, given, path=None):
    """The nanoseconds and the bytes that a step takes, each by the contestant's name."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_export(export_of(chart.but(key="npc"), "csharp", path), folder)
        for source in ("csharp/Contest.cs", program):
            shutil.copy(Path(__file__).parent / source, folder)
        peer = [f'-reference:"{shutil.copy(STATELESS, folder)}"', "-define:STATELESS"] if STATELESS else []
        [figures] = map(json.loads, printed(compiled(folder, "-optimize", *peer), json.dumps(given)))
    return ({name: each[column] for name, each in figures.items()} for column in (0, 1))


def _events(counting, what):
    given = {"counting": counting, "round": rivals.ROUND, "states": rivals.STATES}
    times, sizes = timed_in_dotnet(rivals.chart(counting), "csharp/Rivals.cs", given)
    what = f"C# `Send`, {what}"
    if STATELESS:
        faster = times["stateless"] / times["ours"]
        yield Row(what, f"{times['ours']:.0f} ns: {faster:.0f}x Stateless", "10x", faster >= 10)
    peer = f"; Stateless {sizes['stateless']:,.0f}" if STATELESS else ""
    yield Row(what, f"{sizes['ours']:g} bytes allocated{peer}", "none", sizes["ours"] == 0)
    yield Row(what, f"{times['ours'] / times['hand']:.1f}x the time of a switch on enums")


def measure():
    yield from _events(False, "small nested chart")
    yield from _events(True, "a guard and an action on 1 event in 4")
