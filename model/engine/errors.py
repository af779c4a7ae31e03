"""The exceptions that a Python game gets."""

from __future__ import annotations


class Fault(RuntimeError):
    """The chart did something impossible. The whole step was undone and the character is still usable."""

    def __init__(self, reason: str, where: tuple[str, str, str, str]) -> None:
        RuntimeError.__init__(self, reason, where)
        self.reason = reason
        self.chart, self.element, self.state, self.expression = where

    def __str__(self) -> str:
        where = ", in " + self.state if self.state else ""
        message = "%s%s: %s: %s" % (self.chart, where, self.expression, self.reason)
        return message if isinstance(message, str) else message.encode("utf-8")


class MissingField(Fault):
    """An expression read a field that the event was not given."""


class Unsettled(Fault):
    """A step went on taking transitions past the limit."""


class SnapshotError(ValueError):
    """A snapshot is damaged, too new, or another chart's."""


FAULTS = {"fault": Fault, "missing field": MissingField, "unsettled": Unsettled}
ERRORS: dict[str, type[Exception]] = {
    "type": TypeError, "value": ValueError, "name": AttributeError, "choice": IndexError,
    "order": RuntimeError, "snapshot": SnapshotError, "key": KeyError,
}  # fmt: skip
