"""Runs a search in a process of its own."""

from collections.abc import Callable
from threading import Event
from typing import TypeVar

from model.errors import InputError
from model.worker import WorkerError, in_worker

T = TypeVar("T")


def run_apart(
    search: Callable[..., T], progress: Callable[[int], object], stop: Event, abandon: Event
) -> T | None:
    """Waits for `search(carry_on=...)`, which must be picklable. Raises `InputError` if it cannot finish.

    `stop` makes `carry_on` give False, so the search ends with what it has. `abandon` gives None at once.
    """

    def carry_on(situations: int) -> bool:
        progress(situations)
        return not stop.is_set()

    try:
        return in_worker(search, abandon, carry_on)
    except InputError as refusal:
        raise InputError(f"The chart {refusal}") from refusal
    except WorkerError as error:
        raise InputError(
            f"The search {error} before it had an answer. The computer may be short of memory."
        ) from error
