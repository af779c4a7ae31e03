"""Edits of a state that links another chart."""

from model.chart import Chart, Element, State
from model.script.typed_values import checked_text


def can_link(chart: Chart, element: Element) -> bool:
    if not isinstance(element, State):
        return False
    return bool(element.link) or (element.kind == "state" and not chart.tree.children(element.id))


def set_argument(chart: Chart, state_id: str, parameter: str, text: str) -> Chart:
    state = chart.states[state_id]
    arguments = {**state.arguments, parameter: checked_text(text.strip())}
    return chart.put(state.but(arguments={key: value for key, value in arguments.items() if value}))


def set_link(chart: Chart, state_id: str, link: str) -> Chart:
    """Makes a state stand for the chart that `link` names, or for nothing if it is empty."""
    state = chart.states[state_id]
    return chart if link == state.link else chart.put(state.but(link=link, arguments={}))
