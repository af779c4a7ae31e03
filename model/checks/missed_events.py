"""Finds a state that ignores an event which takes all of its siblings to the same target."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import networkx as nx

from model.chart import Chart, Transition
from model.checks.context import CheckContext, listens_for, trigger_of
from model.checks.control_flow import START, Node
from model.checks.finding import Finding, Fix
from model.checks.wording import subject
from model.edits.scripts import with_new_line_ids
from model.edits.transitions import connect
from model.script.syntax.triggers import format_event
from model.wording import listed

_MAX_EXTRA_SIBLINGS = 20
"""An event is skipped as rare if the siblings outnumber twice its sources by more than this."""


def missed_events(context: CheckContext) -> Iterator[Finding]:
    states = context.chart.states
    tree = context.chart.tree
    order = _StateOrder(context)
    for parent in [
        None,
        *(key for key, state in states.items() if state.kind == "state" and tree.children(key)),
    ]:
        siblings = [
            key for key in tree.children(parent) if states[key].kind in ("state", "parallel", "scene")
        ]
        senders: dict[tuple[str, tuple[str, ...]], dict[str, Transition]] = {}
        for key in siblings if len(siblings) > 2 else ():
            for transition in context.transitions.get(key, ()):
                for event in trigger_of(transition).events if transition.targets else ():
                    senders.setdefault((event, transition.targets), {}).setdefault(key, transition)
        for (event, targets), transitions in senders.items():
            if len(transitions) < 2 or len(transitions) * 2 + len(targets) + _MAX_EXTRA_SIBLINGS < len(
                siblings
            ):
                continue
            around = {key for target in targets for key in context.flow.self_and_ancestors(target)}
            expected = [key for key in siblings if key not in around]
            sent = [transitions[key] for key in expected if key in transitions]
            missing = [key for key in expected if key not in transitions]
            if len(sent) > 1:
                missing = list(islice((key for key in missing if not order.comes_after(key, sent[0])), 2))
                if len(missing) == 1 and not _may_ignore(context, missing[0], event, targets):
                    yield _finding(context, missing[0], event, sent)


class _StateOrder:
    """Orders states by dominance. It is computed only if some event seems to be missed."""

    def __init__(self, context: CheckContext) -> None:
        self._graph = context.flow.graph

    @cached_property
    def _dominators(self) -> dict[Node, Node]:
        """The immediate dominator of each node."""
        return nx.immediate_dominators(self._graph, START)

    @cached_property
    def _loops(self) -> dict[Node, int]:
        groups = nx.strongly_connected_components(self._graph)
        return {node: number for number, group in enumerate(groups) for node in group}

    def comes_after(self, key: str, transition: Transition) -> bool:
        """Whether the transition's target dominates the state, and the state cannot return to its source."""
        if self._loops.get(key) == self._loops.get(transition.source):
            return False
        node: Node = key
        while node != START and node in self._dominators:
            node = self._dominators[node]
            if (node if isinstance(node, str) else node[1]) in transition.targets:
                return True
        return False


def _may_ignore(context: CheckContext, key: str, event: str, targets: tuple[str, ...]) -> bool:
    """Whether the state handles the event itself, is transient, is a goal or only leads to the target."""
    flow = context.flow
    ways_out = {transition.targets for transition in flow.transitions(key) if transition.targets}
    ways_out |= {jump.targets for jump in flow.jumps if jump.source == key}
    if ways_out == {targets} and key in context.chart.initial_of(flow.states[key].parent):
        # An initial state that only leads to the target, such as Idle before a hub of topics.
        return True
    related = [
        transition
        for each in (*flow.self_and_ancestors(key), *flow.tree.descendants(key))
        for transition in flow.transitions(each)
    ]
    if flow.states[key].goal or any(
        listens_for(transition, event) or trigger_of(transition).error for transition in related
    ):
        return True
    return any(trigger_of(each).kind == "always" and not each.guard.strip() for each in flow.transitions(key))


def _finding(context: CheckContext, key: str, event: str, transitions: list[Transition]) -> Finding:
    from model.edits.lifting import sibling_duplicates

    chart, first = context.chart, transitions[0]
    identical = {each.id for each in transitions[1:]} <= set(sibling_duplicates(chart, first.id))
    identical = identical and len(trigger_of(first).events) == 1
    target = listed([subject(chart, each) for each in first.targets])
    message = (
        f"{subject(chart, key)} ignores {event}, which takes "
        f"{listed([subject(chart, each.source) for each in transitions])} to {target}. "
        f"Add the arrow{', or lift it to a parent' if identical else ''}."
    )
    fixes = [_add_transition_fix(key, event, first, identical)]
    if identical:
        fixes.append(_lift_fix(first, [key, *(each.source for each in transitions)], fixes[0]))
    return Finding("missed-event", key, message, fixes=tuple(fixes))


def _add_transition_fix(key: str, event: str, model: Transition, identical: bool) -> Fix:
    """A fix that adds the transition. It copies the guard and actions only if all siblings share them."""

    def apply(chart: Chart) -> Chart:
        chart, added = connect(chart, key, model.targets)
        transition = chart.transitions[added].but(trigger=format_event(event))
        actions = with_new_line_ids(model.actions)
        return chart.put(transition.but(guard=model.guard, actions=actions) if identical else transition)

    return Fix("Add the Arrow", apply)


def _lift_fix(transition: Transition, members: list[str], add_fix: Fix) -> Fix:
    """A fix that lifts the transition to a parent.

    A new parent is made if the current one has other children.
    """

    def apply(chart: Chart) -> Chart:
        from model.edits.grouping import group
        from model.edits.lifting import lift_transition

        chart = add_fix.apply(chart)
        parent = chart.states[transition.source].parent
        others = (chart.states[key] for key in chart.tree.children(parent) if key not in members)
        if parent is None or any(each.kind in ("state", "parallel", "scene", "final") for each in others):
            chart, _ = group(chart, members)
        return lift_transition(chart, transition.id)

    return Fix("Lift It to a Parent", apply)
