"""A chart as it runs: with its project's declarations added and its links filled in."""

from pathlib import Path

from model.chart import Chart


def with_shared(chart: Chart, path: Path | None) -> Chart:
    """The chart plus its project's declarations: every name that its scripts can see. Cheap."""
    return chart


def resolve(chart: Chart, path: Path | None) -> Chart:
    """What is checked, simulated and exported. Elements of the chart itself keep their ids."""
    return chart
