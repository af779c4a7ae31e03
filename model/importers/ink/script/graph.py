"""The control-flow graph of a story's steps. A return leads back to every call that can reach it."""

from collections.abc import Iterable
from functools import cached_property

import networkx as nx

from model.importers.ink.steps import Block, Gosub, Goto, Label, Step, Stop, blocks_of


class StepGraph:
    def __init__(self, knots: Iterable[Block]) -> None:
        self._over: nx.DiGraph[Step] = nx.DiGraph()
        """Steps over each call."""
        for knot in knots:
            self._link(knot, None)
        self.calls = [each for each in self._over if isinstance(each, Gosub)]
        self._played = {x: {x, *nx.descendants(self._over, x)} for x in {each.target for each in self.calls}}

    def _link(self, block: Block, following: Step | None) -> Step | None:
        for step in reversed(block):
            self._over.add_node(step)
            if isinstance(step, Goto | Stop):
                later: list[Step | None] = [step.target] if isinstance(step, Goto) else []
            else:
                later = [self._link(each, following) for each in blocks_of(step)] or [following]
            self._over.add_edges_from((step, each) for each in later if each)
            following = step
        return following

    @cached_property
    def edges(self) -> "nx.DiGraph[Step]":
        """Goes into each call, and back."""
        graph = self._over.copy()
        returns = {x: [y for y in steps if _is_return(y)] for x, steps in self._played.items()}
        for call in self.calls:
            for following in self._over[call]:
                graph.remove_edge(call, following)
                graph.add_edges_from((each, following) for each in returns[call.target])
        graph.add_edges_from((call, call.target) for call in self.calls)
        return graph

    @cached_property
    def returning(self) -> set[Step]:
        """The steps from which a return can be reached."""
        returns = [each for each in self._over if _is_return(each)]
        return {step for layer in nx.bfs_layers(self._over.reverse(copy=False), returns) for step in layer}

    @cached_property
    def called(self) -> set[Label]:
        """The labels that may be reached while a call waits."""
        return {each for steps in self._played.values() for each in steps if isinstance(each, Label)}

    @cached_property
    def repeated(self) -> set[Step]:
        """The steps that one playthrough may reach twice."""
        graph = self._over.copy()
        graph.add_edges_from((call, call.target) for call in self.calls)
        found = {x for each in nx.strongly_connected_components(graph) if len(each) > 1 for x in each}
        again = [x.target for x in self.calls if x in found or graph.in_degree(x.target) > 1]
        return found.union(*nx.bfs_layers(graph, again))


def _is_return(step: Step) -> bool:
    return isinstance(step, Stop) and step.kind == "return"
