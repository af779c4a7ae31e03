"""The game as the chart's host."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from exporters.renpy.runtime.chart import ExportedChart

    renpy: Any
    RollbackList = list

# This runs before the game's own init code, so all that is in the store by now is Ren'Py's.
BUILT_IN_VALUES = dict(vars(renpy.store))
MISSING = object()


def game_value(name: str) -> Any:
    """What the game itself has defined under this name, or `MISSING`."""
    value = vars(renpy.store).get(name, MISSING)
    source = value.__code__.co_filename if isinstance(value, type(game_value)) else ""
    is_built_in = value is BUILT_IN_VALUES.get(name, MISSING) and not source.startswith("game/")
    return MISSING if is_built_in else value


class LabelCall(object):
    """A command that the game wrote as a label."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, *args: Any) -> None:
        renpy.call(self.name, *args)


class Host(object):
    """Looks in the instance's own host, if it was given one, and then among the game's names.

    Where the chart uses a name that is Ren'Py's own, the game's is the one in `ALIASES`.
    """

    _chart: ExportedChart
    _own: Any
    _labels: frozenset[str]

    def __init__(self, chart: ExportedChart, own: Any) -> None:
        labels = frozenset(list(chart.tables.commands) + ["broadcast"])
        self.__dict__.update(_chart=chart, _own=own, _labels=labels)

    def __getattr__(self, name: str) -> Any:
        if hasattr(self._own, name):
            return getattr(self._own, name)
        alias = self._chart.store.ALIASES.get(name)
        for candidate in (alias, name) if alias else (name,):
            if name in self._labels and renpy.has_label(candidate):
                return LabelCall(candidate)
            value = game_value(candidate)
            if value is not MISSING:
                return value
        if alias:
            cause = "the game lacks %s (%s is Ren'Py's own name)" % (alias, name)
            raise TypeError("%s: %s" % (self._chart.key, cause))
        raise AttributeError(name)

    def __setattr__(self, name: str, value: Any) -> None:
        """The game may go on to change a set, which must then roll back as its own lists do."""
        value = RollbackList(value) if type(value) is type([]) else value
        if hasattr(self._own, name):
            setattr(self._own, name, value)
        else:
            alias = self._chart.store.ALIASES.get(name)
            setattr(renpy.store, alias if alias and hasattr(renpy.store, alias) else name, value)
