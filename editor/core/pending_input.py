"""Text in a field that reaches the chart only on Enter. A recovery draft includes it all the same."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from shiboken6 import isValid

from model.chart import Chart
from model.errors import InputError

TextEdit = Callable[[Chart, str], Chart]
"""Puts a field's text in a chart. It runs in another thread, so it may touch neither Qt nor a document."""


class TextField(Protocol):
    def text(self) -> str: ...
    def isHidden(self) -> bool: ...


@dataclass(frozen=True)
class PendingText:
    text: str
    edit: TextEdit

    def applied_to(self, chart: Chart) -> Chart:
        """The chart with this text in it, or unchanged if the text is invalid or its element was deleted."""
        try:
            return self.edit(chart, self.text)
        except (InputError, KeyError):
            return chart


class PendingInput:
    """Tracks the open field. There is at most one, and it belongs to the current document."""

    def __init__(self) -> None:
        self._watched: tuple[TextField, str, TextEdit] | None = None

    def watch(self, field: TextField, edit: TextEdit) -> None:
        """Call it once the field holds its first text. The watch ends when the field is hidden or deleted."""
        self._watched = field, field.text(), edit

    def current(self) -> PendingText | None:
        if not self._watched:
            return None
        field, before, edit = self._watched
        changed = isValid(field) and not field.isHidden() and field.text() != before
        return PendingText(field.text(), edit) if changed else None
