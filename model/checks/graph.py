"""Where a chart can go if every guard may be true. What this graph cannot reach, no run can."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import networkx as nx

from model.chart import HISTORY_KINDS, Chart, Transition
from model.script.syntax.triggers import parse_trigger

Node = str | tuple[str, str]
"""A state's id means that it is active. A pair is a role and an id, such as `("default", state)`."""
START: Node = ("default", "")


class Flow:
    """Takes a broken chart too, and then errs towards more being reachable."""

    def __init__(self, chart: Chart, stalled: Collection[str] = ()) -> None:
        self.stalled = stalled
        """The arrows whose event never comes. They are left out."""
        self.chart, self.states, self.tree = chart, chart.states, chart.tree
        self._contents: dict[str | None, Sequence[str]] = {}
        self.graph: nx.DiGraph[Node] = nx.DiGraph()
        self.graph.add_node(START)
        self.graph.add_edges_from(self._edges())
        self.reached = self._reach()
        """The states that may ever be active, and the histories that may be entered."""

    def contents(self, state: str | None) -> Sequence[str]:
        """The children that can be active, which histories cannot."""
        if state not in self._contents:
            children = self.tree.children(state)
            self._contents[state] = [key for key in children if self.states[key].kind not in HISTORY_KINDS]
        return self._contents[state]

    def arrows(self, state: str) -> list[Transition]:
        return [self.chart.transitions[key] for key in self.tree.outgoing(state) if key not in self.stalled]

    def lineage(self, state: str) -> list[str]:
        """The state and its ancestors, innermost first: the order in which arrows are tried."""
        return [state, *self.tree.ancestors(state)]

    def regions_around(self, state: str) -> list[str]:
        """The regions that the state is, or is in, innermost first."""
        return [key for key in self.lineage(state) if key in self.regions]

    def is_in_goal(self, state: str) -> bool:
        return any(self.states[key].goal for key in self.lineage(state))

    def domain(self, arrow: Transition) -> str | None:
        """The state whose contents an arrow with targets replaces; None for the whole chart."""
        outers = [self.tree.ancestors(key) for key in arrow.targets if key in self.states]
        source = arrow.source
        if arrow.local and (arrow.targets == (source,) or all(source in each for each in outers)):
            return source
        nested = (key for key in self.tree.ancestors(source) if self.states[key].kind != "parallel")
        return next((key for key in nested if all(key in each for each in outers)), None)

    def leaves_region(self, arrow: Transition, region: str) -> bool:
        """Whether an arrow from inside a region leaves it, and with it the whole parallel state."""
        return bool(arrow.targets) and not ((domain := self.domain(arrow)) and region in self.lineage(domain))

    @cached_property
    def regions(self) -> dict[str, str]:
        """Each region's parallel state."""
        parallels = (key for key, state in self.states.items() if state.kind == "parallel")
        return {region: key for key in parallels for region in self.contents(key)}

    @cached_property
    def leaves(self) -> list[str]:
        """The innermost states that can be reached, in the order they were drawn."""
        inner = (key for key in self.states if key in self.reached and not self.tree.children(key))
        return [key for key in inner if self.states[key].kind not in HISTORY_KINDS]

    @cached_property
    def exits(self) -> dict[str, list[Transition]]:
        """By region: the arrows in it that leave its parallel state."""
        found: dict[str, list[Transition]] = {}
        for arrow in self.chart.transitions.values() if self.regions else ():
            for region in self.regions_around(arrow.source) if arrow.source in self.reached else ():
                if not self.leaves_region(arrow, region):
                    break
                found.setdefault(region, []).append(arrow)
        return found

    def entered_by(self, arrow: Transition) -> list[Node]:
        return self._entered(arrow.targets, self.domain(arrow) if self.regions else None)

    def _entered(self, targets: Sequence[str], domain: str | None) -> list[Node]:
        """The targets, and the regions that start beside them."""
        targets = [key for key in targets if key in self.states]
        nodes = [self._default(key) for key in targets]
        if not self.regions:
            return nodes
        undisturbed = self.lineage(domain) if domain else []
        regions = [each for key in targets for each in self.regions_around(key) if each not in undisturbed]
        if len(targets) == 1:
            return [*nodes, *(("beside", region) for region in regions)]
        entered, parallels = set(regions), dict.fromkeys(self.regions[region] for region in regions)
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
        for arrow in self.chart.transitions.values():
            if arrow.source in self.states and arrow.targets and arrow.id not in self.stalled:
                done = parse_trigger(arrow.trigger).kind == "done"
                for node in self.entered_by(arrow):
                    yield ("done", arrow.source) if done else arrow.source, node
        for key, state in self.states.items():
            if state.kind == "final" and state.parent:
                yield key, ("done", state.parent)
        yield from ((("done", region), ("done", parallel)) for region, parallel in self.regions.items())

    def _region_edges(self, parallel: str) -> Iterator[tuple[Node, Node]]:
        """Chains through the regions before and after each one, so that the edges stay few."""
        regions = self.contents(parallel)
        for side, order in (("before", regions[::-1]), ("after", regions)):
            for region, other in pairwise(order):
                yield ("beside", region), (side, other)
                yield (side, region), (side, other)
                yield (side, other), self._default(other)

    def _reach(self) -> set[str]:
        """A history leads back to whatever has been reached beside it, which may reach more in turn."""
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
