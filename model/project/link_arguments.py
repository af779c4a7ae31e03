"""Pairs the arguments of a linking state with the parameters of the linked chart."""

from typing import NamedTuple

from model.chart import State, Variable
from model.errors import InputError
from model.project.context import ChartContext
from model.project.embedding import parameters_in


class LinkArgument(NamedTuple):
    key: str
    """Of the state's `arguments`."""
    parameter: Variable | None
    """None for a value whose parameter is no longer there."""


def link_arguments(state: State, context: ChartContext) -> list[LinkArgument]:
    """The values that a linking state can give, and those that it gives to nothing."""
    if not (state.link and context.real_path):
        return []
    try:
        inner = context.linked_chart(context.target(state.link, context.real_path))
    except InputError:
        return []  # The checks say why.
    slots = [
        LinkArgument(each.name if each.name in state.arguments else each.id, each)
        for each in parameters_in(inner)
    ]
    return slots + [
        LinkArgument(key, None) for key in state.arguments if key not in {each.key for each in slots}
    ]
