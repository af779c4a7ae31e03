"""How long the window goes without a turn of its event loop while long work is done, by the wall clock.

Threads share the interpreter's lock, so work in the background can stop the window too.
"""

from itertools import pairwise
from time import perf_counter
from unittest import mock

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from editor.files.files import Files
from editor.files.recovery import INTERVAL_MS
from editor.layout.picture_export import PictureExporter
from editor.problems.checker import BackgroundChecker
from editor.simulator.simulator import Simulator
from model.edits.scripts import set_script
from tests.benchmarks.rows import Row
from tests.benchmarks.sessions import LARGEST, Session


def pause_row(what, work, done=lambda: True, size=LARGEST):
    """Runs the event loop from the start of `work` until it is `done`."""
    beats, loop, working = [perf_counter()], QEventLoop(), [work]

    def beat():
        beats.append(perf_counter())
        if not working and done():
            loop.quit()

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(beat)
    timer.start()
    QTimer.singleShot(0, lambda: (work(), working.clear()))
    loop.exec()
    timer.stop()
    longest = 1000 * max(later - earlier for earlier, later in pairwise(beats))
    measured = f"{longest:.0f} ms in {beats[-1] - beats[0]:.1f} s"
    return Row(f"Longest pause at {size:,} states: {what}", measured, "100 ms", longest <= 100)


def rows_in(session):
    window, checker = session.window, session.window.part(BackgroundChecker)
    yield pause_row("opening", lambda: window.part(Files).open(session.path))
    yield pause_row("routing and checking", lambda: None, lambda: checker.up_to_date)

    document, simulator = session.canvas.document, window.part(Simulator)
    window.show_panel("Simulator")
    session.visit()
    drafted = perf_counter() + 2 * INTERVAL_MS / 1000
    yield pause_row(
        "checking, compiling and drafting after an edit",
        lambda: document.edit("Edit", set_script(document.chart, "s0", "exit", "score = 0")),
        lambda: checker.up_to_date and not simulator.busy and perf_counter() > drafted,
    )
    yield pause_row("saving", window.part(Files).save)

    document.select(document.chart.variables)
    field = window.show_panel("Inspector").form.fields[0]
    field.end(False)
    yield pause_row(
        "renaming a variable that thousands of scripts use",
        lambda: (QTest.keyClicks(field, "s"), window.workspace.finish_typing.emit()),
        lambda: session.view.scene.shown is document.chart,
    )
    assert [each.name for each in document.chart.variables.values()] == ["scores"]
    yield pause_row(
        "undoing that", document.undo_stack.undo, lambda: session.view.scene.shown is document.chart
    )


def export_row(session):
    """Straight after opening, so that every arrow has still to be routed."""
    session.open()
    picture, sharing = session.path.with_name("picture.png"), session.window.part(PictureExporter)
    with mock.patch.object(QFileDialog, "getSaveFileName", return_value=(str(picture), "")):
        row = pause_row("exporting a picture", sharing.export, lambda: not sharing.busy)
    assert picture.exists()
    return row


def copy_row(session, size):
    session.open()
    sharing = session.window.part(PictureExporter)
    row = pause_row("copying a picture", sharing.copy, lambda: not sharing.busy, size)
    QApplication.clipboard().clear()
    return row


def measure():
    with Session("dialogue", LARGEST) as session:
        yield from rows_in(session)
    with Session("dialogue", LARGEST) as session:
        yield export_row(session)
    # This many states already make the largest image that there can be.
    with Session("deep", 500) as session:
        yield copy_row(session, 500)
