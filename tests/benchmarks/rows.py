"""One line of the benchmark table, and the way its figures are timed."""

import time
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool | None = None


def best_of(work, repeats=5):
    """The least CPU time, in seconds, that one call of `work` took."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)
