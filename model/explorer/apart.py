"""Runs a search in a process of its own, where it cannot hold up the window and its memory is given back."""

import gc
import multiprocessing
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event
from typing import Any, TypeVar

from model.refusal import Refusal

T = TypeVar("T")
_POLL_SECONDS = 0.03
_SAFE_PATH = "PYTHONSAFEPATH"


def run_apart(
    search: Callable[..., T], progress: Callable[[int], object], stop: Event, abandon: Event
) -> T | None:
    """Waits for `search(carry_on=...)`, which must be picklable. Raises `Refusal` if it cannot finish.

    `stop` makes `carry_on` give False, so the search ends with what it has. `abandon` gives None at once.
    """
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    with _ignoring_current_folder():
        process.start()
    theirs.close()
    try:
        ours.send(search)
        while not abandon.is_set():
            if ours.poll(_POLL_SECONDS):
                kind, value = ours.recv()
                if kind == "refused":
                    raise Refusal(value)
                if kind == "result":
                    return value  # type: ignore[no-any-return]
                progress(value)
                ours.send(not stop.is_set())
        return None
    except (EOFError, OSError) as error:
        raise Refusal(
            "The search ended before it had an answer. The computer may be short of memory."
        ) from error
    finally:
        process.terminate()
        process.join()
        ours.close()


@contextmanager
def _ignoring_current_folder() -> Iterator[None]:
    """A new Python would otherwise take a game's own signal.py or random.py for the standard one."""
    before = os.environ.get(_SAFE_PATH)
    os.environ[_SAFE_PATH] = "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ[_SAFE_PATH]
        else:
            os.environ[_SAFE_PATH] = before


def _serve(connection: Any) -> None:
    def carry_on(situations: int) -> bool:
        connection.send(("progress", situations))
        return bool(connection.recv())

    # A search keeps all that it makes, so looking for garbage would only cost time.
    gc.disable()
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        try:
            connection.send(("result", connection.recv()(carry_on=carry_on)))
        except Refusal as refusal:
            connection.send(("refused", f"The chart {refusal}"))
