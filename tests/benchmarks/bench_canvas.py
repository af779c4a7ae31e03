"""The whole window with 5,000 states in it: opening, panning, zooming, dragging and editing.

A frame is the main thread's CPU time from an input event to the end of the paint that answers it.
Arrows out of view are still being routed in the background throughout.
`python -m tests.benchmarks.bench_canvas SHAPE SIZE SEED` prints the figures for one other chart.
"""

import random
import sys
import tempfile
from pathlib import Path
from time import monotonic, process_time, sleep, thread_time

from PySide6.QtWidgets import QApplication

from editor.files.files import Files
from editor.window import MainWindow
from model.canvas.camera import Camera
from model.storage.chart_file import save_chart
from tests.benchmarks.rows import Row
from tests.benchmarks.shapes import generated
from tests.editor.canvas.hands import Hands

SIZE = 5000


def timed(work, clock=thread_time):
    start = clock()
    work()
    QApplication.processEvents()
    return 1000 * (clock() - start)


def percentile(times, share=0.95):
    return sorted(times)[int(share * (len(times) - 1))]


class Session:
    def __init__(self, shape, size, seed):
        self.application = QApplication.instance() or QApplication([])
        self.dice, self.window = random.Random(seed), MainWindow()
        self.window.show()
        self.window.activateWindow()
        self.hands = Hands(self.window)
        self.view = self.hands.view
        QApplication.processEvents()
        self._folder = tempfile.TemporaryDirectory()
        save_chart(generated(shape, size, seed), path := Path(self._folder.name) / "big.chart.json")
        self.opening = timed(lambda: self.window.part(Files).open(path), process_time)

    def run(self):
        times = {"open": [self.opening], "idle": self.idle(1.5)}
        times |= {name: getattr(self, name)() for name in ("pan", "zoom", "drag", "edit")}
        self.close()
        return times

    def idle(self, seconds):
        """Leaves the window alone for a while, and gives the length of each turn of its event loop."""
        times, end = [], monotonic() + seconds
        while monotonic() < end or not self.view.surface.settled:
            times.append(timed(lambda: None))
            sleep(0.001)
        return times

    def close(self):
        self.window.close_guards.clear()
        self.window.close()
        self._folder.cleanup()

    def visit(self, zoom=1.0):
        """Centres a random simple state, and gives its name."""
        chart = self.hands.chart
        key = self.dice.choice([key for key in chart.states if not chart.tree.children(key)])
        self.view.set_camera(Camera(zoom).pinned(self.view.scene.drawing.rects[key].centre, (300, 200)))
        self.idle(0.6)
        return chart.states[key].name

    def pan(self):
        times = []
        for zoom in (1, 0.5, 0.2, 0.03):
            self.visit(zoom)
            times += [
                timed(lambda: self.view.set_camera(self.view.camera.panned(-16, -9))) for _ in range(25)
            ]
        return times

    def zoom(self):
        self.visit()
        return [timed(lambda f=factor: self.view.zoom_by(f)) for factor in [1 / 1.1] * 40 + [1.1] * 40]

    def drag(self):
        times = []
        for _ in range(4):
            x, y = self.hands.rect(name := self.visit()).centre
            let_go = self.hands.hold(name, (x, y + 4))
            times += [timed(lambda at=(x + 4 * n, y + 2 * n): self.hands.hover(at)) for n in range(20)]
            let_go()
        return times

    def edit(self):
        hands, times = self.hands, []
        for number in range(4):
            hands.click(self.visit())
            steps = [
                lambda: hands.press("Right"),
                lambda: hands.press("F2"),
                lambda n=number: hands.type(f"R{n}"),
                lambda: hands.press("R"),
                *[lambda letter=letter: hands.type(letter, then="") for letter in "poke"],
                lambda: hands.press("Return"),
                lambda: hands.press("Del"),
                lambda: hands.press("N"),
                lambda: hands.press("Escape"),
                lambda: hands.press("Del"),
                *[hands.document.undo_stack.undo] * 4,
            ]
            times += map(timed, steps)
        return times


def rows_for(shape, size, seed):
    times, where = Session(shape, size, seed).run(), f"{size:,} states ({shape})"
    opening, longest = times["open"][0] / 1000, max(max(times[name]) for name in times if name != "open")
    rows = [Row(f"Open {where}", f"{opening:.2f} s", "2 s", opening <= 2)]
    for name, target in (("pan", 16), ("zoom", 16), ("drag", 16), ("edit", 50)):
        title = "An edit, undo or keystroke" if name == "edit" else name.title()
        middle, high = percentile(times[name], 0.5), percentile(times[name])
        rows.append(
            Row(
                f"{title}, {where}", f"p95 {high:.0f} ms, median {middle:.0f}", f"{target} ms", high <= target
            )
        )
    return [*rows, Row(f"Longest pause once open, {where}", f"{longest:.0f} ms", "100 ms", longest <= 100)]


def measure():
    return rows_for("dialogue", SIZE, seed=11)


if __name__ == "__main__":
    for row in rows_for(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])):
        print(*row, sep=" | ")
