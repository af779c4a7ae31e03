"""Wrapping states in a parent, unwrapping them, and moving a shared arrow up to the parent."""

from model.chart import Chart, Transition, script_text
from model.edits.transitions import reorder
from model.refusal import Refusal


def _meaning(arrow: Transition) -> tuple[object, ...]:
    return arrow.trigger.strip(), arrow.guard.strip(), arrow.targets, script_text(arrow.actions)


def twins_of(chart: Chart, transition_id: str) -> list[str]:
    """The arrows that do the same as this one from its source's siblings."""
    arrow = chart.transitions[transition_id]
    siblings = chart.tree.children(chart.states[arrow.source].parent)
    return [
        key
        for sibling in siblings
        if sibling != arrow.source
        for key in chart.tree.outgoing(sibling)
        if _meaning(chart.transitions[key]) == _meaning(arrow)
    ]


def lift_transition(chart: Chart, transition_id: str) -> Chart:
    """Moves an arrow to its source's parent, where it serves every child, and drops its twins."""
    arrow = chart.transitions[transition_id]
    source = chart.states[arrow.source]
    if source.parent is None:
        raise Refusal(f"{source.name} has no parent to lift the arrow to. Group it with its siblings first.")
    if source.kind not in ("state", "parallel"):
        raise Refusal(f"This arrow belongs to {source.name}, and would mean something else on its parent.")
    # Among children the parent was never left, so its own actions and timers must not run again now.
    inward = [chart.tree.is_inside(end, source.parent) for end in arrow.targets if end in chart.states]
    lifted = arrow.but(source=source.parent, local=bool(inward) and all(inward))
    result = chart.without(transition_id, *twins_of(chart, transition_id)).put(lifted)
    # From a child it won over all of the parent's own arrows.
    return reorder(result, transition_id, 0)
