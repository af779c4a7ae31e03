"""Which events a field belongs to, when all that is known is where it is read."""

from model.chart import Chart, State, Transition
from model.script.syntax.triggers import parse_trigger


def events_leading_to(chart: Chart, element: State | Transition) -> list[str]:
    """A transition's own events. For a state or an eventless transition, those that lead there."""
    tree = chart.tree
    if isinstance(element, State):
        transitions = [*tree.incoming(element.id), *(tree.outgoing(element.id) if element.exit else ())]
    else:
        transitions = [element.id]
    seen, events = set(transitions), dict[str, None]()
    for transition in map(chart.transitions.__getitem__, transitions):
        trigger = parse_trigger(transition.trigger)
        events.update((name.removesuffix(".*"), None) for name in trigger.events if name != "*")
        if trigger.kind == "always" and transition.source in chart.states:
            incoming = [
                key
                for state in (transition.source, *tree.ancestors(transition.source))
                for key in tree.incoming(state)
            ]
            transitions += [key for key in incoming if key not in seen]
            seen.update(incoming)
    return list(events)
