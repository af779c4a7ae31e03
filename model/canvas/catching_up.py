"""Spreads an edit that rewords thousands of elements over many frames."""

from collections.abc import Iterable, Mapping
from itertools import chain, islice
from operator import attrgetter
from typing import TypeVar

from model.changes import changed_keys
from model.chart import Chart

T = TypeVar("T")
_AT_ONCE = 50
_QUICK_TO_REDRAW = 200


class CatchingUp:
    """The steps from the chart on show to the one wanted. Each has the new structure; only words lag."""

    def __init__(self, shown: Chart, wanted: Chart) -> None:
        self.wanted = self._chart = wanted
        self._behind: dict[str, object] = {}
        states = _reworded(shown.states, wanted.states, "parent", "kind", "initial")
        arrows = _reworded(shown.transitions, wanted.transitions, "source", "targets")
        if len(states) + len(arrows) > _QUICK_TO_REDRAW:
            self._behind = {**states, **arrows}
            self._chart = wanted.but(states=wanted.states | states, transitions=wanted.transitions | arrows)

    def step(self, first: Iterable[str] = ()) -> Chart:
        """The next chart to show, in which these elements are brought up to date before any others."""
        keys = set(islice(chain(filter(self._behind.__contains__, first), self._behind), _AT_ONCE))
        for key in keys:
            del self._behind[key]
        if not self._behind:
            return self.wanted
        self._chart = self._chart.put(*filter(None, map(self.wanted.find, keys)))
        return self._chart


def _reworded(old: Mapping[str, T], new: Mapping[str, T], *structure: str) -> dict[str, T]:
    """The old versions of the elements that changed, but not in these fields."""
    shape = attrgetter(*structure)
    return {
        key: old[key]
        for key in changed_keys(old, new)
        if key in old and key in new and shape(old[key]) == shape(new[key])
    }
