"""Changes made in the outline: which state holds which, and their order, in which regions take turns."""

from collections.abc import Iterable

from model.chart import Chart
from model.edits.renaming import keep_references
from model.edits.states import outermost, reparent_states


def shift_state(chart: Chart, state_id: str, steps: int) -> Chart:
    """Moves a state later among its siblings, or earlier if `steps` is negative."""
    old = list(chart.tree.children(chart.states[state_id].parent))
    new = [key for key in old if key != state_id]
    new.insert(max(old.index(state_id) + steps, 0), state_id)
    swaps = dict(zip(old, new, strict=True))
    order = (swaps.get(key, key) for key in chart.states)
    return chart if new == old else chart.but(states={key: chart.states[key] for key in order})


def nest_states(chart: Chart, ids: Iterable[str], parent: str | None) -> Chart:
    """Moves states into `parent`. They lose their positions, so that layout finds room for them there."""
    moving = [key for key in outermost(chart, ids) if key in chart.states and chart.states[key].parent != parent]
    nested = keep_references(chart, reparent_states(chart, moving, parent))
    return nested.but(boxes={key: box for key, box in nested.boxes.items() if key not in moving}) if moving else chart
