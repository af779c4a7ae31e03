"""A chart with the declarations of the project at a path, for the clipboard and the exporters."""

from pathlib import Path

from model.chart import Chart
from model.project import linker, sharing
from model.project.library import CURRENT, Library
from model.project.linker import own_id
from model.project.loader import load_context, load_shared

__all__ = ["own_id", "resolve", "with_shared"]


def resolve(chart: Chart, path: Path | None, library: Library = CURRENT) -> Chart:
    return linker.resolve(chart, load_context(chart, path, library))


def with_shared(chart: Chart, path: Path | None) -> Chart:
    return sharing.with_shared(chart, load_shared(path))
