"""The game as the chart's host."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from model.engine.core.tables import Tables

    renpy: Any
    TABLES: Tables
    ALIASES: dict[str, str]

# This runs before the game's own init code, so all that is in the store by now is Ren'Py's.
RENPYS_OWN = dict(vars(renpy.store))
MISSING = object()


def games_own(name: str) -> Any:
    value = vars(renpy.store).get(name, MISSING)
    source = value.__code__.co_filename if isinstance(value, type(games_own)) else ""
    return MISSING if value is RENPYS_OWN.get(name, MISSING) and not source.startswith("game/") else value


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

    _own: Any
    _labels: frozenset[str]

    def __init__(self, own: Any, commands: list[str]) -> None:
        self.__dict__.update(_own=own, _labels=frozenset(commands + ["broadcast"]))

    def __getattr__(self, name: str) -> Any:
        if hasattr(self._own, name):
            return getattr(self._own, name)
        alias = ALIASES.get(name)
        for spelling in (alias, name) if alias else (name,):
            if name in self._labels and renpy.has_label(spelling):
                return LabelCall(spelling)
            value = games_own(spelling)
            if value is not MISSING:
                return value
        if alias:
            raise TypeError("%s: the game lacks %s (%s is Ren'Py's own name)" % (TABLES.key, alias, name))
        raise AttributeError(name)

    def __setattr__(self, name: str, value: Any) -> None:
        if hasattr(self._own, name):
            setattr(self._own, name, value)
        else:
            alias = ALIASES.get(name)
            setattr(renpy.store, alias if alias and hasattr(renpy.store, alias) else name, value)
