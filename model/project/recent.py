"""Remembers a function's last few results by the identity of its arguments, which never change."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from model.chart import Chart

T = TypeVar("T")
_KEPT = 3


def reusing_recent(function: Callable[[Chart, T], Chart]) -> Callable[[Chart, T], Chart]:
    """The linker, the checks and the translations all ask about one chart, and so share its analysis."""
    recent: deque[tuple[Chart, T, Chart]] = deque(maxlen=_KEPT)

    @wraps(function)
    def reusing(chart: Chart, surroundings: T) -> Chart:
        for own, others, result in tuple(recent):
            if own is chart and others is surroundings:
                return result
        recent.appendleft((chart, surroundings, result := function(chart, surroundings)))
        return result

    return reusing
