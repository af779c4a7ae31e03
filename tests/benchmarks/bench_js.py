"""The JavaScript export in Node.js, beside XState and the same characters written by hand."""

import json
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from exporters.writing import write_export
from tests.benchmarks import guard, rivals
from tests.benchmarks.bench_engine import search_frames
from tests.benchmarks.node_packages import installed
from tests.benchmarks.rows import Row
from tests.support.exports import export_of


def _timed(chart, program, given, path=None):
    """The program prints the best time of each contestant, by name."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_export(export_of(chart.but(key="npc"), "js", path), folder)
        (folder / "package.json").write_text('{"type": "module"}')
        shutil.copy(Path(__file__).with_name(program), folder)
        return json.loads(subprocess.check_output(["node", program, json.dumps(given)], cwd=folder))


def measure():
    xstate = installed("xstate", "5") / "node_modules" / "xstate"
    rows = []
    for counting, what in ((False, "small nested chart"), (True, "a guard and an action on 1 event in 4")):
        given = {"counting": counting, "round": rivals.ROUND, "states": rivals.STATES, "xstate": str(xstate)}
        times = _timed(rivals.chart(counting), "rivals.mjs", given)
        faster, slower = times["xstate"] / times["ours"], times["ours"] / times["hand"]
        what = f"JavaScript `send`, {what}"
        rows.append(Row(what, f"{times['ours']:.0f} ns: {faster:.0f}x XState", "30x", faster >= 30))
        rows.append(Row(what, f"{slower:.1f}x the time of a switch", "within 3x", slower <= 3))
    for what, runs in (("frame", guard.patrol()), ("minute", list(guard.stretches()))):
        times = _timed(
            guard.chart(), "guard.mjs", {"runs": runs, "searchFrames": search_frames()}, guard.PATH
        )
        slower = times["ours"] / times["hand"]
        measured = f"{times['ours']:.0f} ns a frame: {slower:.1f}x the same guard by hand"
        rows.append(Row(f"JavaScript, a stealth guard's {what}", measured, "within 3x", slower <= 3))
    return rows
