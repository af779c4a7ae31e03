"""Situations from which no ending and no goal can be reached any more."""

from array import array
from collections.abc import Iterator
from itertools import accumulate

from model.explorer.search import Search


def points_of_no_return(search: Search) -> Iterator[int]:
    """The locked situations that were first reached from one that is not, nearest first.

    This holds for an incomplete search too: wherever something was left untried, there is still hope.
    """
    if not search.prizes:
        return
    hope = _hopeful(search)
    yield from (n for n in range(1, len(hope)) if not hope[n] and hope[search.parents[n]])


def _hopeful(search: Search) -> bytearray:
    """Walks the inputs backwards. Flat arrays, since a networkx graph would take fifty times the memory."""
    size = len(search.parents)
    counts = array("i", [0]) * (size + 1)
    for target in search.targets:
        counts[target] += 1
    starts, sources = array("i", accumulate(counts)), array("i", search.sources)
    for source, target in zip(search.sources, search.targets, strict=True):
        starts[target] -= 1
        sources[starts[target]] = source
    hope, pending = bytearray(size), list(search.hopeful)
    while pending:
        if not hope[number := pending.pop()]:
            hope[number] = True
            pending += sources[starts[number] : starts[number + 1]]
    return hope
