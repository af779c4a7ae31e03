"""Starting the window, and typing and undoing in the whole of it at 5,000 states."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

from tests.benchmarks.rows import Row
from tests.benchmarks.shapes import generated

ROOT = Path(__file__).parents[2]
_BARE = "import PySide6.QtWidgets, networkx, pydantic; pydantic.BaseModel; PySide6.QtWidgets.QApplication([])"
_START = """
from editor.cli import main
from PySide6.QtWidgets import QApplication

def first_frame(application):
    application.processEvents()
    [window] = [each for each in application.topLevelWidgets() if each.isVisible()]
    window.grab()
    assert window.workspace.chart.states
    print(time.process_time(), flush=True)
    os._exit(0)

QApplication.exec = first_frame
main(["samples/town_guard.chart.json"])
"""


def _process_seconds(code):
    """The least CPU time that a new process takes to get through `code`."""
    script = f"import os, time\n{code}\nprint(time.process_time(), flush=True)\nos._exit(0)"
    times = []
    for _ in range(4):
        with tempfile.TemporaryDirectory() as home:
            # An installed program has its bytecode, and the first of these runs writes it.
            environment = os.environ | {
                "CUECHART_HOME": home,
                "QT_QPA_PLATFORM": "offscreen",
                "PYTHONDONTWRITEBYTECODE": "",
            }
            run = subprocess.run(
                [sys.executable, "-c", script], cwd=ROOT, env=environment, capture_output=True, check=True
            )
            times.append(float(run.stdout))
    return min(times)


def _start_rows():
    bare, start = _process_seconds(_BARE), _process_seconds(_START)
    return [
        Row("Start to a window showing town_guard", f"{start:.2f} s", "1 s", start <= 1),
        Row(
            "The same, against importing Qt, pydantic and networkx",
            f"{start / bare:.1f} times",
            "2 times",
            start <= 2 * bare,
        ),
    ]


def editing_times(window, shape):
    """The main thread's CPU seconds for each action, with the repaint that follows it, by kind."""
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from editor.widgets import live_text
    from model.edits.renaming import rename

    # Otherwise a slow keystroke would only be put off, and look quick.
    live_text._SLOW_SECONDS = 60
    document, times = window.workspace.add(generated(shape, 5000, seed=7)), {}

    def timed(kind, action, *arguments):
        began = time.thread_time()
        action(*arguments)
        QApplication.processEvents()
        times.setdefault(kind, []).append(time.thread_time() - began)

    def type_in(kind, name, text):
        field = next(x for x in window.panel("Inspector").form.fields if x.accessibleName() == name)
        field.setFocus()
        for letter in text:
            timed(kind, QTest.keyClicks, field, letter)

    for state in ("s2500", "s4000"):
        document.reveal(state)
        QTest.qWait(400)
        type_in("Keystroke in a line of dialogue", "On leaving", "Guide: Mind the step.")
        type_in("Keystroke in a state's name", "Name", " of mine")
        timed("Select another element", document.select, document.chart.tree.outgoing(state)[:1])
        type_in("Keystroke in a guard", "Guard: only if", "score > 2")
        for command in ("Undo", "Undo", "Undo", "Redo", "Redo", "Redo"):
            timed("Undo or redo", window.commands[command].trigger)
    [score] = document.chart.variables
    timed(
        "Rename a variable that thousands of scripts use",
        lambda: document.edit("Rename", rename(document.chart, score, "points")),
    )
    window.workspace.remove(document)
    return times


def _editing_rows():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from editor.window import MainWindow

    application = QApplication.instance() or QApplication([])
    window = MainWindow()
    window.show()
    application.processEvents()
    shapes = [editing_times(window, shape) for shape in ("flat", "deep", "dialogue")]
    window.close_guards.clear()
    window.close()
    rows = []
    for kind in shapes[0]:
        times = [1000 * each for shape in shapes for each in shape[kind]]
        measured = f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"
        rows.append(Row(f"{kind}, 5,000 states", measured, "50 ms", max(times) <= 50))
    return rows


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, CUECHART_HOME=home):
        return [*_start_rows(), *_editing_rows()]
