"""Spreads an edit that rewords thousands of elements over many frames."""

from collections.abc import Iterable, Mapping
from itertools import chain, islice
from typing import TypeVar

from editor.canvas.scene.alike import alike_in
from model.chart import Chart
from model.chart.changes import changed_keys

T = TypeVar("T")
_AT_ONCE = 40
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

    def step(self, first: Iterable[str], others: bool = True) -> Chart:
        """The next chart to show, in which these elements are brought up to date before any others."""
        wanted = chain(filter(self._behind.__contains__, first), self._behind if others else ())
        keys = set(islice(wanted, _AT_ONCE))
        for key in keys:
            del self._behind[key]
        if not self._behind:
            return self.wanted
        self._chart = self._chart.put(*filter(None, map(self.wanted.find, keys)))
        return self._chart


def _reworded(old: Mapping[str, T], new: Mapping[str, T], *structure: str) -> dict[str, T]:
    """The old versions of the elements that changed, but not in these fields."""
    keys = alike_in(structure, old, new, changed_keys(old, new))
    # In the chart's order, a step takes neighbours, and so has few parents to measure again.
    return {key: old[key] for key in (filter(keys.__contains__, new) if len(keys) > _AT_ONCE else keys)}
