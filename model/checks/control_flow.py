"""A control-flow graph that ignores guards. It over-approximates: no run reaches what it cannot."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

import networkx as nx

from model.chart import HISTORY_KINDS, Chart, Transition
from model.checks.scene_graph import SceneGraph
from model.script.nodes import Block, Jump, statements_in
from model.script.syntax.triggers import parse_trigger

Node = str | tuple[str, str]
"""A node is the id of an active state, or a helper pair of a role and an id such as `("default", state)`."""
START: Node = ("default", "")


class ControlFlowGraph:
    """The graph of one chart. Where the chart has errors, it assumes that more is reachable."""

    def __init__(
        self, chart: Chart, stalled: Collection[str], scenes: Mapping[str, Block], broken: Collection[str]
    ) -> None:
        """`scenes` has the script of each scene, and `broken` the ids of the elements with errors."""
        self.scenes = {key: SceneGraph(key, script) for key, script in scenes.items() if key not in broken}
        """The scenes that have no errors."""
        self.jumps = [
            Transition.model_construct(id=each.id, source=key, targets=(each.target,))
            for key, script in scenes.items()
            for each in (self.scenes[key].links if key in self.scenes else statements_in(script))
            if isinstance(each, Jump) and each.kind == "state"
        ]
        """The jumps from scenes to states that can be reached, as transitions with their lines' ids."""
        self.stalled = stalled
        """The transitions whose event never arrives. They have no edges."""
        self.chart = chart
        self.states = chart.states
        self.tree = chart.tree
        self._contents: dict[str | None, Sequence[str]] = {}
        self.graph: nx.DiGraph[Node] = nx.DiGraph()
        self.graph.add_node(START)
        self.graph.add_edges_from(self._edges())
        self.reached = self._reach()
        """The states that may ever be active, and the histories that may be entered."""

    def contents(self, state: str | None) -> Sequence[str]:
        """The state's children, without histories."""
        if state not in self._contents:
            children = self.tree.children(state)
            self._contents[state] = [key for key in children if self.states[key].kind not in HISTORY_KINDS]
        return self._contents[state]

    def transitions(self, state: str) -> list[Transition]:
        return [self.chart.transitions[key] for key in self.tree.outgoing(state) if key not in self.stalled]

    def can_finish(self, state: str) -> bool:
        """Whether it is a scene that may run to its end."""
        if state in self.scenes:
            return self.scenes[state].can_finish
        return self.states[state].kind == "scene"

    def self_and_ancestors(self, state: str) -> list[str]:
        """The state and its ancestors, innermost first: the order in which transitions are tried."""
        return [state, *self.tree.ancestors(state)]

    def regions_around(self, state: str) -> list[str]:
        """The regions that contain the state, including itself, innermost first."""
        return [key for key in self.self_and_ancestors(state) if key in self.regions]

    def is_in_goal(self, state: str) -> bool:
        return any(self.states[key].goal for key in self.self_and_ancestors(state))

    def domain(self, transition: Transition) -> str | None:
        """The state whose contents a transition with targets replaces; None for the whole chart."""
        outers = [self.tree.ancestors(key) for key in transition.targets if key in self.states]
        source = transition.source
        if transition.local and (transition.targets == (source,) or all(source in each for each in outers)):
            return source
        nested = (key for key in self.tree.ancestors(source) if self.states[key].kind != "parallel")
        return next((key for key in nested if all(key in each for each in outers)), None)

    def leaves_region(self, transition: Transition, region: str) -> bool:
        """Whether a transition from inside a region leaves it, and with it the whole parallel state."""
        return bool(transition.targets) and not (
            (domain := self.domain(transition)) and region in self.self_and_ancestors(domain)
        )

    @cached_property
    def regions(self) -> dict[str, str]:
        """Maps each region to its parallel state."""
        parallels = (key for key, state in self.states.items() if state.kind == "parallel")
        return {region: key for key in parallels for region in self.contents(key)}

    @cached_property
    def leaves(self) -> list[str]:
        """The innermost states that can be reached, in the order they were drawn."""
        inner = (key for key in self.states if key in self.reached and not self.tree.children(key))
        return [key for key in inner if self.states[key].kind not in HISTORY_KINDS]

    @cached_property
    def exits(self) -> dict[str, list[Transition]]:
        """Maps each region to the transitions in it that leave its parallel state."""
        found: dict[str, list[Transition]] = {}
        for transition in (*self.chart.transitions.values(), *self.jumps) if self.regions else ():
            for region in self.regions_around(transition.source) if transition.source in self.reached else ():
                if not self.leaves_region(transition, region):
                    break
                found.setdefault(region, []).append(transition)
        return found

    def entered_by(self, transition: Transition) -> list[Node]:
        return self._entered(transition.targets, self.domain(transition) if self.regions else None)

    def _entered(self, targets: Sequence[str], domain: str | None) -> list[Node]:
        """The nodes of the targets, and of the sibling regions that are entered with them."""
        targets = [key for key in targets if key in self.states]
        nodes = [self._default(key) for key in targets]
        if not self.regions:
            return nodes
        undisturbed = self.self_and_ancestors(domain) if domain else []
        regions = [each for key in targets for each in self.regions_around(key) if each not in undisturbed]
        if len(targets) == 1:
            return [*nodes, *(("beside", region) for region in regions)]
        entered = set(regions)
        parallels = dict.fromkeys(self.regions[region] for region in regions)
        beside = (other for parallel in parallels for other in self.contents(parallel))
        return [*nodes, *(self._default(other) for other in beside if other not in entered)]

    def _default(self, state: str) -> Node:
        return ("default", state) if self.tree.children(state) else state

    def _starts(self, state: str | None) -> list[Node]:
        initial = [key for key in self.chart.initial_of(state) if key in self.states]
        if not initial or (state and self.states[state].kind == "parallel"):
            return [self._default(key) for key in self.contents(state)]
        return self._entered(initial, state)

    def _edges(self) -> Iterator[tuple[Node, Node]]:
        yield from ((START, node) for node in self._starts(None))
        for key, state in self.states.items():
            if state.parent:
                yield key, state.parent
            if self.tree.children(key):
                yield from ((("default", key), node) for node in (key, *self._starts(key)))
            if state.kind in HISTORY_KINDS and state.parent and not self.tree.outgoing(key):
                yield key, ("default", state.parent)
            if state.kind == "parallel":
                yield from self._region_edges(key)
        for transition in (*self.chart.transitions.values(), *self.jumps):
            if transition.source in self.states and transition.targets and transition.id not in self.stalled:
                done = parse_trigger(transition.trigger).kind == "done"
                for node in self.entered_by(transition):
                    yield ("done", transition.source) if done else transition.source, node
        for key, state in self.states.items():
            if state.kind == "final" and state.parent:
                yield key, ("done", state.parent)
            elif self.can_finish(key):
                yield key, ("done", key)
        yield from ((("done", region), ("done", parallel)) for region, parallel in self.regions.items())

    def _region_edges(self, parallel: str) -> Iterator[tuple[Node, Node]]:
        """Links each region to its siblings through two chains, which keeps the number of edges linear."""
        regions = self.contents(parallel)
        for side, order in (("before", regions[::-1]), ("after", regions)):
            for region, other in pairwise(order):
                yield ("beside", region), (side, other)
                yield (side, region), (side, other)
                yield (side, other), self._default(other)

    def _reach(self) -> set[str]:
        """Computes reachability to a fixed point, since a history leads back to any reached sibling."""
        histories = [each for each in self.states.values() if each.kind in HISTORY_KINDS and each.parent]
        while True:
            reached = {node for node in nx.descendants(self.graph, START) if isinstance(node, str)}
            recalls = [
                (history.id, node)
                for history in histories
                if history.id in reached
                for node in self._recalled(history.parent, history.kind == "deep_history", reached)
                if not self.graph.has_edge(history.id, node)
            ]
            if not recalls:
                return reached
            self.graph.add_edges_from(recalls)

    def _recalled(self, parent: str | None, deep: bool, reached: set[str]) -> list[Node]:
        kept = self.tree.descendants(parent) if deep else self.contents(parent)
        return [key if deep else self._default(key) for key in kept if key in reached]
