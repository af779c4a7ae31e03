"""A chart with the declarations of the project at a path, for the clipboard."""

from pathlib import Path

from model.chart import Chart
from model.project import sharing
from model.project.loader import load_shared


def with_shared(chart: Chart, path: Path | None) -> Chart:
    return sharing.with_shared(chart, load_shared(path))
