"""Runs a layout in a process of its own. Graphviz holds the interpreter's lock, and can abort."""

import pickle
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event
from typing import NamedTuple

from model.changes import changed_keys
from model.chart import Chart
from model.refusal import Refusal

WORKER_FLAG = "--layout-worker"
"""A frozen application has no interpreter to start, so it starts itself with this and calls `serve`."""
_START = "import sys; sys.path[:] = sys.argv[1:]; from model.layout.worker import serve; serve()"


class Request(NamedTuple):
    afresh: bool
    """Whether to lay everything out again, or only to place what has no position."""
    within: str | None = None


def run_in_worker(chart: Chart, request: Request, cancelled: Event | None = None) -> Chart:
    """Blocks until the chart is laid out. Setting `cancelled` ends the worker, and nothing changes."""
    # With -P, and no empty entry in the path, a game's modules in the current folder cannot replace ours.
    folders = [*filter(None, sys.path), str(Path(__file__).parents[2])]
    command = [WORKER_FLAG] if getattr(sys, "frozen", False) else ["-P", "-c", _START, *folders]
    try:
        with TemporaryFile() as question, TemporaryFile() as answer:
            pickle.dump((chart, request), question)
            question.seek(0)
            worker = subprocess.Popen(
                [sys.executable, *command],
                stdin=question,
                stdout=answer,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            cancelled = cancelled or Event()
            while worker.poll() is None:
                if cancelled.wait(0.01):
                    worker.kill()
                    worker.wait()
                    return chart
            if worker.returncode:
                raise Refusal(f"Automatic layout stopped with status {worker.returncode}. Nothing was moved.")
            answer.seek(0)
            boxes, bends = pickle.load(answer)
    except OSError as error:
        raise Refusal(f"Automatic layout could not start ({error.strerror}). Nothing was moved.") from error
    merged = {key: bend for key, bend in (chart.bends | bends).items() if bend is not None}
    return chart.place(boxes).but(bends=merged)


def serve() -> None:
    """Reads one request from standard input, and writes the boxes and bends that changed."""
    from model.layout.nesting import lay_out, place_missing

    with open(0, "rb", closefd=False) as question:
        chart, request = pickle.load(question)
    placed = lay_out(chart, request.within) if request.afresh else place_missing(chart)
    changes = [
        {key: new.get(key) for key in sorted(changed_keys(old, new)) if old.get(key) != new.get(key)}
        for old, new in ((chart.boxes, placed.boxes), (chart.bends, placed.bends))
    ]
    with open(1, "wb", closefd=False) as answer:
        pickle.dump(changes, answer)
