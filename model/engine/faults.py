"""What the engine raises."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    Site = tuple[str, str, str, str]
    """The chart's key, the element's id, the state's path and the expression."""


class Fault(RuntimeError):
    """The chart did something impossible. The whole step was undone and the machine is still usable."""

    def __init__(self, reason: str, site: Site) -> None:
        RuntimeError.__init__(self, reason, site)
        self.reason = reason
        self.chart, self.element, self.state, self.expression = site

    def __str__(self) -> str:
        where = ", in " + self.state if self.state else ""
        message = "%s%s: %s: %s" % (self.chart, where, self.expression, self.reason)
        return message if isinstance(message, str) else message.encode("utf-8")


class MissingField(Fault):
    """An expression read a field that the event was not given."""


class SnapshotError(ValueError):
    """A snapshot is damaged, too new, or another chart's."""
