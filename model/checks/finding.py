"""Findings and their fixes: the results of checks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from model.chart import Chart
from model.simulation.playthrough import Playthrough

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")


@dataclass(frozen=True, slots=True)
class Fix:
    title: str
    apply: Callable[[Chart], Chart]
    """Edits the chart as it is stored. May raise `InputError`."""
    deletes: bool = False


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    element: str
    """An id in the resolved chart, or "" for the chart as a whole."""
    message: str
    """Plain text that ends with the remedy."""
    severity: Severity = "warning"
    """An error stops the chart from running. A warning that is marked as intended becomes info."""
    intended: bool = False
    fixes: tuple[Fix, ...] = ()
    playthrough: Playthrough | None = None
    """A short playthrough that demonstrates the finding."""
    line: str = ""
    """The id of the line in the element's scene that it is about, if any."""
    line_number: int | None = None
    """For an error in a scene, whose line may have no id: that line's index."""
