"""Does one job for each of many charts: from the cache where it can, and on every core where that pays."""

import gc
import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any, Generic, TypeVar

from model.errors import InputError
from model.storage.cache.results import KeptQuery, Task
from model.storage.cache.store import Store
from model.storage.cache.tracing import Snapshot, current_snapshot, decoded, encoded, or_error
from model.worker import Worker, WorkerError

T = TypeVar("T")
Arguments = tuple[Any, ...]
Progress = Callable[[int, int], object]
"""Told how many are done, and of how many."""
Recall = Callable[..., tuple[T | InputError] | None]

_MOST_WORKERS = 32
_WORKER_SECONDS = 0.8
"""The work that makes a process worth starting."""
_FIRST_GUESS_SECONDS = 0.02
_POLL_SECONDS = 0.05


class CancelledError(Exception):
    """The batch was no longer wanted."""


def core_count() -> int:
    """`CUECHART_JOBS`, or else the cores that this process may use."""
    with suppress(ValueError):
        return max(1, min(int(os.environ.get("CUECHART_JOBS", "")), _MOST_WORKERS))
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, _MOST_WORKERS)


class Batch:
    """Get one from `open_batch`. Its workers serve every `map`, and share its library."""

    def __init__(self, library: object, store: Store, cancelled: Event, stays_free: bool) -> None:
        self.library, self.store, self.cancelled, self.stays_free = library, store, cancelled, stays_free
        self.workers: list[Worker] = []
        self.most_workers = core_count() - (not stays_free)

    def map(
        self, job: Task[..., T], calls: Sequence[Arguments], progress: Progress | None = None
    ) -> Iterator[T | InputError]:
        """`job(*arguments)` or its error, for each in order."""
        return self.run(job, job.results.recall, calls, progress)

    def prepare(self, query: KeptQuery[..., Any], calls: Sequence[Arguments]) -> None:
        """Works out the answers that the cache lacks, so that asking for them is quick."""
        deque(self.run(query, query.results.recall, calls), maxlen=0)

    def run(
        self,
        job: Callable[..., T],
        recall: Recall[T],
        calls: Sequence[Arguments],
        progress: Progress | None = None,
    ) -> Iterator[T | InputError]:
        """As `map`, where `recall(*arguments)` gives what needs no work. `job` must pickle."""
        return _Run(self, job, calls, progress or (lambda *_: None)).results(recall)

    def stop_if_cancelled(self) -> None:
        if self.cancelled.is_set():
            raise CancelledError

    def close(self) -> None:
        for worker in self.workers:
            worker.close()


@contextmanager
def open_batch(
    library: object, store: Store | None = None, cancelled: Event | None = None, stays_free: bool = False
) -> Iterator[Batch]:
    """Enters a snapshot. With `stays_free`, long work is all left to workers, as a window needs."""
    batch = Batch(library, store or Store(), cancelled or Event(), stays_free)
    batch.store.open()
    with Snapshot(library, batch.store).entered(), closing(batch.store), closing(batch):
        yield batch


class _Run(Generic[T]):
    """A thread feeds each worker from one queue. What a worker fails at is done again here."""

    def __init__(
        self, batch: Batch, job: Callable[..., T], calls: Sequence[Arguments], progress: Progress
    ) -> None:
        self._batch, self._job, self._calls, self._progress = batch, job, calls, progress
        self._encoded = [encoded(each) for each in calls]
        self._waiting: deque[int] = deque()
        self._done: dict[int, T | InputError] = {}
        self._replies: SimpleQueue[tuple[int, tuple[T | InputError, dict[str, bytes]] | None]] = SimpleQueue()
        self._feeders: list[Thread] = []
        self._seconds: list[float] = []

    def results(self, recall: Recall[T]) -> Iterator[T | InputError]:
        for number, arguments in enumerate(self._calls):
            self._batch.stop_if_cancelled()
            if known := recall(*arguments):
                self._done[number] = known[0]
            else:
                self._waiting.append(number)
        try:
            for number in range(len(self._calls)):
                while number not in self._done:
                    self._progress(number + len(self._done), len(self._calls))
                    self._batch.stop_if_cancelled()
                    self._advance()
                yield self._done.pop(number)
        finally:
            self._waiting.clear()

    def _advance(self) -> None:
        self._start_feeders()
        is_helped = any(each.is_alive() for each in self._feeders)
        if (
            self._replies.empty()
            and not (is_helped and self._batch.stays_free)
            and (own := self._next()) is not None
        ):
            self._do(own)
            return
        with suppress(Empty):
            number, reply = self._replies.get(timeout=_POLL_SECONDS)
            if reply is None:
                self._do(number)
            else:
                self._done[number] = reply[0]
                self._batch.store.adopt(reply[1])

    def _next(self) -> int | None:
        with suppress(IndexError):
            return self._waiting.popleft()
        return None

    def _do(self, number: int) -> None:
        start = time.perf_counter()
        self._done[number] = or_error(partial(self._job, *self._calls[number]))
        self._seconds.append(time.perf_counter() - start)

    def _start_feeders(self) -> None:
        batch, workers = self._batch, self._batch.workers
        # The first job also pays for imports.
        timed = self._seconds[1:]
        each = sum(timed) / len(timed) if timed else _FIRST_GUESS_SECONDS
        worthwhile = int(each * len(self._waiting) / _WORKER_SECONDS)
        while len(workers) < min(worthwhile, batch.most_workers):
            try:
                workers.append(Worker(batch.cancelled))
            except WorkerError:
                batch.most_workers = len(workers)
        for worker in workers[len(self._feeders) :]:
            self._feeders.append(Thread(target=self._feed, args=(worker,), daemon=True))
            self._feeders[-1].start()

    def _feed(self, worker: Worker) -> None:
        number = None
        try:
            # A worker takes nothing until it has started, so that short work never waits for one.
            worker.run(partial(_prepare, self._job, self._batch.library))
            while (number := self._next()) is not None:
                self._replies.put((number, worker.run(partial(_in_worker, self._job, self._encoded[number]))))
        except WorkerError:
            pass
        finally:
            if number is not None:
                self._replies.put((number, None))


_worker_scope = ExitStack()


def _prepare(job: object, library: object) -> None:
    """Receiving the job imports its module."""
    if current_snapshot() is None:
        gc.set_threshold(50_000)
        gc.enable()
        (store := Store()).open()
        _worker_scope.enter_context(Snapshot(library, store).entered())


def _in_worker(job: Callable[..., T], arguments: object) -> tuple[T | InputError, dict[str, bytes]]:
    snapshot = current_snapshot()
    assert snapshot and snapshot.store
    result = or_error(partial(job, *decoded(arguments)))
    added, snapshot.store.added = snapshot.store.added, {}
    return result, added
