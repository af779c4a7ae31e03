"""Shares one core between jobs by the steps that each has run, so that a busy computer finds the same."""

from collections.abc import Generator
from heapq import heappop, heappush
from itertools import count
from typing import TypeVar

T = TypeVar("T")
Work = Generator[int, None, T]
"""A job that yields, every so often, about how many steps of the engine it has run since it last did."""
IDLE = 200
"""What a job yields when it has nothing to do yet."""


class Scheduler:
    """Stride scheduling: the job that has had the least for its share goes next."""

    def __init__(self) -> None:
        self._jobs: list[tuple[float, int, float, Work[None]]] = []
        self._order = count()

    def __len__(self) -> int:
        return len(self._jobs)

    def add(self, job: Work[None], share: float = 1) -> None:
        heappush(self._jobs, (self._jobs[0][0] if self._jobs else 0, next(self._order), share, job))

    def advance(self) -> int:
        """Runs one job until it yields, and returns what it yielded."""
        spent, order, share, job = heappop(self._jobs)
        if (steps := next(job, None)) is None:
            return 1
        heappush(self._jobs, (spent + max(steps, 1) / share, order, share, job))
        return steps

    def run(self) -> Work[None]:
        """All its jobs as one."""
        while self._jobs:
            yield self.advance()
