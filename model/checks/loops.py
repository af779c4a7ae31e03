"""Steps that can never settle: always-arrows and raised events that go round for ever.

A point in a step is a state, the events that wait, and at most one value that is taken as given. Whatever
cannot be followed exactly is assumed to settle.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import networkx as nx

from model.chart import Transition
from model.checks.conditions import ALWAYS, Cases, TooTangled, Unknown, both, unknowns_in
from model.checks.finding import Finding
from model.checks.ranges import Ranges, between, example
from model.checks.survey import Survey, is_raise, takes, trigger_of
from model.checks.wording import subject
from model.engine.core.dispatch import names_that_hear
from model.script.nodes import Assign, Block, Raise, statements_in
from model.wording import listed

_LONGEST_QUEUE = 8
_MOST_EFFORT = 100_000
"""Points visited and arrows looked at."""
_DONE = "done.state."


class _Point(NamedTuple):
    state: str
    waiting: tuple[str, ...] = ()
    given: tuple[Unknown, Ranges] | None = None


_SETTLED = _Point("")


def endless_loops(survey: Survey) -> Iterator[Finding]:
    if survey.broken:
        return
    walker = _Walker(survey)
    graph: nx.DiGraph[_Point] = nx.DiGraph()
    pending = list(dict.fromkeys(walker.starts()))
    graph.add_nodes_from([_SETTLED, *pending])
    for point in pending:
        for arrow, after in walker.moves(point) if walker.effort < _MOST_EFFORT else [(None, _SETTLED)]:
            if after not in graph:
                pending.append(after)
            graph.add_edge(point, after, arrow=arrow)
    settling = nx.ancestors(graph, _SETTLED)
    endless = graph.subgraph([point for point in pending if point not in settling])
    place = {point: number for number, point in enumerate(pending)}
    groups = [sorted(group, key=place.__getitem__) for group in nx.attracting_components(endless)]
    reported: set[str] = set()
    for points in sorted(groups, key=lambda each: (each[0].given is not None, place[each[0]])):
        edges = (edge for point in points for edge in endless[point].values())
        arrows = [edge["arrow"] for edge in edges if edge["arrow"]]
        if reported.isdisjoint(arrows):
            reported.update(arrows)
            yield _finding(survey, arrows[0], points)


def _finding(survey: Survey, arrow: str, points: list[_Point]) -> Finding:
    chart, given = survey.chart, points[0].given
    when = f" when {survey.conditions.in_words(dict([given]))}" if given else ""
    states = listed([subject(chart, key) for key in dict.fromkeys(each.state for each in points)])
    events = [each for point in points for each in point.waiting if not each.startswith(_DONE)]
    cause = f"{events[0]} is raised again and again" if events else "its arrows are taken again and again"
    remedy = "Stop raising it, or guard the raise" if events else "Give one a trigger, or change its guard"
    message = f"The step never settles in {states}{when}: {cause}. {remedy}."
    return Finding("endless-loop", arrow, message)


class _Walker:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.flow = survey, survey.flow
        self._raised: dict[str, list[str]] = {}
        """By each name that hears them."""
        for event in sorted(survey.raised):
            for name in sorted(names_that_hear(event)):
                self._raised.setdefault(name, []).append(event)
        self.effort = 0
        self._is_undisturbed = cache(self._nothing_beside_moves)

    def starts(self) -> Iterator[_Point]:
        survey = self.survey
        movers = {key for key, arrows in survey.arrows.items() if any(map(self._moves_within_a_step, arrows))}
        for key in self.flow.leaves if movers else ():
            if movers.isdisjoint(self.flow.lineage(key)):
                continue
            state = self.flow.states[key]
            if state.kind == "final" and state.parent:
                yield _Point(key, (_DONE + state.parent,))
            for arrow in filter(self._moves_within_a_step, survey.chain(key)):
                events = [(each,) for each in self._raised_for(arrow)]
                for waiting in [()] if trigger_of(arrow).kind == "always" else events:
                    yield from (_Point(key, waiting, given) for given in self._values_for(arrow))

    def _raised_for(self, arrow: Transition) -> list[str]:
        names = trigger_of(arrow).events if self._raised else ()
        return [event for name in names for event in self._raised.get(name.removesuffix(".*"), ())]

    def _moves_within_a_step(self, arrow: Transition) -> bool:
        return trigger_of(arrow).kind in ("always", "done") or bool(self._raised_for(arrow))

    def _values_for(self, arrow: Transition) -> Iterator[tuple[Unknown, Ranges] | None]:
        """If the guard asks about one thing, the values at the edges of what it allows."""
        yield None
        cases = self._cases(arrow, True)
        if len(unknowns := unknowns_in(cases)) != 1 or unknowns[0].expression.uses(
            "chance", "random", "active"
        ):
            return
        unknown = unknowns[0]
        steady = not unknown.expression.uses("visits", "elapsed", "field")
        for low, high in cases[0].get(unknown, ())[:4] if steady and len(cases) == 1 else ():
            edges = [bound[0] for bound in (low, high) if not bound[1] and abs(bound[0]) < float("inf")]
            yield from ((unknown, between(each, each)) for each in edges or [example((low, high))])

    def _cases(self, arrow: Transition, wanted: bool) -> Cases:
        try:
            return self.survey.cases(arrow, wanted)
        except TooTangled:
            return ALWAYS

    def moves(self, point: _Point) -> Iterator[tuple[str | None, _Point]]:
        """Each arrow that may be taken next, and where that leaves the step."""
        self.effort += 1
        state = self.flow.states[point.state]
        regions = self.flow.regions_around(point.state)
        if (state.kind == "final" and not state.parent) or not all(map(self._is_undisturbed, regions)):
            yield None, _SETTLED
            return
        chain, left = list(self.survey.chain(point.state)), [dict([point.given])] if point.given else ALWAYS
        self.effort += len(chain)
        tries = [(each, point.waiting) for each in chain if trigger_of(each).kind == "always"]
        tries += [
            (each, point.waiting[1:]) for each in chain if point.waiting and _hears(each, point.waiting[0])
        ]
        for arrow, waiting in tries:
            try:
                if both(left, self._cases(arrow, True)):
                    yield arrow.id, self._after(point._replace(waiting=waiting), arrow)
                left = both(left, self._cases(arrow, False))
            except TooTangled:
                yield None, _SETTLED
            if not left:
                return
        yield None, point._replace(waiting=point.waiting[1:]) if point.waiting else _SETTLED

    def _nothing_beside_moves(self, region: str) -> bool:
        flow, parallel = self.flow, self.flow.regions[region]
        others = [each for each in flow.contents(parallel) if each != region]
        states = [
            *flow.lineage(parallel),
            *others,
            *(key for each in others for key in flow.tree.descendants(each)),
        ]
        return not any(self._moves_within_a_step(arrow) for key in states for arrow in flow.arrows(key))

    def _after(self, point: _Point, arrow: Transition) -> _Point:
        survey, flow, leaf = self.survey, self.flow, point.state
        left: list[str] = []
        entered: list[tuple[str, str]] = []
        if arrow.targets:
            kept = flow.lineage(domain) if (domain := flow.domain(arrow)) else []
            left = [key for key in flow.lineage(leaf) if key not in kept]
            targets = arrow.targets
            while targets:
                leaf = targets[0]
                entered += [(key, "enter") for key in reversed(flow.lineage(leaf)) if key not in kept]
                kept, targets = (
                    flow.lineage(leaf),
                    flow.states[leaf].initial if flow.tree.children(leaf) else (),
                )
                entered += [(leaf, "start")] if targets else []
            touched = {flow.states[key].kind for key in (*left, *(key for key, _ in entered))}
            if not touched <= {"state", "decision", "final"} or flow.tree.children(leaf):
                return _SETTLED
        scripts = [*((key, "exit") for key in left), (arrow.id, "actions"), *entered]
        blocks = [survey.block(*each) for each in scripts]
        raised = _raised(blocks)
        if raised is None:
            return _SETTLED
        parent = flow.states[leaf].parent
        raised += [_DONE + parent] if entered and parent and flow.states[leaf].kind == "final" else []
        waiting = (*point.waiting, *raised)
        if len(waiting) > _LONGEST_QUEUE and len(set(waiting)) > 1:
            return _SETTLED
        given = None if self._spoils(point, blocks, {key for key, _ in entered}) else point.given
        return _Point(leaf, waiting[:_LONGEST_QUEUE], given)

    def _spoils(self, point: _Point, blocks: list[Block], entered: set[str]) -> bool:
        """Whether the value that was taken as given may be another now."""
        read = (
            {node.value for node in point.given[0].expression.walk() if node.op == "var"}
            if point.given
            else set()
        )
        statements = (each for block in blocks for each in statements_in(block))
        reset = any(self.survey.chart.variables[key].state in entered for key in read)
        return reset or any(isinstance(each, Assign) and each.variable in read for each in statements)


def _hears(arrow: Transition, event: str) -> bool:
    return takes(arrow, event) or (trigger_of(arrow).kind == "done" and event == _DONE + arrow.source)


def _raised(blocks: list[Block]) -> list[str] | None:
    """None if it depends on a condition."""
    sure = [each.event for block in blocks for each in block if isinstance(each, Raise) and is_raise(each)]
    return (
        sure
        if len(sure) == sum(is_raise(each) for block in blocks for each in statements_in(block))
        else None
    )
