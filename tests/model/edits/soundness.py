"""What must be true of a chart after any edit, if it was true before."""

from collections import Counter
from pathlib import Path

from model.storage.chart_file import chart_bytes, parse_chart


def assert_sound(chart):
    """Nothing dangles, siblings' names differ, and saving then opening gives the same chart."""
    states, tree = chart.states, chart.tree
    assert all(count == 1 for count in Counter((s.parent, s.name) for s in states.values()).values())
    assert all(s.parent is None or states[s.parent].kind in ("state", "parallel") for s in states.values())
    assert all(
        end in states for arrow in chart.transitions.values() for end in (arrow.source, *arrow.targets)
    )
    assert all(each.state is None or each.state in states for each in chart.variables.values())
    assert all(each.parent is None or each.parent in states for each in chart.stickies.values())
    assert chart.boxes.keys() <= states.keys() | chart.stickies.keys()
    assert chart.bends.keys() <= chart.transitions.keys()
    for parent in (None, *states):
        assert all(start in states and tree.is_inside(start, parent) for start in chart.initial_of(parent))
    named = chart.but(key=chart.key or "unnamed")
    reopened = parse_chart(chart_bytes(named), Path("reopened.chart.json"))
    assert reopened == named
    assert (list(reopened.states), list(reopened.transitions)) == (list(states), list(chart.transitions))
