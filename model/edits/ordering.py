"""The order of states among their siblings, which is the order in which regions take their turns."""

from model.chart import Chart


def shift_state(chart: Chart, state_id: str, steps: int) -> Chart:
    """Moves a state later among its siblings, or earlier if `steps` is negative."""
    old = list(chart.tree.children(chart.states[state_id].parent))
    new = [key for key in old if key != state_id]
    new.insert(max(old.index(state_id) + steps, 0), state_id)
    swaps = dict(zip(old, new, strict=True))
    order = (swaps.get(key, key) for key in chart.states)
    return chart if new == old else chart.but(states={key: chart.states[key] for key in order})
