"""Time-slices an edit that changes the text of thousands of elements, such as a rename, over frames."""

from collections.abc import Iterable, Mapping
from itertools import chain, islice
from typing import TypeVar

from model.chart import Chart
from model.chart.diff import changed_keys, keys_with_equal_fields

T = TypeVar("T")
_BATCH_SIZE = 40
_MAX_IMMEDIATE = 200


class IncrementalUpdate:
    """Steps from the shown chart to the target. Every step has the target's structure; only text lags."""

    def __init__(self, shown: Chart, target: Chart) -> None:
        self.target = self._chart = target
        self._stale: dict[str, object] = {}
        states = _text_only_changes(shown.states, target.states, "parent", "kind", "initial")
        transitions = _text_only_changes(shown.transitions, target.transitions, "source", "targets")
        if len(states) + len(transitions) > _MAX_IMMEDIATE:
            self._stale = {**states, **transitions}
            self._chart = target.but(
                states=target.states | states, transitions=target.transitions | transitions
            )

    def step(self, priority_ids: Iterable[str], include_others: bool = True) -> Chart:
        """The next chart to show, with one more batch updated. `priority_ids` are updated first."""
        candidates = chain(
            filter(self._stale.__contains__, priority_ids), self._stale if include_others else ()
        )
        keys = set(islice(candidates, _BATCH_SIZE))
        for key in keys:
            del self._stale[key]
        if not self._stale:
            return self.target
        self._chart = self._chart.put(*filter(None, map(self.target.find, keys)))
        return self._chart


def _text_only_changes(old: Mapping[str, T], new: Mapping[str, T], *structure: str) -> dict[str, T]:
    """The old versions of the changed elements whose `structure` fields are unchanged."""
    keys = keys_with_equal_fields(structure, old, new, changed_keys(old, new))
    # In the chart's order, a step takes neighbours, and so has few parents to measure again.
    return {key: old[key] for key in (filter(keys.__contains__, new) if len(keys) > _BATCH_SIZE else keys)}
