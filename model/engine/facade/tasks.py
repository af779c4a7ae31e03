"""A running task, as a Python game gets it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.core.task_answers import fail_task, finish_task
from model.engine.core.tasks import when_cancelled

if TYPE_CHECKING:
    from collections.abc import Callable

    from model.engine.core.machine import Machine, RunningTask


class Task(object):
    """Answer it once, at any time. An answer after that, or after it was cancelled, only gives False."""

    def __init__(self, m: Machine, running: RunningTask) -> None:
        self._machine, self._running = m, running

    @classmethod
    def __class_getitem__(cls, result: Any) -> Any:
        """For annotations, such as `Task[bool]`."""
        return cls

    def done(self, value: Any = None) -> bool:
        return finish_task(self._machine, self._running.ticket, value)

    def fail(self) -> bool:
        return fail_task(self._machine, self._running.ticket)

    @property
    def cancelled(self) -> bool:
        return self._running.cancelled

    def on_cancel(self, callback: Callable[[], Any]) -> None:
        when_cancelled(self._running, callback)
