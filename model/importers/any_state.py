"""Transitions from every state. They leave one parent, so that each has one id and `once` means once."""

from model.chart import Chart
from model.edits.states import repair_starts
from model.script.rewriting import keep_references
from model.script.syntax.quoting import quote_text

ANY_STATE = "Any state"


def enclosable_states(chart: Chart) -> list[str]:
    """Endings stay at the top, where they end the chart."""
    states = (chart.states[key] for key in chart.tree.children(None))
    return [state.id for state in states if state.kind != "final" and state.name != ANY_STATE]


def enclose_states(chart: Chart) -> Chart:
    """Moves the other top states into the one called `ANY_STATE`, where they are yet to be placed."""
    parent = next(key for key in chart.tree.children(None) if chart.states[key].name == ANY_STATE)
    members = enclosable_states(chart)
    result = chart.put(*(chart.states[key].but(parent=parent) for key in members))
    result = result.but(boxes={key: box for key, box in chart.boxes.items() if key not in members})
    if chart.initial and all(result.tree.is_inside(key, parent) for key in set(chart.initial) - {parent}):
        start = chart.initial_of(parent) if parent in chart.initial else chart.initial
        result = result.put(result.states[parent].but(initial=start)).but(initial=(parent,))
    return keep_references(chart, repair_starts(result, [parent]))


def unless_active(guard: str, target: str) -> str:
    """An eventless transition from every state would otherwise leave its own target for ever."""
    test = f"not active({quote_text(target)})"
    return f"({guard}) and {test}" if guard else test
