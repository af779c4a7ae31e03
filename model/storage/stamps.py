"""A cheap way to notice that a file has changed."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from model.errors import InputError
from model.storage.cache.tracing import Trace, depend_on, or_error, tracing, unless_error

T = TypeVar("T")
Stamp = tuple[int, int, int] | None
_COARSEST_CLOCK_NS = 2 * 10**9
"""FAT keeps times to this. Within it, a second change may leave a file's time as it was."""
_MOST_FILES = 16_384


def stamp_of(path: Path) -> Stamp:
    """The time in nanoseconds, the size and the inode. None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def until_changed(load: Callable[[Path], T], most_files: int) -> Callable[[Path], T]:
    """Gives the same object, or error, while the file stays the same. Callers depend on what `load` read."""

    @lru_cache(maxsize=most_files)
    def loaded(path: Path, stamp: object) -> tuple[T | InputError, Trace]:
        trace: Trace = {}
        with tracing(trace):
            return or_error(lambda: load(path)), trace

    def latest(path: Path) -> T:
        found, trace = loaded(path, _strict_stamp(path))
        depend_on(trace)
        return unless_error(found)

    return latest


def once_settled(measure: Callable[[Path], T]) -> Callable[[Path], T]:
    """Remembers a result only for a file that is old enough for any further change to show, as git does."""
    remembered = lru_cache(maxsize=_MOST_FILES)(lambda path, _: measure(path))

    def latest(path: Path) -> T:
        stamp = _strict_stamp(path)
        is_settled = stamp and time.time_ns() - max(stamp[:2]) > _COARSEST_CLOCK_NS
        return remembered(path, stamp) if is_settled else measure(path)

    return latest


def _strict_stamp(path: Path) -> tuple[int, int, int, int] | None:
    """It also changes with the file's permissions, or if its time is set back."""
    with suppress(OSError, ValueError):
        status = os.stat(path)
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return None
