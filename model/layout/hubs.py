"""Finds hubs, the states that many others lead to, and moves the arrows into them to their sources' cards."""

from collections import deque
from collections.abc import Collection

from model.chart import Bend, Chart
from model.geometry.cards import can_draw_in_card

_MIN_SOURCES = 6


def with_hubs_bundled(chart: Chart, movable: Collection[str]) -> Chart:
    """Arrows from the state that first leads to a hub stay whole, so that the way in can be seen."""
    bends: dict[str, Bend] = {}
    distances: dict[str, int] = {}
    for hub in filter(movable.__contains__, chart.states):
        arriving = [
            each
            for each in map(chart.transitions.__getitem__, chart.tree.incoming(hub))
            if each.source != hub and each.source in movable and can_draw_in_card(chart, each)
        ]
        sources = list(dict.fromkeys(each.source for each in arriving))
        if len(sources) >= _MIN_SOURCES:
            distances = distances or _distances_from_start(chart)
            first = min(sources, key=distances.__getitem__)
            way_in = first if distances[first] < distances[hub] else None
            for each in arriving:
                if each.source != way_in and not chart.bends.get(each.id, Bend()).stubs:
                    bends[each.id] = Bend(in_card=True)
    return chart.but(bends={**chart.bends, **bends}) if bends else chart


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
