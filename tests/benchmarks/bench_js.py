"""The JavaScript export in Node.js, beside XState and the same character written by hand."""

import json
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from exporters.writing import write_export
from tests.benchmarks import rivals
from tests.benchmarks.node_packages import installed
from tests.benchmarks.rows import Row
from tests.support.exports import export_of


def timed_in_node(chart, program, given, path=None):
    """The program prints the best time of each contestant, by name."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_export(export_of(chart.but(key="npc"), "js", path), folder)
        (folder / "package.json").write_text('{"type": "module"}')
        copy = shutil.copy(Path(__file__).parent / program, folder)
        return json.loads(subprocess.check_output(["node", copy, json.dumps(given)], cwd=folder))


def measure():
    xstate = installed("xstate", "5") / "node_modules" / "xstate"
    rows = []
    for counting, what in ((False, "small nested chart"), (True, "a guard and an action on 1 event in 4")):
        given = {"counting": counting, "round": rivals.ROUND, "states": rivals.STATES, "xstate": str(xstate)}
        times = timed_in_node(rivals.chart(counting), "rivals.mjs", given)
        faster, slower = times["xstate"] / times["ours"], times["ours"] / times["hand"]
        what = f"JavaScript `send`, {what}"
        rows.append(Row(what, f"{times['ours']:.0f} ns: {faster:.0f}x XState", "30x", faster >= 30))
        rows.append(Row(what, f"{slower:.1f}x the time of a switch", "within 3x", slower <= 3))
    return rows
