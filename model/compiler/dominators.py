"""What a chart's shape proves about a character's past: the dominator tree of its states and transitions."""

from collections.abc import Iterator, Mapping

import networkx as nx

from model.compiler.program import CompiledState, CompiledTransition
from model.engine.entry import Entry
from model.engine.tables import StateRow, Tables

_START = ""


class FlowGraph:
    """Leads from each state to its transitions, and from each transition to the states that it enters.

    Guards are ignored, so whatever a character has done, some path to it holds only things that it did.
    """

    def __init__(
        self,
        initial: tuple[str, ...],
        states: Mapping[str, CompiledState],
        transitions: Mapping[str, CompiledTransition],
    ) -> None:
        self._states, self._transitions = states, transitions
        self._tables = tables = Tables("", "", initial)
        for state in states.values():
            tables.state(state.id, "", state.parent, kind=state.kind, initial=state.initial)
        for each in transitions.values():
            tables.transition(each.id, each.source, each.targets, kind=each.kind, local=each.local)
        self._entry_sets: dict[tuple[tuple[StateRow, ...], StateRow], frozenset[StateRow]] = {}
        self._entered_with: dict[str, set[str]] = {}
        """By state: the children that are entered whenever it first is."""
        self.graph: nx.DiGraph[str] = nx.DiGraph()
        self.graph.add_edges_from(self._edges())

    def _edges(self) -> Iterator[tuple[str, str]]:
        tables = self._tables
        yield from self._entering(_START, self._initial(tables.root), tables.root, tables.root)
        for row in tables.transitions.values():
            if row.kind != "default":
                yield row.source.id, row.id
                if domain := Entry(tables, {}).domain(row):
                    yield from self._entering(row.id, row.targets, domain, row.source)
        for state in tables.states.values():
            # A shallow history enters the child that it remembers at that child's start.
            if state.children and state.parent and any(h.kind == "history" for h in state.parent.histories):
                yield from self._entering(state.id, self._initial(state), state, state)

    def _initial(self, state: StateRow) -> tuple[StateRow, ...]:
        if state.kind == "parallel":
            return tuple(state.children)
        return tuple(self._tables.states[each] for each in state.initial)

    def _entering(
        self, cause: str, targets: tuple[StateRow, ...], domain: StateRow, source: StateRow
    ) -> Iterator[tuple[str, str]]:
        if (targets, domain) not in self._entry_sets:
            entry = Entry(self._tables, {})
            entry.add(targets, domain)
            self._entry_sets[targets, domain] = frozenset(entry.states)
        entered = self._entry_sets[targets, domain]
        for state in entered.difference((source, *source.ancestors)):
            yield cause, state.id
            if state.children:
                children = {each.id for each in state.children if each in entered}
                self._entered_with[state.id] = self._entered_with.get(state.id, children) & children

    def implications(self) -> dict[str, tuple[str, ...]]:
        """By state: the nearest states and choices without which it cannot have been reached.

        Follow these in turn, with each state's parent and each choice's source, to find the rest.
        """
        dominators = nx.immediate_dominators(self.graph, _START)
        implied = {}
        for key in filter(dominators.__contains__, self._states):
            nearest = dominators[key]
            transition = self._transitions.get(nearest)
            if transition and transition.kind != "choice":
                nearest = transition.source
            implied[key] = tuple(sorted({nearest, *self._entered_with.get(key, ())} - {_START}))
        return implied
