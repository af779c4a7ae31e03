"""A whole game: the commands from cold and after one edit, and the window after an edit and a save.

`CUECHART_BENCHMARK_GAME` may name a folder that `whole_game` has written, to save making one. It is changed.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from model.dialogue.lines import lines_of, revise
from model.storage.chart_file import find_charts, load_chart, save_chart
from tests.benchmarks.rows import Row
from tests.benchmarks.whole_game import write_game

COLD_TARGETS = {"check": 37 / 4, "translate": 69 / 4, "export": 78 / 4}


def _cpu_seconds():
    """With that of the processes which have ended. Windows does not tell theirs."""
    return sum(os.times()[:4])


def _timed(what, work, target):
    start, cpu = time.perf_counter(), _cpu_seconds()
    work()
    taken = time.perf_counter() - start
    return Row(
        what, f"{taken:.2f} s ({_cpu_seconds() - cpu:.2f} s of CPU)", f"{target:.3g} s", taken <= target
    )


def _reworded(chart):
    line = lines_of(chart)[-2]
    return revise(chart, {line.id: {"words": f"{line.words} Truly."}})


def _command_rows(project, characters):
    def run(command):
        subprocess.run([sys.executable, "-m", "editor", command, project], check=True, capture_output=True)

    for command, target in COLD_TARGETS.items():
        with tempfile.TemporaryDirectory() as cache:
            os.environ["CUECHART_CACHE"] = cache
            yield _timed(f"`{command}` of a whole game, from cold", lambda c=command: run(c), target)
            yield _timed(f"`{command}`, unchanged", lambda c=command: run(c), 2)
            for who, path in characters.items():
                save_chart(_reworded(load_chart(path)), path)
                yield _timed(f"`{command}`, after an edit of {who}", lambda c=command: run(c), 2)
            if command != "translate":
                yield from _window_rows(project, characters, command)


def _window_rows(project, characters, command):
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication

    from editor.exporting.project_exporter import ProjectExporter, set_exports_on_save
    from editor.features import create_window
    from editor.files.files import Files
    from editor.files.open_project import OpenProject
    from editor.problems.checker import BackgroundChecker
    from editor.projects.checks import ProjectChecks

    application = QApplication.instance() or QApplication([])
    window, exports, listed = create_window(), [], []
    window.part(ProjectChecks).changed.connect(lambda: listed.append(True))
    window.show()
    window.part(ProjectExporter).exported.connect(exports.append)
    set_exports_on_save(project, command == "export")

    def until(condition):
        while not condition():
            application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def is_current():
        return window.part(BackgroundChecker).up_to_date and not window.part(ProjectChecks).busy

    def edit():
        listed.clear()
        window.workspace.document.edit("Reword", _reworded(window.workspace.chart))
        until(lambda: window.part(BackgroundChecker).up_to_date and (listed or command == "export"))

    def save():
        exports.clear()
        window.part(Files).save()
        until(lambda: exports)

    for who, path in characters.items():
        window.part(Files).open(path)
        until(lambda: window.part(OpenProject).charts)
        if command == "export":
            window.panel("Project").hide()
        edit()
        until(is_current)
        if command == "check":
            yield _timed(f"The chart's problems, in both lists, after an edit of {who}", edit, 1)
            yield _timed("The rest of the project's, after that", lambda: until(is_current), 1)
        else:
            save()
            edit()
            yield _timed(f"Export on save, after an edit of {who}", save, 2)
    window.close_guards.clear()
    window.close()


def measure():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(os.environ.get("CUECHART_BENCHMARK_GAME") or scratch).resolve()
        if not (folder / "charts").exists():
            write_game(folder)
        by_number = {
            each.name.split(".")[0].rpartition("_")[2]: each for each in find_charts(folder / "charts")
        }
        yield from _command_rows(
            folder / "charts", {"a minor part": by_number["2"], "a lead": by_number["0"]}
        )
