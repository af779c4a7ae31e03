"""The whole window with one generated chart in it, and tables of its timings by size and shape."""

import os
import random
import sys
import tempfile
from pathlib import Path
from time import monotonic, process_time, sleep, thread_time

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from editor.app import defer_full_collections
from editor.canvas.scene.camera import Camera
from editor.features import create_window
from editor.files.files import Files
from editor.files.recovery import Recovery
from model.storage.chart_file import save_chart
from tests.benchmarks.rows import Row
from tests.benchmarks.shapes import SHAPES, generated
from tests.editor.canvas.canvas_driver import CanvasDriver

SIZES = (50, 500, 5000)
LARGEST = SIZES[-1]
SEED = int(os.environ.get("CUECHART_BENCHMARK_SEED") or random.randrange(100_000))
"""New for each run, so that nothing can be tuned to one chart."""


def timed(work, clock=thread_time):
    """Milliseconds of the main thread's CPU, up to the end of the paint that answers the work."""
    start = clock()
    work()
    QApplication.processEvents()
    return 1000 * (clock() - start)


def percentile(times, share=0.95):
    return sorted(times)[int(share * (len(times) - 1))]


def shown_window():
    if not QApplication.instance():
        qInstallMessageHandler(_log)
        QApplication([])
        defer_full_collections()
    window = create_window()
    window.show()
    window.activateWindow()
    return window


def _log(kind, context, message):
    """Qt's offscreen platform complains of something that it lacks each time the window is laid out."""
    if "propagateSizeHints" not in message:
        print(message, file=sys.stderr)


class Session:
    def __init__(self, shape, size):
        self.dice, self.window = random.Random(SEED), shown_window()
        self.canvas = CanvasDriver(self.window)
        self.view = self.canvas.view
        QApplication.processEvents()
        self._folder = tempfile.TemporaryDirectory()
        self.path = Path(self._folder.name) / "generated.chart.json"
        save_chart(generated(shape, size, SEED), self.path)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.window.workspace.remove(self.canvas.document)
        self.window.part(Recovery).finish()
        self.window.close_guards.clear()
        self.window.close()
        self._folder.cleanup()

    def open(self):
        """Milliseconds of every thread's CPU."""
        return timed(lambda: self.window.part(Files).open(self.path), process_time)

    def idle(self, seconds):
        """Lets arrows be routed for up to this long, and gives the length of each turn of the event loop."""
        times, end = [timed(lambda: None)], monotonic() + seconds
        while not self.view.backing_store.settled or (monotonic() < end and not self.view.settled):
            times.append(timed(lambda: None))
            sleep(0.001)
        return times

    def visit(self, zoom=1.0, seconds=0.3):
        """Centres a random simple state that has arrows, and gives its name."""
        chart = self.canvas.chart
        tree = chart.tree
        key = self.dice.choice([key for key in chart.states if tree.outgoing(key) and not tree.children(key)])
        self.view.set_camera(Camera(zoom).aligned(self.view.scene.drawing.rects[key].centre, (300, 200)))
        self.idle(seconds)
        return chart.states[key].name


def survey(work, sizes=SIZES):
    """What `work` gives in a new session of each size and shape: lists of milliseconds, by measure."""
    figures = {}
    for size in sizes:
        for shape in SHAPES:
            with Session(shape, size) as session:
                for measure, times in work(session).items():
                    figures.setdefault(measure, {}).setdefault(size, {})[shape] = times
    return figures


def row_of(what, figures, target, summary=percentile):
    """One measure of a survey. The worst shape stands for each size."""
    parts, worst = [], 0
    for size, shapes in figures.items():
        figure, shape = max((summary(times), shape) for shape, times in shapes.items())
        parts.append(f"{size:,} states {figure:,.0f} ms")
        worst = max(worst, figure)
    return Row(what, f"{', '.join(parts)} ({shape}, seed {SEED})", f"{target:,} ms", worst <= target)
