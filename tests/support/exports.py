"""Exports, ready to run in a test."""

from pathlib import Path

from exporters.targets import TARGETS, Job


def export_of(chart, target, path=None):
    return TARGETS[target].export(Job(chart, path, Path("out"), standalone=True))


def exported(chart, target, path=None):
    """The bytes of the main file."""
    return next(iter(export_of(chart, target, path).files.values()))


def python_class(chart, path=None):
    namespace = {"__name__": chart.key}
    exec(compile(exported(chart, "python", path), f"{chart.key}.py", "exec"), namespace)
    return namespace[namespace["__all__"][0]]


def python_machine(chart):
    return python_class(chart)()


def as_lua_sees(data):
    """Lua has one empty table for both the empty list and the empty object."""
    if isinstance(data, dict):
        return {key: as_lua_sees(value) for key, value in data.items()} or []
    return [as_lua_sees(each) for each in data] if isinstance(data, list) else data
