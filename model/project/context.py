"""What a chart depends on outside its own file, as an immutable value. `loader.py` reads it from disk."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from model.chart import Chart, Leftover
from model.chart.diff import is_same
from model.errors import InputError
from model.project.sharing import NO_SHARED

Key = TypeVar("Key")
Loaded = TypeVar("Loaded")


@dataclass(frozen=True, eq=False)
class ChartContext:
    path: Path | None = None
    """The chart's file, as the user named it. None if the chart has never been saved."""
    real_path: Path | None = None
    shared: Chart = NO_SHARED
    """The declarations of the chart's project."""
    project_error: Leftover | None = None
    """Why the project file cannot be used."""
    targets: Mapping[tuple[Path, str], Path | InputError] = field(default_factory=dict)
    """The real path that each link names, by the real path of the linking chart and the link's text."""
    linked: Mapping[Path, Chart | InputError] = field(default_factory=dict)
    """Every chart that is linked, however indirectly, by real path."""

    def target(self, link: str, source: Path) -> Path:
        """The real path that a link in the chart at the real path `source` names."""
        return _unless_error(self.targets.get((source, link), InputError("it has not been loaded")))

    def linked_chart(self, target: Path) -> Chart:
        return _unless_error(self.linked[target])

    def is_same(self, other: "ChartContext") -> bool:
        """Whether the two have the same contents. Order counts, since that of transitions is priority."""
        return (
            (self.path, self.real_path, self.project_error)
            == (other.path, other.real_path, other.project_error)
            and is_same(self.shared, other.shared)
            and _same_entries(self.targets, other.targets)
            and _same_entries(self.linked, other.linked)
        )


NO_CONTEXT = ChartContext()
"""The context of a chart that has no file."""


def _unless_error(found: Loaded | InputError) -> Loaded:
    if isinstance(found, InputError):
        raise InputError(*found.args)
    return found


def _same_entries(one: Mapping[Key, object], other: Mapping[Key, object]) -> bool:
    return one.keys() == other.keys() and all(_same_value(one[key], other[key]) for key in one)


def _same_value(one: object, other: object) -> bool:
    if isinstance(one, Chart) and isinstance(other, Chart):
        return is_same(one, other)
    if isinstance(one, InputError) and isinstance(other, InputError):
        return one.args == other.args
    return one == other
