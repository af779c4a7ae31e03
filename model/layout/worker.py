"""Runs a layout in a process of its own. Graphviz holds the interpreter's lock, and can abort."""

from functools import partial
from threading import Event
from typing import Any, NamedTuple

from model.chart import Chart
from model.chart.diff import changed_keys
from model.errors import InputError
from model.layout.blocks import TARGET_ASPECT
from model.worker import WorkerError, in_worker


class LayoutRequest(NamedTuple):
    relayout: bool
    """Whether to lay everything out again, or only to place what has no position."""
    within: str | None = None
    aspect: float = TARGET_ASPECT
    """The width of the view to fill, over its height."""


def run_in_worker(chart: Chart, request: LayoutRequest, cancelled: Event | None = None) -> Chart:
    """Blocks until the chart is laid out. Setting `cancelled` ends the worker, and nothing changes."""
    try:
        changes = in_worker(partial(_changes, chart, request), cancelled)
    except WorkerError as error:
        raise InputError(f"Automatic layout {error}. Nothing was moved.") from error
    if changes is None:
        return chart
    boxes, bends = changes
    merged = {key: bend for key, bend in (chart.bends | bends).items() if bend is not None}
    return chart.place(boxes).but(bends=merged)


def _changes(chart: Chart, request: LayoutRequest) -> list[dict[str, Any]]:
    """The boxes and the bends that the layout changes. A bend that goes is None."""
    from model.layout.attempts import lay_out, place_missing

    placed = (
        lay_out(chart, request.within, request.aspect)
        if request.relayout
        else place_missing(chart, request.aspect)
    )
    return [
        {key: new.get(key) for key in sorted(changed_keys(old, new)) if old.get(key) != new.get(key)}
        for old, new in ((chart.boxes, placed.boxes), (chart.bends, placed.bends))
    ]
