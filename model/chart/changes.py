"""What differs between two versions of one of a chart's tables."""

from collections import deque
from collections.abc import Iterable, Mapping
from itertools import compress, filterfalse
from operator import attrgetter, is_not

Table = Mapping[str, object]

_recent: deque[tuple[Table, Table, frozenset[str]]] = deque(maxlen=8)
"""After an edit, every view asks about the same two tables."""
_WORTH_KEEPING = 200


def changed_keys(old: Table, new: Table) -> set[str]:
    """The ids added, removed or replaced. Order is not compared."""
    if old is new:
        return set()
    for before, after, known in tuple(_recent):
        if before is old and after is new:
            return set(known)
    changed = set(compress(new, map(is_not, map(old.get, new), new.values())))
    if len(old) + sum(key not in old for key in changed) != len(new):
        changed.update(filterfalse(new.__contains__, old))
    if len(new) >= _WORTH_KEEPING:
        _recent.appendleft((old, new, frozenset(changed)))
    return changed


def keeps_order(old: Table, new: Table) -> bool:
    """Whether the ids that both have come in the same order in each."""
    if old is new:
        return True
    was, now = list(old), list(new)
    if was[: len(now)] == now[: len(was)]:
        return True
    return list(filter(new.__contains__, was)) == list(filter(old.__contains__, now))


def keys_with_equal_fields(fields: Iterable[str], old: Table, new: Table, keys: Iterable[str]) -> set[str]:
    """The `keys` whose elements are in both tables and have equal values in these fields."""
    read = attrgetter(*fields)
    return {key for key in keys if key in old and key in new and read(old[key]) == read(new[key])}
