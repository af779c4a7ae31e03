"""The editor's memory with 5,000 states open, after more edits than the undo history holds.

`python -m tests.benchmarks.bench_canvas_memory 10000` makes that many edits, which takes some minutes.
"""

import resource
import sys

from PySide6.QtWidgets import QApplication

from editor.core.document import UNDO_STEPS
from model.edits.arrange import move
from model.edits.scripts import set_script
from tests.benchmarks.rows import Row
from tests.benchmarks.sessions import LARGEST, Session
from tests.support.editing import set_label


def edit(session, edits):
    document, dice = session.canvas.document, session.dice
    leaves = [key for key in document.chart.states if not document.chart.tree.children(key)]
    arrows = list(document.chart.transitions)
    kinds = (
        lambda chart, n: move(chart, [dice.choice(leaves)], dice.choice((-1, 1)), 0),
        lambda chart, n: set_script(chart, dice.choice(leaves), "enter", f"Guide: This is line {n}."),
        lambda chart, n: set_label(chart, dice.choice(arrows), f"hit [score != {n}]"),
    )
    for number in range(edits):
        document.edit("Edit", kinds[number % 3](document.chart, number))
        if number % 10 == 0:
            QApplication.processEvents()


def measure(edits=UNDO_STEPS + 100):
    with Session("dialogue", LARGEST) as session:
        session.open()
        edit(session, edits)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    return [
        Row(
            f"Peak memory, {LARGEST:,} states after {edits:,} edits",
            f"{megabytes:.0f} MB",
            "500 MB",
            megabytes <= 500,
        )
    ]


if __name__ == "__main__":
    print(*measure(int(sys.argv[1]))[0], sep=" | ")
