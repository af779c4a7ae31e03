"""The three sorts of branch that a decision has, told from how they are typed."""

import re
from enum import IntEnum

from model.chart import Chart, Transition
from model.script.syntax.triggers import parse_trigger


class BranchSort(IntEnum):
    """In the order in which they are tried, whenever they were drawn."""

    CONDITIONAL = 0
    WEIGHTED = 1
    ELSE = 2


def is_conditional(transition: Transition) -> bool:
    """Whether a guard, a cooldown or a draw can keep it from being taken."""
    return bool(transition.guard.strip() or parse_trigger(transition.trigger).clauses)


def branch_sort(transition: Transition) -> BranchSort:
    if parse_trigger(transition.trigger).weight:
        return BranchSort.WEIGHTED
    return BranchSort.CONDITIONAL if is_conditional(transition) else BranchSort.ELSE


def weighted_branches(chart: Chart, state: str) -> list[Transition]:
    transitions = (chart.transitions[key] for key in chart.tree.outgoing(state))
    return [each for each in transitions if branch_sort(each) is BranchSort.WEIGHTED]


def is_draw_certain(chart: Chart, decision: str) -> bool:
    """Whether some weighted branch is sure to be left in the draw."""
    sure = sum(map(_is_always_in_the_draw, weighted_branches(chart, decision)))
    return sure > chart.states[decision].no_repeat


def _is_always_in_the_draw(transition: Transition) -> bool:
    trigger = parse_trigger(transition.trigger)
    weight = trigger.weight.text if trigger.weight else ""
    is_positive = bool(re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", weight)) and float(weight) > 0
    return is_positive and not (transition.guard.strip() or trigger.cooldown)
