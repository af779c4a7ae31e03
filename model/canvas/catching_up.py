"""Spreads an edit that rewords thousands of elements over many frames."""

from collections.abc import Iterable
from itertools import chain, islice

from model.changes import changed_keys
from model.chart import Chart

_AT_ONCE = 50
_QUICK_TO_REDRAW = 200


class CatchingUp:
    """The steps from the chart on show to the one wanted. Each has the new structure; only words lag."""

    def __init__(self, shown: Chart, wanted: Chart) -> None:
        self.wanted = wanted
        self._behind = dict.fromkeys(_reworded(shown, wanted))
        if len(self._behind) <= _QUICK_TO_REDRAW:
            self._behind.clear()
        self._chart = wanted.put(*filter(None, map(shown.find, self._behind)))

    def step(self, first: Iterable[str] = ()) -> Chart:
        """The next chart to show, in which these elements are brought up to date before any others."""
        keys = set(islice(chain(filter(self._behind.__contains__, first), self._behind), _AT_ONCE))
        for key in keys:
            del self._behind[key]
        self._chart = (
            self._chart.put(*filter(None, map(self.wanted.find, keys))) if self._behind else self.wanted
        )
        return self._chart


def _reworded(old: Chart, new: Chart) -> Iterable[str]:
    for key in changed_keys(old.states, new.states) if old.states else ():
        was, now = old.states.get(key), new.states.get(key)
        if was and now and (was.parent, was.kind, was.initial) == (now.parent, now.kind, now.initial):
            yield key
    for key in changed_keys(old.transitions, new.transitions) if old.transitions else ():
        before, after = old.transitions.get(key), new.transitions.get(key)
        if before and after and (before.source, before.targets) == (after.source, after.targets):
            yield key
