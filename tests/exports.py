"""Exports, ready to run in a test."""

from pathlib import Path

from exporters.targets import TARGETS, Job


def exported(chart, target, path=None):
    """The bytes of the main file."""
    return next(iter(TARGETS[target].export(Job(chart, path, Path("out"))).files.values()))


def python_class(chart, path=None):
    namespace = {"__name__": chart.key}
    exec(compile(exported(chart, "python", path), f"{chart.key}.py", "exec"), namespace)
    return namespace[namespace["__all__"][0]]
