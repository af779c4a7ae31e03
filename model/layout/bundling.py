"""Chooses the arrows that are clearer as rows of their sources' cards: those into a hub, and in a tangle."""

from collections import Counter, deque
from collections.abc import Iterator

from model.chart import Bend, Chart, Transition
from model.geometry.cards import can_draw_in_card

_MIN_HUB_SOURCES = 6
_MIN_TANGLE = 100
"""With fewer arrows between levels than this, they all stay whole."""
_MAX_ACROSS_BORDER = 16


def with_arrows_bundled(chart: Chart, movable: set[str]) -> Chart:
    """Only arrows between `movable` states are bundled, and none that the designer made into stubs."""
    candidates = {
        key: each
        for key, each in chart.transitions.items()
        if can_draw_in_card(chart, each)
        and each.source != each.targets[0]
        and movable.issuperset((each.source, *each.targets))
        and not (key in chart.bends and chart.bends[key].stubs)
    }
    bundled = set(_into_hubs(chart, candidates))
    bundled.update(key for key in candidates if key in chart.bends and chart.bends[key].in_card)
    bundled.update(_in_tangle(chart, [each for key, each in candidates.items() if key not in bundled]))
    bends = {key: Bend(in_card=True) for key in candidates if key in bundled}
    return chart.but(bends={**chart.bends, **bends}) if bends else chart


def _into_hubs(chart: Chart, candidates: dict[str, Transition]) -> Iterator[str]:
    """Arrows from the state that first leads to a hub stay whole, so that the way in can be seen."""
    distances: dict[str, int] = {}
    for hub in chart.states:
        arriving = [candidates[key] for key in chart.tree.incoming(hub) if key in candidates]
        sources = list(dict.fromkeys(each.source for each in arriving))
        if len(sources) >= _MIN_HUB_SOURCES:
            distances = distances or _distances_from_start(chart)
            first = min(sources, key=distances.__getitem__)
            way_in = first if distances[first] < distances[hub] else None
            yield from (each.id for each in arriving if each.source != way_in)


def _in_tangle(chart: Chart, transitions: list[Transition]) -> Iterator[str]:
    """The arrows beyond those that a parent's border has room for. The most local ones stay whole."""
    ancestors = chart.tree.ancestors
    crossed = {
        each.id: borders
        for each in transitions
        if (borders := set(ancestors(each.source)) ^ set(ancestors(each.targets[0])))
    }
    if len(crossed) >= _MIN_TANGLE:
        counts = Counter[str]()
        for key, borders in sorted(crossed.items(), key=lambda each: len(each[1])):
            if any(counts[each] >= _MAX_ACROSS_BORDER for each in borders):
                yield key
            else:
                counts.update(borders)


def _distances_from_start(chart: Chart) -> dict[str, int]:
    """Each state's place in a breadth-first search. Those that it does not reach come last."""
    order: dict[str, int] = {}
    queue = deque(chart.initial)
    while queue:
        if (key := queue.popleft()) in chart.states and key not in order:
            order[key] = len(order)
            parallel = chart.states[key].kind == "parallel"
            queue.extend(chart.tree.children(key) if parallel else chart.initial_of(key))
            queue.extend(end for each in chart.tree.outgoing(key) for end in chart.transitions[each].targets)
    return {key: order.get(key, len(order)) for key in chart.states}
