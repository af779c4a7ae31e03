"""Tells the elements that an edit changed in some way from those that it changed only in others."""

from collections.abc import Iterable, Mapping
from itertools import compress
from operator import attrgetter, eq

Table = Mapping[str, object]


def alike_in(fields: Iterable[str], old: Table, new: Table, keys: Iterable[str]) -> set[str]:
    """Those of `keys` that both tables have, with these fields equal. A wide rename asks about thousands."""
    both, read = list(filter(new.__contains__, filter(old.__contains__, keys))), attrgetter(*fields)
    was, now = (map(read, map(table.__getitem__, both)) for table in (old, new))
    return set(compress(both, map(eq, was, now)))
