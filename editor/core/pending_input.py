"""Text in a field that reaches the chart only on Enter. A recovery draft includes it all the same."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from shiboken6 import isValid

from model.chart import Chart
from model.errors import InputError

Edit = Callable[[Chart, str], Chart]
"""Puts a field's text in a chart. It runs in another thread, so it may touch neither Qt nor a document."""


class Field(Protocol):
    def text(self) -> str: ...
    def isHidden(self) -> bool: ...


@dataclass(frozen=True)
class Typed:
    text: str
    edit: Edit

    def added_to(self, chart: Chart) -> Chart:
        """Less a text that Enter would refuse, or whose element has gone meanwhile."""
        try:
            return self.edit(chart, self.text)
        except (InputError, KeyError):
            return chart


class Unfinished:
    """Only one such field is open at a time, and it belongs to the current document."""

    def __init__(self) -> None:
        self._open: tuple[Field, str, Edit] | None = None

    def watch(self, field: Field, edit: Edit) -> None:
        """Call it once the field holds its first text. The watch ends when the field is hidden or deleted."""
        self._open = field, field.text(), edit

    def typed(self) -> Typed | None:
        if not self._open:
            return None
        field, before, edit = self._open
        changed = isValid(field) and not field.isHidden() and field.text() != before
        return Typed(field.text(), edit) if changed else None
