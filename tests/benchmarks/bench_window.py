"""Starting the window."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.rows import Row

ROOT = Path(__file__).parents[2]
_BARE = "import PySide6.QtWidgets, networkx, pydantic; pydantic.BaseModel; PySide6.QtWidgets.QApplication([])"
_START = """
from editor import cli

def first_frame(application):
    application.processEvents()
    [window] = [each for each in application.topLevelWidgets() if each.isVisible()]
    window.grab()
    assert window.workspace.chart.states
    print(time.process_time(), flush=True)
    os._exit(0)

def import_qt(real=cli.import_qt):
    real()
    from PySide6.QtWidgets import QApplication
    QApplication.exec = first_frame

cli.import_qt = import_qt
cli.main(["samples/town_guard.chart.json"])
"""


def _process_seconds(code):
    """The CPU time that a new process takes to get through `code`."""
    script = f"import os, time\n{code}\nprint(time.process_time(), flush=True)\nos._exit(0)"
    with tempfile.TemporaryDirectory() as home:
        # An installed program has its bytecode, and the first of these runs writes it.
        settings = {"CUECHART_HOME": home, "QT_QPA_PLATFORM": "offscreen", "PYTHONDONTWRITEBYTECODE": ""}
        command = [sys.executable, "-c", script]
        run = subprocess.run(command, cwd=ROOT, env=os.environ | settings, capture_output=True, check=True)
    return float(run.stdout)


def measure():
    # In turns, so that a busy spell of the machine falls on both.
    runs = [(_process_seconds(_BARE), _process_seconds(_START)) for _ in range(5)]
    bare, start = map(min, zip(*runs, strict=True))
    return [
        Row("Start to a window showing town_guard", f"{start:.2f} s", "1 s", start <= 1),
        Row(
            "The same, against importing Qt, pydantic and networkx",
            f"{start / bare:.1f} times",
            "2 times",
            start <= 2 * bare,
        ),
    ]
