"""Finds endless loops of always-transitions and raised events, by abstract interpretation of a step.

An abstract state holds an active state, the event queue and at most one assumed value. A loop is an
attracting component of their graph. Whatever cannot be followed exactly is assumed to settle.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import networkx as nx

from model.chart import Transition
from model.checks.conditions import ALWAYS, Cases, TooComplexError, Unknown, conjunction, unknowns_in
from model.checks.context import CheckContext, is_immediate_raise, listens_for, trigger_of
from model.checks.finding import Finding
from model.checks.ranges import Ranges, between, example
from model.checks.wording import subject
from model.engine.inspection import names_that_hear
from model.script.nodes import Assign, Block, Raise, statements_in
from model.wording import listed

_MAX_QUEUE = 8
_MAX_EFFORT = 100_000
"""The limit on abstract states visited plus transitions examined."""
_DONE = "done.state."


class _AbstractState(NamedTuple):
    state: str
    queue: tuple[str, ...] = ()
    assumed: tuple[Unknown, Ranges] | None = None


_SETTLED = _AbstractState("")


def endless_loops(context: CheckContext) -> Iterator[Finding]:
    if context.broken:
        return
    interpreter = _StepInterpreter(context)
    graph: nx.DiGraph[_AbstractState] = nx.DiGraph()
    pending = list(dict.fromkeys(interpreter.starts()))
    graph.add_nodes_from([_SETTLED, *pending])
    for current in pending:
        for transition, after in (
            interpreter.successors(current) if interpreter.effort < _MAX_EFFORT else [(None, _SETTLED)]
        ):
            if after not in graph:
                pending.append(after)
            graph.add_edge(current, after, transition=transition)
    settling = nx.ancestors(graph, _SETTLED)
    endless = graph.subgraph([current for current in pending if current not in settling])
    index = {current: number for number, current in enumerate(pending)}
    groups = [sorted(group, key=index.__getitem__) for group in nx.attracting_components(endless)]
    reported: set[str] = set()
    for cycle in sorted(groups, key=lambda each: (each[0].assumed is not None, index[each[0]])):
        edges = (edge for current in cycle for edge in endless[current].values())
        transitions = [edge["transition"] for edge in edges if edge["transition"]]
        if reported.isdisjoint(transitions):
            reported.update(transitions)
            yield _finding(context, transitions[0], cycle)


def _finding(context: CheckContext, transition: str, cycle: list[_AbstractState]) -> Finding:
    chart = context.chart
    assumed = cycle[0].assumed
    when = f" when {context.solver.case_text(dict([assumed]))}" if assumed else ""
    states = listed([subject(chart, key) for key in dict.fromkeys(each.state for each in cycle)])
    events = [each for current in cycle for each in current.queue if not each.startswith(_DONE)]
    cause = f"{events[0]} is raised again and again" if events else "its arrows are taken again and again"
    remedy = "Stop raising it, or guard the raise" if events else "Give one a trigger, or change its guard"
    message = f"The step never settles in {states}{when}: {cause}. {remedy}."
    return Finding("endless-loop", transition, message)


class _StepInterpreter:
    def __init__(self, context: CheckContext) -> None:
        self.context = context
        self.flow = context.flow
        self._raised: dict[str, list[str]] = {}
        """The raised events, by each trigger name that matches them."""
        for event in sorted(context.raised):
            for name in sorted(names_that_hear(event)):
                self._raised.setdefault(name, []).append(event)
        self.effort = 0
        self._has_stable_siblings = cache(self._siblings_are_stable)

    def starts(self) -> Iterator[_AbstractState]:
        context = self.context
        unstable = {
            key
            for key, transitions in context.transitions.items()
            if any(map(self._fires_within_step, transitions))
        }
        for key in self.flow.leaves if unstable else ():
            if unstable.isdisjoint(self.flow.self_and_ancestors(key)):
                continue
            state = self.flow.states[key]
            if state.kind == "final" and state.parent:
                yield _AbstractState(key, (_DONE + state.parent,))
            for transition in filter(self._fires_within_step, context.candidates(key)):
                events = [(each,) for each in self._raised_for(transition)]
                for queue in [()] if trigger_of(transition).kind == "always" else events:
                    yield from (
                        _AbstractState(key, queue, assumed) for assumed in self._assumptions_for(transition)
                    )

    def _raised_for(self, transition: Transition) -> list[str]:
        names = trigger_of(transition).events if self._raised else ()
        return [event for name in names for event in self._raised.get(name.removesuffix(".*"), ())]

    def _fires_within_step(self, transition: Transition) -> bool:
        return trigger_of(transition).kind in ("always", "done") or bool(self._raised_for(transition))

    def _assumptions_for(self, transition: Transition) -> Iterator[tuple[Unknown, Ranges] | None]:
        """Yields no assumption, then the boundary values of a guard that tests a single unknown."""
        yield None
        cases = self._cases(transition, True)
        if len(unknowns := unknowns_in(cases)) != 1 or unknowns[0].expression.uses(
            "chance", "random", "active"
        ):
            return
        unknown = unknowns[0]
        steady = not unknown.expression.uses("visits", "elapsed", "elapsed_seconds", "field")
        for low, high in cases[0].get(unknown, ())[:4] if steady and len(cases) == 1 else ():
            edges = [bound[0] for bound in (low, high) if not bound[1] and abs(bound[0]) < float("inf")]
            yield from ((unknown, between(each, each)) for each in edges or [example((low, high))])

    def _cases(self, transition: Transition, wanted: bool) -> Cases:
        try:
            return self.context.cases(transition, wanted)
        except TooComplexError:
            return ALWAYS

    def successors(self, current: _AbstractState) -> Iterator[tuple[str | None, _AbstractState]]:
        """Yields each transition that may be taken next, with the abstract state that it leads to."""
        self.effort += 1
        state = self.flow.states[current.state]
        regions = self.flow.regions_around(current.state)
        if (state.kind == "final" and not state.parent) or not all(map(self._has_stable_siblings, regions)):
            yield None, _SETTLED
            return
        chain = list(self.context.candidates(current.state))
        left = [dict([current.assumed])] if current.assumed else ALWAYS
        self.effort += len(chain)
        tries = [(each, current.queue) for each in chain if trigger_of(each).kind == "always"]
        tries += [
            (each, current.queue[1:]) for each in chain if current.queue and _hears(each, current.queue[0])
        ]
        for transition, queue in tries:
            try:
                if conjunction(left, self._cases(transition, True)):
                    yield transition.id, self._after(current._replace(queue=queue), transition)
                left = conjunction(left, self._cases(transition, False))
            except TooComplexError:
                yield None, _SETTLED
            if not left:
                return
        yield None, current._replace(queue=current.queue[1:]) if current.queue else _SETTLED

    def _siblings_are_stable(self, region: str) -> bool:
        flow = self.flow
        parallel = self.flow.regions[region]
        others = [each for each in flow.contents(parallel) if each != region]
        states = [
            *flow.self_and_ancestors(parallel),
            *others,
            *(key for each in others for key in flow.tree.descendants(each)),
        ]
        return flow.scenes.keys().isdisjoint(states) and not any(
            self._fires_within_step(transition) for key in states for transition in flow.transitions(key)
        )

    def _after(self, current: _AbstractState, transition: Transition) -> _AbstractState:
        context = self.context
        flow = self.flow
        leaf = current.state
        left: list[str] = []
        entered: list[tuple[str, str]] = []
        if transition.targets:
            kept = flow.self_and_ancestors(domain) if (domain := flow.domain(transition)) else []
            left = [key for key in flow.self_and_ancestors(leaf) if key not in kept]
            targets = transition.targets
            while targets:
                leaf = targets[0]
                entered += [
                    (key, "enter") for key in reversed(flow.self_and_ancestors(leaf)) if key not in kept
                ]
                kept = flow.self_and_ancestors(leaf)
                targets = flow.states[leaf].initial if flow.tree.children(leaf) else ()
                if targets:
                    entered.append((leaf, "start"))
            touched = {flow.states[key].kind for key in (*left, *(key for key, _ in entered))}
            if not touched <= {"state", "decision", "final"} or flow.tree.children(leaf):
                return _SETTLED
        scripts = [*((key, "exit") for key in left), (transition.id, "actions"), *entered]
        blocks = [context.block(*each) for each in scripts]
        raised = _raised(blocks)
        if raised is None:
            return _SETTLED
        parent = flow.states[leaf].parent
        if entered and parent and flow.states[leaf].kind == "final":
            raised.append(_DONE + parent)
        queue = (*current.queue, *raised)
        if len(queue) > _MAX_QUEUE and len(set(queue)) > 1:
            return _SETTLED
        assumed = (
            None
            if self._invalidates_assumption(current, blocks, {key for key, _ in entered})
            else current.assumed
        )
        return _AbstractState(leaf, queue[:_MAX_QUEUE], assumed)

    def _invalidates_assumption(
        self, current: _AbstractState, blocks: list[Block], entered: set[str]
    ) -> bool:
        """Whether these actions or entries may change the assumed value."""
        read = (
            {node.value for node in current.assumed[0].expression.walk() if node.op == "var"}
            if current.assumed
            else set()
        )
        statements = (each for block in blocks for each in statements_in(block))
        reset = any(self.context.chart.variables[key].state in entered for key in read)
        return reset or any(isinstance(each, Assign) and each.variable in read for each in statements)


def _hears(transition: Transition, event: str) -> bool:
    return listens_for(transition, event) or (
        trigger_of(transition).kind == "done" and event == _DONE + transition.source
    )


def _raised(blocks: list[Block]) -> list[str] | None:
    """The events that the blocks raise, or None if that depends on a condition."""
    unconditional = [
        each.event
        for block in blocks
        for each in block
        if isinstance(each, Raise) and is_immediate_raise(each)
    ]
    return (
        unconditional
        if len(unconditional)
        == sum(is_immediate_raise(each) for block in blocks for each in statements_in(block))
        else None
    )
