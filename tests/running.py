"""Runs a chart through its real Python export."""

from pathlib import Path

from exporters.targets import TARGETS, Job


def exported(chart, target):
    """The export, and the bytes of its one file."""
    export = TARGETS[target].export(Job(chart, None, Path()))
    [data] = export.files.values()
    return export, data


def python_machine(chart):
    namespace = {"__name__": chart.key}
    exec(exported(chart, "python")[1], namespace)
    return namespace["".join(word.capitalize() for word in chart.key.split("_"))]()
