"""Which events a field belongs to, when all that is known is where it is read."""

from model.chart import Chart, State, Transition
from model.script.syntax.triggers import parse_trigger


def events_leading_to(chart: Chart, element: State | Transition) -> list[str]:
    """An arrow's own events. For a state or an always-arrow, those of the arrows that lead there."""
    tree = chart.tree
    if isinstance(element, State):
        arrows = [*tree.incoming(element.id), *(tree.outgoing(element.id) if element.exit else ())]
    else:
        arrows = [element.id]
    seen, events = set(arrows), dict[str, None]()
    for arrow in map(chart.transitions.__getitem__, arrows):
        trigger = parse_trigger(arrow.trigger)
        events.update((name.removesuffix(".*"), None) for name in trigger.events if name != "*")
        if trigger.kind == "always" and arrow.source in chart.states:
            ways_in = [
                key for state in (arrow.source, *tree.ancestors(arrow.source)) for key in tree.incoming(state)
            ]
            arrows += [key for key in ways_in if key not in seen]
            seen.update(ways_in)
    return list(events)
