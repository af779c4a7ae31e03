"""Runs a job in a process of its own.

There it cannot hold the interpreter's lock or crash the window, it can be ended at any moment, and its memory
is given back.

`multiprocessing` does not serve: its spawned interpreter imports from the working folder first, so a game's
own `signal.py` would run in place of Python's.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Event, Lock, Thread
from typing import IO, Any, TypeVar, cast

from model.errors import InputError

T = TypeVar("T")
WORKER_FLAG = "--worker"
"""A frozen application has no interpreter to start, so it starts itself with this and calls `serve`."""
_START = "import sys; sys.path[:] = sys.argv[1:]; from model.worker import serve; serve()"


class WorkerError(Exception):
    """The process gave no result. The message follows the job's name: "stopped with status 6"."""


class Worker:
    """A process that does one job after another. Setting `cancelled` ends it."""

    def __init__(self, cancelled: Event) -> None:
        self._process = process = _spawn()
        self._requests, self._responses = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        self._lock = Lock()
        Thread(target=_kill_when_cancelled, args=(process, cancelled), daemon=True).start()

    def run(self, job: Callable[..., T], carry_on: Callable[[Any], object] | None = None) -> T:
        """As `in_worker`, but raises `WorkerError` once it has been cancelled or closed."""
        with self._lock:
            if self._responses.closed:
                raise WorkerError(f"stopped with status {self._process.wait()}")
            try:
                _send(self._requests, (job, carry_on is not None))
                while (response := pickle.load(self._responses))[0] == "progress" and carry_on:
                    _send(self._requests, carry_on(response[1]))
            except (EOFError, OSError, pickle.UnpicklingError) as error:
                self._close_pipes()
                raise WorkerError(f"stopped with status {self._process.wait()}") from error
        if response[0] == "refused":
            raise InputError(response[1])
        return cast(T, response[1])

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        with self._lock:
            self._close_pipes()

    def _close_pipes(self) -> None:
        self._responses.close()
        # What a dead process never read is still waiting to be written.
        with suppress(OSError):
            self._requests.close()


def in_worker(
    job: Callable[..., T], cancelled: Event | None = None, carry_on: Callable[[Any], object] | None = None
) -> T | None:
    """Waits for `job()`, which must be picklable, and gives its result or raises its `InputError`.

    Setting `cancelled` ends the process, and gives None. Given `carry_on`, it waits for `job(carry_on=...)`,
    whose calls of that function are answered here.
    """
    cancelled = cancelled or Event()
    with closing(Worker(cancelled)) as worker:
        try:
            result = worker.run(job, carry_on)
        except (WorkerError, InputError):
            if cancelled.is_set():
                return None
            raise
    return None if cancelled.is_set() else result


def serve() -> None:
    """Does the jobs that come on standard input, until it ends."""
    # A job keeps most of what it makes, so looking for garbage would only cost time.
    gc.disable()
    with (
        suppress(EOFError, BrokenPipeError, KeyboardInterrupt),
        open(0, "rb", closefd=False) as requests,
        open(os.dup(1), "wb") as responses,
    ):
        # Whatever a library prints must not get among the answers.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

        def carry_on(progress: object) -> Any:
            _send(responses, ("progress", progress))
            return pickle.load(requests)

        while True:
            job, reports_progress = pickle.load(requests)
            try:
                _send(responses, ("result", job(carry_on=carry_on) if reports_progress else job()))
            except InputError as error:
                _send(responses, ("refused", str(error)))


def _spawn() -> subprocess.Popen[bytes]:
    # With -P, and no empty entry in the path, a game's modules in the current folder cannot replace ours.
    folders = [*filter(None, sys.path), str(Path(__file__).parents[1])]
    command = [WORKER_FLAG] if getattr(sys, "frozen", False) else ["-P", "-c", _START, *folders]
    try:
        return subprocess.Popen(
            [sys.executable, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise WorkerError(f"could not start ({error.strerror})") from error


def _kill_when_cancelled(worker: subprocess.Popen[bytes], cancelled: Event) -> None:
    while worker.poll() is None:
        if cancelled.wait(0.02):
            worker.kill()
            return


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()
