"""Runs jobs on a worker thread. Charts are immutable, so it needs no locks."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event, Lock
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from model.errors import InputError

T = TypeVar("T")

# Each call from Qt into Python waits this long for a busy worker. At the usual 5 ms, a repaint stutters.
sys.setswitchinterval(0.0005)

after_each_edit = Lock()
"""Held by the long jobs that every edit sets off. Side by side, they would leave the window only a third of
the interpreter and be no quicker."""


class Background(QObject):
    """Runs one job at a time. A newer job cancels the one before it, whose result is dropped."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        pool = self._pool = ThreadPoolExecutor(1)
        cancel_events = self._cancel_events = [Event()]
        self._job: tuple[Future[Any], Callable[[Any], object]] | None = None
        # The main thread polls, so that the worker never touches a Qt object that may be gone.
        self._timer = QTimer(self, interval=10)
        self._timer.timeout.connect(self._deliver_result)

        def stop() -> None:
            cancel_events[0].set()
            pool.shutdown(wait=False, cancel_futures=True)

        self.destroyed.connect(stop)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[Event], T], done: Callable[[T], object]) -> None:
        """`work` gets an event that cancelling sets. `done`, or the exception, comes on the main thread."""
        self.cancel()
        self._cancel_events[0] = Event()
        self._job = self._pool.submit(work, self._cancel_events[0]), done
        self._timer.start()

    def attempt(self, work: Callable[[Event], T], done: Callable[[T | InputError], object]) -> None:
        """As `start`, but an `InputError` goes to `done` in place of the result."""

        def result_or_error(cancelled: Event) -> T | InputError:
            try:
                return work(cancelled)
            except InputError as error:
                return error

        self.start(result_or_error, done)

    def cancel(self) -> None:
        self._cancel_events[0].set()
        if self._job:
            self._job[0].cancel()
        self._job = None
        self._timer.stop()

    def _deliver_result(self) -> None:
        if self._job and self._job[0].done():
            (future, done), self._job = self._job, None
            self._timer.stop()
            done(future.result())
