"""Runs Python against exports inside the real Ren'Py, as if they were Python exports."""

import json
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from exporters.renpy import export
from exporters.renpy.launcher import TRACEBACK, launch
from exporters.targets import Job
from exporters.writing import write_export
from model.chart import Chart
from model.errors import InputError


def drive_in_renpy(charts: Sequence[tuple[Chart, Path | None]], driver: str, given: Any = None) -> Any:
    """Exports the charts, each with its own key, into one game, and launches it once.

    `driver` is source, valid in Python 2.7 and 3, that defines `drive(exports, given)`. `exports` has by key
    an object with `Npc`, `Fault` and `SnapshotError`. What is given and returned is JSON data. Every call on
    an instance goes through what a save would hold.
    """
    with TemporaryDirectory(prefix="cuechart-", ignore_cleanup_errors=True) as name:
        project = Path(name)
        (project / "game").mkdir()
        for chart, path in charts:
            write_export(export(Job(chart, path, project)), project)
        command = files("exporters.renpy").joinpath("driving.rpy").read_bytes()
        (project / "game" / "1_driving.rpy").write_bytes(command)
        request = {"keys": [chart.key for chart, _ in charts], "driver": driver, "given": given}
        (project / "request.json").write_text(json.dumps(request), "utf-8")
        output = launch(project, "drive").stdout
        if TRACEBACK in output or not (project / "answer.json").exists():
            raise InputError(f"Ren'Py stopped with an error: {output.strip()[-1500:]}")
        return json.loads((project / "answer.json").read_bytes())
