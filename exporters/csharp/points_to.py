"""Solves the subset constraints of Andersen's points-to analysis."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import count

OUTSIDE, MACHINE = "outside", "machine"
"""The sites of whatever other code made, and of every machine."""
ESCAPED = (OUTSIDE, "")
Node = Hashable
Site = Hashable


class PointsToGraph:
    """Subset constraints. A node is a variable, a value on its way, or a pair of a site and a field."""

    def __init__(self) -> None:
        self.points_to = defaultdict[Node, set[Site]](set)
        self.fields = defaultdict[Site, set[str]](set)
        self._edges = defaultdict[Node, set[Node]](set)
        self._loads = defaultdict[Node, list[tuple[str, Node]]](list)
        self._stores = defaultdict[Node, list[tuple[str, Node]]](list)
        self._pending: list[tuple[Node, set[Site]]] = []
        self._numbers = count()

    def node(self, *sites: Site) -> Node:
        self._pending.append((node := next(self._numbers), set(sites)))
        return node

    def flow(self, source: Node | None, target: Node) -> None:
        if source is not None and target not in self._edges[source]:
            self._edges[source].add(target)
            self._pending.append((target, set(self.points_to[source])))

    def load(self, owner: Node | None, field: str) -> Node:
        self._loads[owner].append((field, value := self.node()))
        return value

    def store(self, owner: Node | None, field: str, value: Node | None) -> None:
        if value is not None:
            self._stores[owner].append((field, value))

    def solve(self) -> None:
        while self._pending:
            node, sites = self._pending.pop()
            if not (new := sites - self.points_to[node]):
                continue
            self.points_to[node] |= new
            self._pending += ((target, new) for target in self._edges[node])
            for site in new:
                self._follow(node, site)

    def _follow(self, node: Node, site: Site) -> None:
        if node == ESCAPED and site != MACHINE:
            for field in self.fields[site]:
                self._expose(site, field)
        for field, target in self._loads[node]:
            if site == OUTSIDE:
                self._pending.append((target, {OUTSIDE}))
            else:
                self.flow(self._field(site, field), target)
        for field, source in self._stores[node]:
            self.flow(source, ESCAPED if site == OUTSIDE else self._field(site, field))

    def _field(self, site: Site, field: str) -> Node:
        if field not in self.fields[site]:
            self.fields[site].add(field)
            if site != MACHINE and site in self.points_to[ESCAPED]:
                self._expose(site, field)
        return site, field

    def _expose(self, site: Site, field: str) -> None:
        """What an escaped object holds has escaped too, and anyone may have put something else there."""
        self.flow((site, field), ESCAPED)
        self._pending.append(((site, field), {OUTSIDE}))

    def reachable(self, root: Site) -> set[Site]:
        found, frontier = {root}, [root]
        while frontier:
            site = frontier.pop()
            new = set().union(*(self.points_to[site, field] for field in self.fields[site])) - found
            found |= new
            frontier += new
        return found
