"""An event that all but one of several siblings send to the same place."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import networkx as nx

from model.chart import Chart, Transition
from model.checks.finding import Finding, Fix
from model.checks.graph import START, Node
from model.checks.survey import Survey, takes, trigger_of
from model.checks.wording import subject
from model.edits.scripts import with_new_line_ids
from model.edits.transitions import connect
from model.script.syntax.triggers import format_event
from model.wording import listed

_MOST_AFTERWARDS = 20
"""Siblings beyond the senders' number, past which an event is too rare to be one that all should take."""


def missed_events(survey: Survey) -> Iterator[Finding]:
    states, tree, story = survey.chart.states, survey.chart.tree, _Story(survey)
    for parent in [
        None,
        *(key for key, state in states.items() if state.kind == "state" and tree.children(key)),
    ]:
        siblings = [key for key in tree.children(parent) if states[key].kind in ("state", "parallel")]
        senders: dict[tuple[str, tuple[str, ...]], dict[str, Transition]] = {}
        for key in siblings if len(siblings) > 2 else ():
            for arrow in survey.arrows.get(key, ()):
                for event in trigger_of(arrow).events if arrow.targets else ():
                    senders.setdefault((event, arrow.targets), {}).setdefault(key, arrow)
        for (event, targets), arrows in senders.items():
            if len(arrows) < 2 or len(arrows) * 2 + len(targets) + _MOST_AFTERWARDS < len(siblings):
                continue
            around = {key for target in targets for key in survey.flow.lineage(target)}
            expected = [key for key in siblings if key not in around]
            sent = [arrows[key] for key in expected if key in arrows]
            missing = [key for key in expected if key not in arrows]
            if len(sent) > 1:
                missing = list(islice((key for key in missing if not story.comes_after(key, sent[0])), 2))
                if len(missing) == 1 and not _has_a_reason(survey, missing[0], event, targets):
                    yield _finding(survey, missing[0], event, sent)


class _Story:
    """Which states come later than which. Worked out only if some event seems to be missed."""

    def __init__(self, survey: Survey) -> None:
        self._graph = survey.flow.graph

    @cached_property
    def _dominators(self) -> dict[Node, Node]:
        """For each state, the last one that every way to it passes through."""
        return nx.immediate_dominators(self._graph, START)

    @cached_property
    def _loops(self) -> dict[Node, int]:
        groups = nx.strongly_connected_components(self._graph)
        return {node: number for number, group in enumerate(groups) for node in group}

    def comes_after(self, key: str, arrow: Transition) -> bool:
        """Whether the state is only reached through the arrow's target, with no way back to the arrow."""
        if self._loops.get(key) == self._loops.get(arrow.source):
            return False
        node: Node = key
        while node != START and node in self._dominators:
            node = self._dominators[node]
            if (node if isinstance(node, str) else node[1]) in arrow.targets:
                return True
        return False


def _has_a_reason(survey: Survey, key: str, event: str, targets: tuple[str, ...]) -> bool:
    """Whether the state deals with the event in its own way, is never waited in, or is where things end."""
    flow = survey.flow
    ways_out = {arrow.targets for arrow in flow.arrows(key) if arrow.targets}
    if ways_out == {targets} and key in survey.chart.initial_of(flow.states[key].parent):
        # The way in, such as Idle before a hub that the topics come back to.
        return True
    related = [
        arrow for each in (*flow.lineage(key), *flow.tree.descendants(key)) for arrow in flow.arrows(each)
    ]
    if flow.states[key].goal or any(takes(arrow, event) or trigger_of(arrow).error for arrow in related):
        return True
    return any(trigger_of(each).kind == "always" and not each.guard.strip() for each in flow.arrows(key))


def _finding(survey: Survey, key: str, event: str, arrows: list[Transition]) -> Finding:
    from model.edits.lifting import twins_of

    chart, first = survey.chart, arrows[0]
    alike = {each.id for each in arrows[1:]} <= set(twins_of(chart, first.id))
    alike = alike and len(trigger_of(first).events) == 1
    target = listed([subject(chart, each) for each in first.targets])
    message = (
        f"{subject(chart, key)} ignores {event}, which takes "
        f"{listed([subject(chart, each.source) for each in arrows])} to {target}. "
        f"Add the arrow{', or lift it to a parent' if alike else ''}."
    )
    fixes = [_adding(key, event, first, alike)]
    if alike:
        fixes.append(_lifting(first, [key, *(each.source for each in arrows)], fixes[0]))
    return Finding("missed-event", key, message, fixes=tuple(fixes))


def _adding(key: str, event: str, model: Transition, alike: bool) -> Fix:
    """The guard and actions are copied only where all the others agree on them."""

    def apply(chart: Chart) -> Chart:
        chart, added = connect(chart, key, model.targets)
        arrow = chart.transitions[added].but(trigger=format_event(event))
        actions = with_new_line_ids(model.actions)
        return chart.put(arrow.but(guard=model.guard, actions=actions) if alike else arrow)

    return Fix("Add the Arrow", apply)


def _lifting(arrow: Transition, members: list[str], adding: Fix) -> Fix:
    """A new parent is made unless the present one holds just these, so that no other gains the arrow."""

    def apply(chart: Chart) -> Chart:
        from model.edits.grouping import group
        from model.edits.lifting import lift_transition

        chart = adding.apply(chart)
        parent = chart.states[arrow.source].parent
        others = (chart.states[key] for key in chart.tree.children(parent) if key not in members)
        if parent is None or any(each.kind in ("state", "parallel", "final") for each in others):
            chart, _ = group(chart, members)
        return lift_transition(chart, arrow.id)

    return Fix("Lift It to a Parent", apply)
