"""Bounds a counter by adding up what is left to gain, where gains can be had only through `once`.

A run is cut at each `once` that it uses. No piece can gain more than the longest path from where it starts,
and no mark starts more than one piece. So no proof need keep the 2^n combinations of marks apart.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from math import inf
from typing import NamedTuple

import networkx as nx

from model.explorer.influence import Source
from model.explorer.proofs.fixpoint import Edge, Fixpoint, Node


class _Gains(NamedTuple):
    onward: dict[int, float]
    """By strongly connected component: the most that can be gained from there without using a mark."""
    by_mark: dict[Source, float]


class Allowances:
    def __init__(self, graph: Fixpoint) -> None:
        """`graph` is finished, began at the chart's start, tracks no variable, and has its edges."""
        self._graph = graph
        self._edges = graph.edges or set()
        repeatable: nx.DiGraph[Node] = nx.DiGraph()
        repeatable.add_nodes_from(graph.nodes.values())
        repeatable.add_edges_from((x.source, x.target) for x in self._edges if x.target and not x.once)
        components = nx.condensation(repeatable)
        self._component: dict[Node, int] = components.graph["mapping"]
        self._last_first = list(nx.topological_sort(components))[::-1]
        self._leaving = defaultdict[int, list[Edge]](list)
        for edge in self._edges:
            self._leaving[self._component[edge.source]] += [] if edge.once else [edge]
        self._gains: dict[tuple[Source, int], _Gains] = {}

    def marks_for(self, counter: Source) -> list[Source]:
        """The marks on which its allowance depends."""
        marks = (each for sign in (1, -1) for each in self._gains_of(counter, sign).by_mark.items())
        return [mark for mark, worth in marks if worth < inf]

    def left(self, counter: Source, sign: int, place: Hashable, is_used: Callable[[str], object]) -> float:
        """The most that the counter can still rise, or with a `sign` of -1 fall, from a place's key."""
        if (node := self._graph.nodes.get((place,))) is None:
            return inf
        gains = self._gains_of(counter, sign)
        unused = (worth for (_, mark), worth in gains.by_mark.items() if not is_used(mark))
        return gains.onward[self._component[node]] + sum(unused)

    def _gains_of(self, counter: Source, sign: int) -> _Gains:
        if (counter, sign) not in self._gains:
            self._gains[counter, sign] = self._longest_paths(counter, sign)
        return self._gains[counter, sign]

    def _longest_paths(self, counter: Source, sign: int) -> _Gains:
        def gain(edge: Edge) -> float:
            total = sum(max(sign * amount, 0) for source, amount in edge.steps if source == counter)
            return inf if total and edge.has_looped else total

        def gain_onward(edge: Edge) -> float:
            return gain(edge) + (onward.get(self._component[edge.target], 0) if edge.target else 0)

        onward: dict[int, float] = {}
        for component in self._last_first:
            edges = self._leaving[component]
            is_endless = any(x.target and self._component[x.target] == component and gain(x) for x in edges)
            onward[component] = inf if is_endless else max(map(gain_onward, edges), default=0)
        by_mark: dict[Source, float] = {}
        for edge in self._edges:
            if edge.once and (worth := gain_onward(edge)):
                by_mark[edge.once] = max(worth, by_mark.get(edge.once, 0))
        return _Gains(onward, by_mark)
