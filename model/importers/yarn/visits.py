"""Works out `visited_count`. Yarn counts a visit when a node is left, and a chart when it is entered."""

from collections.abc import Mapping, Sequence

import networkx as nx

from model.chart import Variable
from model.chart.ids import declared_id
from model.importers.story.code import Code, call, constant, operation
from model.importers.story.names import NameTable, title
from model.importers.story.scenes import WHOLE_STORY
from model.importers.yarn.syntax import Node


class Visits:
    def __init__(self, nodes: Sequence[Node], detours: Mapping[str, Sequence[str]], names: NameTable) -> None:
        """`detours` has, by a node's name, all to which it may detour."""
        self._names = names
        self._nodes = {each.title: each for each in nodes} | {each.name: each for each in nodes}
        self._calls: nx.DiGraph[str] = nx.DiGraph()
        self._calls.add_edges_from((name, each) for name, targets in detours.items() for each in targets)
        self._calls.add_edges_from((each.title, each.name) for each in nodes if each.conditions)
        self._reached: dict[str, set[str]] = {}
        self.missing: dict[str, None] = {}
        self.counters: dict[str, Variable] = {}
        """By node: what counts its entries, for one that is not a scene of its own."""
        self.marks: dict[str, Variable] = {}
        """By node: what is 1 while it waits on a detour that asks about it."""

    def count(self, name: str, asking: Node | None) -> Code:
        if name not in self._nodes:
            self.missing[name] = None
        if name in self.missing or self._nodes[name].headers.get("tracking") == "never":
            return constant(0)
        if name in self._calls or title(name) != name or name == WHOLE_STORY:
            entries = Code(self._variable(self.counters, name, f"{name}_visits"), "int")
        else:
            entries = call("visits", "int", constant(name))
        if asking and name in (asking.name, asking.title):
            entries = operation(entries, "-", constant(1))
        elif asking and name in self._calls and asking.name in self._reachable(name):
            entries = operation(entries, "-", Code(self._variable(self.marks, name, f"in_{name}"), "int"))
        return entries._replace(is_unsigned=True)

    def _reachable(self, name: str) -> set[str]:
        if name not in self._reached:
            self._reached[name] = nx.descendants(self._calls, name)
        return self._reached[name]

    def _variable(self, table: dict[str, Variable], node: str, wanted: str) -> str:
        name = self._names.name(wanted, "own")
        return table.setdefault(node, Variable(id=declared_id("variables", name), name=name)).name
