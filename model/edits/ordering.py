"""Reorders a chart's tables. Their order is that of parallel regions, and the priority of transitions."""

from typing import Any

from model.chart import Chart


def shift_state(chart: Chart, state_id: str, steps: int) -> Chart:
    """Moves a state later among its siblings, or earlier if `steps` is negative."""
    old = list(chart.tree.children(chart.states[state_id].parent))
    new = [key for key in old if key != state_id]
    new.insert(max(old.index(state_id) + steps, 0), state_id)
    return chart if new == old else chart.but(states=in_order(chart.states, [new]))


def in_order(table: dict[str, Any], orders: list[list[str]]) -> dict[str, Any]:
    """The ids of each list swap places among themselves, so that they come in that order."""
    swaps, places = dict[str, str](), {key: place for place, key in enumerate(table)}
    for order in orders:
        wanted = [key for key in dict.fromkeys(order) if key in table]
        swaps.update(zip(sorted(wanted, key=places.__getitem__), wanted, strict=True))
    return {(key := swaps.get(slot, slot)): table[key] for slot in table}
