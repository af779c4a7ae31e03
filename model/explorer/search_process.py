"""Runs a search in a worker process."""

from collections.abc import Callable
from threading import Event
from typing import Any, TypeVar

from model.errors import InputError
from model.worker import WorkerError, in_worker

T = TypeVar("T")


def run_in_process(
    search: Callable[..., T], progress: Callable[[Any], object], stop: Event, abandon: Event
) -> T | None:
    """Runs the picklable `search(carry_on=...)` in a worker. Raises `InputError` if it cannot finish.

    Setting `stop` ends the search with its partial result. Setting `abandon` returns None at once.
    """

    def carry_on(news: object) -> bool:
        progress(news)
        return not stop.is_set()

    try:
        return in_worker(search, abandon, carry_on)
    except InputError as error:
        raise InputError(f"The chart {error}") from error
    except WorkerError as error:
        raise InputError(
            f"The search {error} before it had an answer. The computer may be short of memory."
        ) from error
